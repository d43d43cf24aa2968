// Python in a Jupyter kernel or in marimo: the view, the words and the settings are traits.

import type { AnyModel } from "@anywidget/types";
import type { Activity, News, Transport } from "./transport";

type Signal = { connect(slot: () => void): void; disconnect(slot: () => void): void };
type Kernel = {
  status: string;
  connectionStatus: string;
  isDisposed: boolean;
  disposed?: Signal;
  connectionStatusChanged?: Signal;
};

export function anywidgetTransport<View, Settings>(
  model: AnyModel,
  traits: (keyof Settings & string)[],
): Transport<View, Settings> {
  const kernel = (): Kernel | null | undefined => Object(model.widget_manager).kernel;
  const view = (): View => JSON.parse(model.get("_view"));
  const read = (names: string[]) =>
    Object.fromEntries(names.map((name) => [name, model.get(name)])) as Settings;

  function listen(hear: (news: News<View, Settings>) => void) {
    // A restart or a shutdown sends no message of ours, so these are the only cues.
    const reconnected = () => hear({ reconnected: true });
    const signals = [kernel()?.disposed, kernel()?.connectionStatusChanged];
    const handlers = Object.entries({
      ...Object.fromEntries(
        traits.map((name) => [`change:${name}`, () => hear({ settings: read([name]) })]),
      ),
      "change:_view": () => hear({ view: view() }),
      "change:_words": () => hear({ words: model.get("_words") }),
      "msg:custom": (reply: never) => hear({ reply }),
      comm_live_update: reconnected,
    }) as [string, () => void][];
    for (const [name, handler] of handlers) model.on(name, handler);
    for (const signal of signals) signal?.connect(reconnected);
    return () => {
      for (const [name, handler] of handlers) model.off(name, handler);
      for (const signal of signals) signal?.disconnect(reconnected);
    };
  }

  return {
    host: document.querySelector("[data-voila], #rendered_cells, marimo-anywidget")
      ? "app"
      : "notebook",
    latest: () => ({ view: view(), words: model.get("_words"), settings: read(traits) }),
    listen,
    send: (request) => quietly(() => model.send(request)),
    save(settings) {
      for (const [name, value] of Object.entries(settings)) model.set(name, value);
      quietly(() => model.save_changes());
    },
    activity: () => activityOf(kernel()),
  };
}

function activityOf(kernel: Kernel | null | undefined): Activity {
  if (kernel === undefined) return "unknown";
  if (!kernel || kernel.isDisposed || kernel.connectionStatus !== "connected") return "gone";
  return kernel.status === "busy" ? "busy" : "idle";
}

/** With no kernel some hosts throw and some say nothing. The missing reply reports both. */
function quietly(action: () => void): void {
  try {
    action();
  } catch {}
}
