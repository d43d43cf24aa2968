// The parts of JupyterLab that the extension uses. They come from the running JupyterLite, through
// module federation, so that building Plopp needs none of JupyterLab's packages.

type Signal<T> = { connect(slot: (sender: unknown, value: T) => void): void };

export type Output = {
  output_type: string;
  ename?: string;
  data?: Record<string, unknown>;
  metadata?: object;
};
export type NotebookJson = {
  metadata?: { plopp?: { folder?: unknown } };
  cells: { id?: string; cell_type: string; source: string | string[] }[];
};

export type History = { canUndo(): boolean; canRedo(): boolean; undo(): void; redo(): void };

export type Cell = {
  node: HTMLElement;
  model: {
    type: string;
    executionCount?: number | null;
    executionState?: "running" | "idle";
    outputs?: { toJSON(): Output[]; set(index: number, output: Output): void };
    sharedModel: History & { getSource(): string; changed: Signal<{ sourceChange?: unknown }> };
  };
};

export type Notebook = {
  node: HTMLElement;
  widgets: Cell[];
  activeCell: Cell | null;
  activeCellIndex: number;
  activeCellChanged: Signal<unknown>;
  deselectAll(): void;
  scrollToItem(index: number, align: "center"): Promise<void>;
};

export type Panel = {
  node: HTMLElement;
  isDisposed: boolean;
  content: Notebook;
  context: { path: string; ready: Promise<void>; save(): Promise<void> };
  model: {
    dirty: boolean;
    getMetadata(key: "plopp"): { language?: string } | undefined;
    toJSON(): NotebookJson;
    fromJSON(notebook: NotebookJson): void;
    cells: { changed: Signal<unknown> };
    sharedModel: History & { clearUndoHistory(): void };
  };
  sessionContext: {
    ready: Promise<void>;
    hasNoKernel: boolean;
    session: { kernel: { requestExecute(content: object): unknown } | null } | null;
    kernelChanged: Signal<unknown>;
    statusChanged: Signal<string>;
    startKernel(): Promise<boolean>;
    restartKernel(): Promise<void>;
  };
};

export type Tracker = {
  currentWidget: Panel | null;
  currentChanged: Signal<Panel | null>;
  widgetAdded: Signal<Panel>;
  filter(test: (panel: Panel) => boolean): Panel[];
};

/** A file or a folder. `copy` is Plopp's addition, from plopp_widget/site/contents.py. */
export type FileModel = { type: string; format?: string; content?: unknown; copy?: string };

export type Contents = {
  get(path: string, options?: { content?: boolean; format?: string }): Promise<FileModel>;
  save(path: string, model: FileModel): Promise<unknown>;
  getDownloadUrl(path: string): Promise<string>;
};

export type App = {
  shell: { collapseLeft(): void };
  serviceManager: { contents: Contents };
  commands: {
    commandExecuted: Signal<{ id: string; result: Promise<unknown> }>;
    addCommand(id: string, options: object): void;
    execute(id: string, args?: object): Promise<unknown>;
    notifyCommandChanged(id: string): void;
  };
};

export type Loggers = {
  getLogger(path: string): {
    contentChanged: Signal<string>;
    length: number;
    outputAreaModel: { get(index: number): { level: string; data: Record<string, string> } };
  };
};

type Libraries = {
  IDefaultDrive: unknown;
  INotebookTracker: unknown;
  ILoggerRegistry: unknown;
  NotebookActions: {
    executionScheduled: Signal<{ notebook: Notebook; cell: Cell }>;
    runCells(notebook: Notebook, cells: Cell[], session: object): Promise<boolean>;
    runAndAdvance(notebook: Notebook, session: object): Promise<boolean>;
    deleteCells(notebook: Notebook): void;
    undo(notebook: Notebook): void;
    redo(notebook: Notebook): void;
  };
  InputDialog: { getText(options: object): Promise<{ value: string | null }> };
  PageConfig: { getOption(name: string): string; getBaseUrl(): string };
} & Record<`${"undo" | "redo" | "add" | "delete" | "fileUpload"}Icon`, unknown>;

/** For each package, its versions. */
export type SharedModules = Record<string, Record<string, { get(): Promise<() => object> }>>;

const PACKAGES = ["apputils", "coreutils", "logconsole", "notebook", "services", "ui-components"];

/** Empty until `loadLibraries` is done. */
export const lab = {} as Libraries;

export async function loadLibraries(shared: SharedModules): Promise<void> {
  const loading = PACKAGES.map((name) => Object.values(shared[`@jupyterlab/${name}`])[0].get());
  for (const factory of await Promise.all(loading)) Object.assign(lab, factory());
}
