// The runway to paint on, with the search marked on it.

import { box, button, type Child, h } from "../shared/dom";
import { holds, letterOf, marble, runway } from "../shared/marbles";
import type { Explorer } from "./explorer";

export function tools(e: Explorer) {
  const { say } = e;
  const tool = (value: string, label: string, picture: Child) =>
    button(picture, () => e.choose(value), {
      class: "tool",
      title: label,
      "aria-label": label,
      "aria-pressed": e.tool === value,
    });
  return [
    box(".label", say("tools")),
    box(
      ".row",
      tool("", say("pick"), "⚑"),
      [..."BYRPW"].map((letter) =>
        tool(letter, say("paint", { color: say(letter) }), marble(letter)),
      ),
      tool(".", say("erase"), "✕"),
    ),
  ];
}

export function grid(e: Explorer) {
  const { say, view, now } = e;
  const slot = (letter: string, row: number, column: number) => {
    const is = (cell: number[] | null) => cell?.[0] === row && cell[1] === column;
    const visit = now.visited.findIndex(is) + 1;
    const marks = [
      visit > 0 && "found",
      holds(now.frontier, row, column) && "waiting",
      is(now.current) && "current",
      is(now.cell) && "looked",
    ].filter((mark) => mark !== false);
    const name = say("cellAt", { row, column, marble: say(letter === "." ? "empty" : letter) });
    return button(
      [marble(letter), is(view.start) ? box("b", "⚑") : visit > 1 && box("b", visit)],
      () => e.apply([row, column]),
      {
        class: marks.join(" "),
        tabindex: is(e.cursor) ? 0 : -1,
        "aria-label": [name, ...marks.map((mark) => say(mark))].join(", "),
      },
    );
  };
  const numbers = (kind: string, length: number) =>
    h(
      kind,
      { "aria-hidden": true },
      Array.from({ length }, (_, index) => box("small", index)),
    );
  const colors = Object.entries(view.sizes).map(([color, n]) =>
    button([marble(letterOf(color)), n], () => e.set("color", color), {
      class: "row",
      "aria-label": say("asColor", { color: say(letterOf(color)), n }),
      "aria-pressed": color === e.model.get("color"),
    }),
  );
  return [
    h(
      ".board",
      { style: `--across:${view.rows[0].length}` },
      numbers(".down", view.rows.length),
      runway(view.rows, { role: "group", "aria-label": say("grid") }, slot),
      numbers(".across", view.rows[0].length),
    ),
    colors.length > 1 && [box(".label", say("searchAs")), box(".row", colors)],
  ];
}
