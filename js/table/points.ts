// The point board, and the solo cards.

import { box, h } from "../shared/dom";
import { letterOf, marble } from "../shared/marbles";
import { choice } from "./hand";
import type { Table } from "./table";
import { colorName, goal, only } from "./words";

export const COLORS = ["blue", "yellow", "red", "purple"];

export function points(t: Table) {
  const { say, frame, view } = t;
  if (view.puzzle)
    return box(".sheet.stack.results.prizes", box("b.title", goal(t)), say("oneWay"));
  const sizes = [view.minSize, view.minSize + 1, `${view.minSize + 2}+`];
  const taken = t.acting ? undefined : only(t.aim?.events ?? [], "Scored")[0];
  const { wanted } = frame;
  const offered = !t.step && t.playable && wanted?.type === "TakeWanted" && wanted.column;
  const dot = (color: string) =>
    marble(letterOf(color), { role: "img", "aria-label": colorName(t, color) });
  const rows = COLORS.map((color, row) => {
    const cards = frame.board.map((cards, column) => {
      const [value, tier] = cards[row];
      const look = `point ${tier} ${taken?.color === color && taken.column === column ? "aimed" : ""}`;
      return box(
        "td",
        column === offered ? choice(t, row, value, look) : h("b", { class: look }, value),
      );
    });
    return box("tr", h("th", { scope: "row" }, dot(color)), cards);
  });
  const heads = sizes.map((size) => h("th", { scope: "col" }, size));
  const solo = view.solo?.order.map((color, index) => {
    const done = index < frame.soloDone;
    const mark = done && h("b", { role: "img", "aria-label": say("done") }, "✓");
    return h(".sheet", { "aria-current": index === frame.soloDone }, dot(color), mark);
  });
  return box(
    ".stack.prizes",
    box(
      "table.points",
      box("caption.label", say("pointsFor")),
      box("tbody", box("tr", h("td"), heads), rows),
    ),
    view.solo && box(".label", say("soloGoal", { n: view.minSize + 1, target: view.solo.target })),
    solo && box(".row.solo", solo),
  );
}
