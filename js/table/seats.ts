// Every player's runway and score, and the result at the end.

import { box, button, h } from "../shared/dom";
import { describeColumns, letterOf, marble, runway } from "../shared/marbles";
import type { Table } from "./table";
import { colorName, nameOf, verdict } from "./words";

export function seats(t: Table) {
  const { say, frame } = t;
  const picture = (label: string) => ({ role: "img", "aria-label": label });
  const list = frame.seats.map(({ rows, tokens, stars, score }, player) => {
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
        ),
      ),
      box("b.score", score),
    );
  });
  return box(".stack.seats", list);
}

export function results(t: Table) {
  const { say, view } = t;
  const signs = ["▮", "●", "★"].slice(0, view.advanced ? 3 : 2);
  const parts = [say("cardPoints"), say("leftovers", { n: view.divisor }), say("stars")];
  const rows = view.frame.seats.map((seat, player) =>
    box(
      "tr",
      h("th.name", { scope: "row" }, nameOf(t, player)),
      signs.map((_, part) => box("td", seat.parts[part])),
      box("td", box("b", seat.score)),
    ),
  );
  const heads = signs.map((sign, part) =>
    h("th", { scope: "col", "aria-label": parts[part] }, sign),
  );
  const start = t.act(() => {
    t.reviewed = t.player;
    t.open("review");
  });
  return box(
    ".hand",
    box(
      ".sheet.stack.results",
      box("b.title", verdict(t)),
      box("table", box("tbody", box("tr", h("td"), heads, h("td", {}, "=")), rows)),
      box(
        "small",
        signs.map((sign, part) => box("", `${sign} ${parts[part]}`)),
      ),
      box(
        ".row",
        button(
          say("again"),
          t.act(() => t.open("newGame")),
          { class: "main" },
        ),
        button(say("review"), start, { "aria-expanded": t.panel === "review" }),
      ),
    ),
  );
}
