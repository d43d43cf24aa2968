// The moves so far. It only looks: nothing here changes the game.

import { box, button, h } from "../shared/dom";
import { copy } from "./menu";
import type { Table } from "./table";
import { nameOf } from "./words";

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

export function history(t: Table) {
  const { history = [], script = "" } = t.answers;
  const first = Math.max(0, Math.min(t.cursor - 2, history.length - 5));
  const moves = history.slice(first, first + 5).map(({ number, before, code }) =>
    button(
      [box("small", `${before.turn}. ${nameOf(t, before.current)}`), box("code", code)],
      t.act(() => {
        t.cursor = number;
      }),
      { class: "row", "aria-current": number === t.cursor },
    ),
  );
  return box(
    ".stack",
    box(
      ".row",
      slider(t),
      button(t.say(t.copied ? "copied" : "copyScript"), !!script && (() => copy(t, script))),
      button(
        t.say("close"),
        t.act(() => t.open(null)),
      ),
    ),
    t.copied
      ? h("textarea", { rows: 8, readonly: true, value: script, "aria-label": t.say("copyScript") })
      : box(".stack.moves", moves),
  );
}
