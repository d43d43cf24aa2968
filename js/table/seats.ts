// Every player's runway and score.

import { box, h } from "../shared/dom";
import { describeColumns, letterOf, marble, runway } from "../shared/marbles";
import type { Table } from "./table";
import { colorName, nameOf } from "./words";

export function seats(t: Table) {
  const { say, frame } = t;
  const picture = (label: string) => ({ role: "img", "aria-label": label });
  const list = frame.seats.map(({ rows, tokens, stars, parts, score }, player) => {
    const name = nameOf(t, player);
    const colors = tokens.map((color) => colorName(t, color)).join(", ") || "0";
    return h(
      ".seat.sheet",
      { "aria-current": !frame.over && player === frame.current },
      runway(rows, picture(`${say("runway", { name })} ${describeColumns(say, rows)}`)),
      box(
        ".grow",
        h("b.name", { title: name }, name),
        box(
          ".row",
          t.view.advanced && h("small", picture(`${say("stars")}: ${stars}`), `★ ${stars}`),
          h(
            ".row",
            picture(`${say("tokens")}: ${colors}`),
            tokens.map((c) => marble(letterOf(c))),
          ),
          parts[1] > 0 && box("small.extra", say("forMarbles", { n: parts[1] })),
        ),
      ),
      box("b.score", score),
    );
  });
  return box(".stack.seats", list);
}
