// One Undo button for typing and for adding or deleting cells, of which JupyterLab keeps separate
// histories. Its setting `documentWideUndoRedo` would join them, but repeats parts of printed text.

import { type History, lab, type Panel } from "./jupyter";

/** The notebooks in which cells were added, moved or deleted after the last typing. */
const rearranged = new WeakSet<Panel>();

export function watchEdits(panel: Panel): void {
  const { model, content } = panel;
  const onCellChange = (_: unknown, { sourceChange }: { sourceChange?: unknown }) => {
    if (sourceChange) rearranged.delete(panel);
  };
  const watchCell = () => content.activeCell?.model.sharedModel.changed.connect(onCellChange);
  watchCell();
  content.activeCellChanged.connect(watchCell);
  model.sharedModel.clearUndoHistory();
  model.cells.changed.connect(() => rearranged.add(panel));
}

export const undo = (panel: Panel) => step(panel, "undo", (history) => history.canUndo());
export const redo = (panel: Panel) => step(panel, "redo", (history) => history.canRedo());

function step(panel: Panel, action: "undo" | "redo", can: (history: History) => boolean): void {
  const cell = panel.content.activeCell?.model.sharedModel;
  if (cell && !(rearranged.has(panel) && can(panel.model.sharedModel))) {
    // A cell's history also holds changes to its metadata, which nobody sees.
    const source = cell.getSource();
    while (can(cell) && cell.getSource() === source) cell[action]();
    if (cell.getSource() !== source) return;
  }
  lab.NotebookActions[action](panel.content);
}
