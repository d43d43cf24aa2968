// A JupyterLab extension for the site, with which a student on a tablet needs no menu or shortcut.
// plopp_widget/site/jupyterlite.py puts its commands on the notebook's toolbar.

import { startFailure } from "../missing";
import { isIndex, keepFolders, readFromCopies, updateIndex } from "./files";
import type { App, Contents, Loggers, Panel, SharedModules, Tracker } from "./jupyter";
import { lab, loadLibraries } from "./jupyter";
import { hideMessage, say, showMessage } from "./messages";
import { catchUp, postponeKernel, replaceWidgets, restart, run, watchKernel } from "./running";
import { queueSaves, watchOtherTabs } from "./saving";
import style from "./style.css";
import { handIn, upload } from "./transfer";
import { redo, undo, watchEdits } from "./undo";

type Button = { execute(panel: Panel, app: App): unknown; icon?: unknown };

function addCommands(app: App, tracker: Tracker): void {
  const buttons: Record<string, Button> = {
    run: { execute: run },
    catchUp: { execute: catchUp },
    restart: { execute: restart },
    handIn: { execute: handIn },
    undo: { icon: lab.undoIcon, execute: undo },
    redo: { icon: lab.redoIcon, execute: redo },
    addCell: {
      icon: lab.addIcon,
      execute: () => app.commands.execute("notebook:insert-cell-below"),
    },
    deleteCell: { icon: lab.deleteIcon, execute: deleteCell },
    upload: { icon: lab.fileUploadIcon, execute: upload },
  };
  for (const [name, { icon, execute }] of Object.entries(buttons)) {
    const text = () => say(tracker.currentWidget, `notebook.${name}`);
    app.commands.addCommand(`plopp:${name}`, {
      icon,
      label: text,
      caption: text,
      async execute() {
        const panel = tracker.currentWidget;
        if (!panel) return;
        hideMessage(panel);
        try {
          await panel.context.ready;
          await execute(panel, app);
        } catch (error) {
          showMessage(panel, "notebook.failed", { cause: `${error}` });
        }
      },
    });
  }
  tracker.currentChanged.connect(async (_, panel) => {
    await panel?.context.ready; // only then is its language known
    for (const name of Object.keys(buttons)) app.commands.notifyCommandChanged(`plopp:${name}`);
  });
}

function deleteCell(panel: Panel): void {
  lab.NotebookActions.deleteCells(panel.content);
  showMessage(panel, "notebook.deleted");
}

async function prepareNotebook(app: App, panel: Panel): Promise<void> {
  const { contents } = app.serviceManager;
  const { context } = panel;
  // The index has no code, and a second Python may be too much for a tablet.
  if (isIndex(panel)) postponeKernel(panel);
  queueSaves(panel);
  watchKernel(panel);
  await context.ready;
  panel.node.style.setProperty(
    "--plopp-editing",
    JSON.stringify(say(panel, "notebook.editingText")),
  );
  replaceWidgets(panel);
  if (isIndex(panel)) await updateIndex(contents, panel);
  watchEdits(panel);
  await keepFolders(contents, context.path);
}

/** The kernel only logs why it could not start. js/site/python.entry.ts marks those causes. */
function reportFailedStart(panel: Panel, loggers: Loggers): void {
  const logger = loggers.getLogger(panel.context.path);
  logger.contentChanged.connect((_, change) => {
    if (change !== "append") return;
    const text = logger.outputAreaModel.get(logger.length - 1).data["text/plain"];
    const cause = /^Python did not start: (.*)/s.exec(text ?? "")?.[1];
    if (cause) showMessage(panel, startFailure(cause), {}, cause);
  });
}

function activate(app: App, tracker: Tracker, loggers: Loggers | null): void {
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  addCommands(app, tracker);
  watchOtherTabs(tracker);
  // The file browser would take a third of a tablet's width.
  const makeRoom = () => matchMedia("(max-width: 1100px)").matches && app.shell.collapseLeft();
  tracker.widgetAdded.connect((_, panel) => {
    void prepareNotebook(app, panel);
    if (loggers) reportFailedStart(panel, loggers);
    makeRoom();
  });
  app.commands.commandExecuted.connect((_, { id, result }) => {
    // JupyterLite does this after it has opened the notebook that the URL names.
    if (id === "docmanager:show-in-file-browser") void result.then(makeRoom, () => {});
  });
  // A tablet may drop a page in the background without warning, before the next autosave.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    for (const { context } of tracker.filter(({ model }) => model.dirty)) void context.save();
  });
}

const plugins = () => [
  {
    id: "plopp:files",
    autoStart: true,
    requires: [lab.IDefaultDrive],
    activate: (_: App, drive: Contents) => readFromCopies(drive),
  },
  {
    id: "plopp:buttons",
    autoStart: true,
    requires: [lab.INotebookTracker],
    optional: [lab.ILoggerRegistry],
    activate,
  },
];

// JupyterLab looks here for a container of module federation, calls `init`, and later `get`.
let shared: SharedModules;
const host = globalThis as { _JUPYTERLAB?: Record<string, object> };
host._JUPYTERLAB ??= {};
host._JUPYTERLAB.plopp = {
  init(modules: SharedModules) {
    shared = modules;
  },
  async get() {
    await loadLibraries(shared);
    return plugins;
  },
};
