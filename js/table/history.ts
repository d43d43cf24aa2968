// The moves so far. It only looks: nothing here changes the game.

import { box, button, h } from "../shared/dom";
import { copy } from "./menu";
import type { Table } from "./table";
import { nameOf, pointsIn } from "./words";

export function slider(t: Table) {
  const go = (to: number) =>
    to >= 0 &&
    to <= t.view.count &&
    t.act(() => {
      t.cursor = to;
    });
  return [
    button("‹", go(t.cursor - 1), { "aria-label": t.say("earlier") }),
    h("input", {
      type: "range",
      max: t.view.count,
      value: t.cursor,
      autofocus: true,
      "aria-label": t.say("movesMade"),
      oninput: (event: Event) => (go(+(event.target as HTMLInputElement).value) || Boolean)(),
    }),
    button("›", go(t.cursor + 1), { "aria-label": t.say("later") }),
  ];
}

/** The moves around the one on show, each with the Python that makes it. */
export function moves(t: Table) {
  const { history = [] } = t.answers;
  const first = Math.max(0, Math.min(t.cursor - 4, history.length - 8));
  const list = history.slice(first, first + 8).map(({ number, before, events, code }) =>
    button(
      [
        pointsIn(events) > 0 && box("b", `+${pointsIn(events)}`),
        box("small.name", `${before.turn}. ${nameOf(t, before.current)}`),
        box("code", code),
      ],
      t.act(() => {
        t.cursor = number;
      }),
      { "aria-current": number === t.cursor },
    ),
  );
  return box(".stack.moves", box(".label", t.say("history")), list);
}

export function history(t: Table) {
  const { script = "" } = t.answers;
  const label = t.say("copyScript");
  return box(
    ".stack",
    box(
      ".row",
      slider(t),
      button(t.copied ? t.say("copied") : label, !!script && (() => copy(t, script))),
      button(
        t.say("close"),
        t.act(() => t.open(null)),
      ),
    ),
    t.copied && h("textarea", { rows: 6, readonly: true, value: script, "aria-label": label }),
  );
}
