import { box, button, h } from "../shared/dom";
import type { Panel, Table } from "./table";

export function header(t: Table) {
  const { say, view, frame } = t;
  const toggle = (panel: Panel, label = say(panel)) =>
    button(
      label,
      t.act(() => t.open(panel)),
      {
        "aria-expanded": t.panel === panel,
        "aria-label": say(panel),
      },
    );
  const done = frame.over ? 1 : (frame.turn - 1) / view.turns;
  return box(
    ".row.top",
    box("b.title", "Plopp"),
    view.puzzle
      ? box("span.grow", say("puzzle"), view.puzzle.level && `: ${say(view.puzzle.level)}`)
      : box(
          ".row.grow",
          say("turn", { n: frame.turn, turns: view.turns }),
          box(".bar", h("i", { style: `width:${100 * done}%` })),
        ),
    box(
      ".row.actions",
      button(say("undo"), view.canUndo && t.send("undo")),
      button(say("redo"), view.canRedo && t.send("redo")),
      button(say("hint"), t.playable && t.send("hint")),
      toggle("history"),
      toggle("newGame"),
      toggle("menu", "•••"),
      toggle("help", "?"),
    ),
  );
}
