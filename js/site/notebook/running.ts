// The buttons Run, Catch up and Restart, and what becomes of widgets without their Python.

import { isIndex } from "./files";
import { type Cell, lab, type Notebook, type Panel } from "./jupyter";
import { languageOf, say, showMessage } from "./messages";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const isCode = (cell: Cell) => cell.model.type === "code";

/** JupyterLab drops a cell that is run in the moment before the notebook has its session. */
const sessionStarted = (panel: Panel) => isIndex(panel) || panel.sessionContext.ready;

/** For each notebook, the cells that its present Python was given. */
const cellsRun = new WeakMap<Panel, Set<Cell>>();

/** Keeps `cellsRun`, and sets each new Python to the buttons' language before its first cell. */
export function watchKernel(panel: Panel): void {
  const { content, sessionContext } = panel;
  const cells = new Set<Cell>();
  cellsRun.set(panel, cells);
  sessionContext.kernelChanged.connect(() => cells.clear());
  sessionContext.statusChanged.connect((_, status) => {
    if (status.endsWith("restarting")) cells.clear();
  });
  lab.NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
    if (notebook !== content) return;
    if (!cells.size) {
      // The kernel counts even a silent request, and would number the first cell's result 2.
      const code = `__import__("plopp_widget").set_language("${languageOf(panel)}")
get_ipython().execution_count = 1`;
      sessionContext.session?.kernel?.requestExecute({ code, silent: true, store_history: false });
    }
    cells.add(cell);
  });
}

export async function run(panel: Panel): Promise<void> {
  const { content: notebook, context, sessionContext } = panel;
  const cell = notebook.activeCell;
  const above = notebook.widgets.slice(0, notebook.activeCellIndex).filter(isCode);
  const saved = context.save(); // at once, since the cell may never end
  await sessionStarted(panel);
  await Promise.all([saved, lab.NotebookActions.runAndAdvance(notebook, sessionContext)]);
  if (panel.isDisposed) return;
  const isSkipped = (each: Cell) =>
    each.model.sharedModel.getSource().trim() && !cellsRun.get(panel)?.has(each);
  const lacksName = cell?.model?.outputs
    ?.toJSON()
    .some(({ ename }) => ename?.includes("NameError"));
  if (lacksName && above.some((each) => each.model && isSkipped(each)))
    showMessage(panel, "notebook.skippedCells");
  await context.save();
}

/** The cells that Catch up is running. It stops once its list is no longer the one in here. */
const catchingUp = new WeakMap<Panel, Cell[]>();

export async function catchUp(panel: Panel): Promise<void> {
  const { content: notebook, sessionContext } = panel;
  const hasCodeAbove = notebook.widgets.slice(0, notebook.activeCellIndex).some(isCode);
  const target = hasCodeAbove ? notebook.activeCellIndex : guessPlace(notebook);
  const cells = notebook.widgets.slice(0, target).filter(isCode);
  if (!cells.length) return showMessage(panel, "notebook.nothingAbove");
  void select(notebook, target);
  catchingUp.set(panel, cells);
  let errors = 0;
  // One at a time, because the kernel drops the cells that wait behind one that fails.
  for (const [index, cell] of cells.entries()) {
    showMessage(panel, "notebook.catchingUp", { n: index + 1, count: cells.length });
    await sessionStarted(panel);
    if (!(await lab.NotebookActions.runCells(notebook, [cell], sessionContext))) errors++;
    if (catchingUp.get(panel) !== cells || panel.isDisposed) return;
  }
  showMessage(panel, errors ? "notebook.caughtUpWithErrors" : "notebook.caughtUp", { n: errors });
  await select(notebook, notebook.activeCellIndex);
}

/** Where a student goes on who has tapped no cell: after the last one run, or where they scrolled. */
function guessPlace({ widgets, node }: Notebook): number {
  const { top, height } = node.getBoundingClientRect();
  const topOf = (cell: Cell) => cell.node.getBoundingClientRect().top;
  const hasScrolled = widgets.length > 0 && topOf(widgets[0]) < top;
  const inMiddle = widgets.findLastIndex((cell) => topOf(cell) < top + height / 2);
  const lastRun = widgets.findLastIndex((cell) => cell.model.executionCount);
  return Math.max(lastRun + 1, hasScrolled ? inMiddle : 0);
}

export async function restart(panel: Panel): Promise<void> {
  const { content: notebook, sessionContext } = panel;
  // Cells that wait count as running too. They mostly lie below the one that really is.
  const running = notebook.widgets.findIndex((cell) => cell.model.executionState === "running");
  catchingUp.delete(panel);
  if (!sessionContext.hasNoKernel) await sessionContext.restartKernel();
  for (const { model } of notebook.widgets.filter(isCode)) model.executionState = "idle";
  replaceWidgets(panel);
  showMessage(panel, running < 0 ? "notebook.restarted" : "notebook.restartedAtCell");
  if (running >= 0) await select(notebook, running);
}

/**
 * Holds back the start of the kernel until a cell asks for it again. JupyterLab's own preference
 * `shouldStart` would make the extension for widgets fail, which expects a kernel once it is ready.
 */
export function postponeKernel({ sessionContext }: Panel): void {
  const start = sessionContext.startKernel.bind(sessionContext);
  sessionContext.startKernel = () =>
    new Promise((resolve) => {
      sessionContext.startKernel = () => {
        const started = start();
        resolve(started);
        return started;
      };
    });
}

/** A widget whose Python is gone would say "Loading widget..." for good, or ignore every tap. */
export function replaceWidgets(panel: Panel): void {
  const data = { "text/plain": say(panel, "notebook.widgetGone") };
  for (const { model } of panel.content.widgets) {
    model.outputs?.toJSON().forEach((output, index) => {
      if (!output.data?.[WIDGET]) return;
      model.outputs?.set(index, { output_type: "display_data", data, metadata: {} });
    });
  }
}

async function select(notebook: Notebook, index: number): Promise<void> {
  notebook.deselectAll();
  notebook.activeCellIndex = index;
  // This rejects when another scroll follows before it is done.
  await notebook.scrollToItem(notebook.activeCellIndex, "center").catch(() => {});
}
