// The transport for Jupyter and marimo. The view, the words and the settings are widget traits.

import type { AnyModel } from "@anywidget/types";
import type { PythonStatus, Transport, Update } from "./transport";

type Signal = { connect(slot: () => void): void; disconnect(slot: () => void): void };

/** The parts of JupyterLab's kernel connection that we read. Other hosts do not have one. */
type Kernel = {
  status: string;
  connectionStatus: string;
  isDisposed: boolean;
  disposed?: Signal;
  connectionStatusChanged?: Signal;
};

export function anywidgetTransport<View, Settings>(
  model: AnyModel,
  settingNames: readonly (keyof Settings & string)[],
): Transport<View, Settings> {
  const kernel = (): Kernel | null | undefined => Object(model.widget_manager).kernel;
  const view = (): View => JSON.parse(model.get("_view"));
  const readSettings = (names: readonly string[]) =>
    Object.fromEntries(names.map((name) => [name, model.get(name)])) as Settings;

  function subscribe(listener: (update: Update<View, Settings>) => void) {
    // A kernel that restarts or shuts down sends the widget no message, so watch the connection.
    const onConnectionChange = () => listener({ connectionChanged: true });
    const signals = [kernel()?.disposed, kernel()?.connectionStatusChanged];
    const handlers = Object.entries({
      ...Object.fromEntries(
        settingNames.map((name) => [
          `change:${name}`,
          () => listener({ settings: readSettings([name]) }),
        ]),
      ),
      "change:_view": () => listener({ view: view() }),
      "change:_words": () => listener({ words: model.get("_words") }),
      "msg:custom": (reply: never) => listener({ reply }),
      comm_live_update: onConnectionChange,
    }) as [string, () => void][];
    for (const [name, handler] of handlers) model.on(name, handler);
    for (const signal of signals) signal?.connect(onConnectionChange);
    return () => {
      for (const [name, handler] of handlers) model.off(name, handler);
      for (const signal of signals) signal?.disconnect(onConnectionChange);
    };
  }

  return {
    host: document.querySelector("[data-voila], #rendered_cells, marimo-anywidget")
      ? "app"
      : "notebook",
    snapshot: () => ({
      view: view(),
      words: model.get("_words"),
      settings: readSettings(settingNames),
    }),
    subscribe,
    send: (request) => ignoreErrors(() => model.send(request)),
    saveSettings(settings) {
      for (const [name, value] of Object.entries(settings)) model.set(name, value);
      ignoreErrors(() => model.save_changes());
    },
    pythonStatus: () => statusOf(kernel()),
  };
}

function statusOf(kernel: Kernel | null | undefined): PythonStatus {
  if (kernel === undefined) return "unknown";
  if (!kernel || kernel.isDisposed || kernel.connectionStatus !== "connected") return "gone";
  return kernel.status === "busy" ? "busy" : "idle";
}

/**
 * Without a kernel, some hosts throw an error on sending and others drop the message. In both cases
 * no reply arrives, and RequestClient reports the lost connection.
 */
function ignoreErrors(send: () => void): void {
  try {
    send();
  } catch {}
}
