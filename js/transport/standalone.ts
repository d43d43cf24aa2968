// The transport for a table without Jupyter. It exchanges JSON text with Python, which runs on a
// local server (`plopp play`) or in a web worker (the static site).

import type { Settings } from "../state/state";
import type { View } from "../state/view";
import type { Snapshot, Transport, Update } from "./transport";

type Handlers = {
  onMessage(json: string): void;
  /** Python has stopped, or could not start. */
  onFailure(cause: string): void;
};

/** Opens a table in Python, and returns the function that sends it a request. */
type Connect = (handlers: Handlers) => (json: string) => void;

type Options = {
  settings: Settings;
  shareLink?(code: string): string;
  onSettingsChange(settings: Partial<Settings>): void;
  /** The game has changed. The request `resume` restores it from `memo`. */
  onGameChange(memo: string): void;
  onFailure(cause: string): void;
};

/** Resolves once Python has sent the first view and the words. */
export function standaloneTransport(
  connect: Connect,
  options: Options,
): Promise<Transport<View, Settings>> {
  const snapshot = { settings: options.settings } as Snapshot<View, Settings>;
  const listeners = new Set<(update: Update<View, Settings>) => void>();
  let failed = false;

  return new Promise((resolve) => {
    const send = connect({
      onMessage(json) {
        const { reload, ...update } = JSON.parse(json);
        if (reload) options.onGameChange(reload);
        snapshot.view = update.view ?? snapshot.view;
        snapshot.words = update.words ?? snapshot.words;
        for (const listener of listeners) listener(update);
        if (snapshot.view && snapshot.words) resolve(transport);
      },
      onFailure(cause) {
        failed = true;
        options.onFailure(cause);
      },
    });
    const transport: Transport<View, Settings> = {
      host: "site",
      shareLink: options.shareLink,
      snapshot: () => snapshot,
      subscribe(listener) {
        listeners.add(listener);
        return () => listeners.delete(listener);
      },
      send: (request) => send(JSON.stringify(request)),
      saveSettings(settings) {
        Object.assign(snapshot.settings, settings);
        options.onSettingsChange(settings);
      },
      pythonStatus: () => (failed ? "gone" : "busy"),
    };
  });
}

/** The URL of the WebSocket beside this page. */
export const socketUrl = (query: Record<string, string>) =>
  new URL(`socket?${new URLSearchParams(query)}`, location.href).href.replace("http", "ws");

/** Connects to the server of `plopp play`, which keeps a table for as long as the socket is open. */
export const connectToServer =
  (language: string): Connect =>
  ({ onMessage, onFailure }) => {
    const socket = new WebSocket(socketUrl({ language }));
    const fail = () => onFailure("");
    socket.onmessage = ({ data }) => onMessage(data);
    socket.onclose = fail;
    // A browser also closes the socket when the computer sleeps. If the server is still there, a
    // reload gets a new table, and resumes the tab's game at it.
    socket.onopen = () => {
      socket.onclose = () => fetch("page.css").then(() => location.reload(), fail);
    };
    return (request) => socket.send(request);
  };

/**
 * The first message to the worker. `loader` and `wheel` are the URLs of the Pyodide loader and of
 * Plopp's wheel, and `rules` has the arguments of Python's `Rules` as JSON.
 */
export type WorkerSetup = { loader: string; wheel: string; language: string; rules: string };

/** A message from the worker: JSON text from the table, or the reason why Python has stopped. */
export type WorkerMessage = string | { failure: string };

/** Starts a web worker that runs Python. js/site/worker.entry.ts is the source of its script. */
export const connectToWorker =
  (script: string, setup: WorkerSetup): Connect =>
  ({ onMessage, onFailure }) => {
    const worker = new Worker(script, { type: "module" });
    worker.onerror = (error) => onFailure(error.message || `${script} could not be loaded`);
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (typeof data === "string") onMessage(data);
      else onFailure(data.failure);
    };
    worker.postMessage(setup);
    return (request) => worker.postMessage(request);
  };
