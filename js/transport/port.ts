// A table with no Jupyter around it: plopp_widget/table/port.py, wherever its Python runs.

import type { Settings } from "../state/table";
import type { View } from "../state/view";
import type { Latest, News, Transport } from "./transport";

export type Events = {
  /** The table has posted this JSON. */
  heard(message: string): void;
  /** Python has ended, or never began. */
  failed(cause: string): void;
};

/** Starts Python, and returns the function that sends it a request. */
export type Connect = (events: Events) => (request: string) => void;

export type PortOptions = {
  settings: Settings;
  saved(settings: Partial<Settings>): void;
  linkTo?(code: string): string;
  /** The table has changed, and the request `resume` would restore it from this memo. */
  changed(memo: string): void;
  failed(cause: string): void;
};

/** Resolves once the table has shown its first view. */
export function portTransport(
  connect: Connect,
  options: PortOptions,
): Promise<Transport<View, Settings>> {
  const latest = { settings: options.settings } as Latest<View, Settings>;
  const listeners = new Set<(news: News<View, Settings>) => void>();
  let gone = false;

  function tell(news: News<View, Settings>): void {
    latest.view = news.view ?? latest.view;
    latest.words = news.words ?? latest.words;
    for (const hear of listeners) hear(news);
  }

  return new Promise((resolve) => {
    const send = connect({
      heard(message) {
        const { reload, ...news } = JSON.parse(message);
        if (reload) options.changed(reload);
        tell(news);
        if (latest.view && latest.words) resolve(transport);
      },
      failed(cause) {
        gone = true;
        options.failed(cause);
      },
    });
    const transport: Transport<View, Settings> = {
      host: "site",
      linkTo: options.linkTo,
      latest: () => latest,
      listen(hear) {
        listeners.add(hear);
        return () => listeners.delete(hear);
      },
      send: (request) => send(JSON.stringify(request)),
      save(settings) {
        Object.assign(latest.settings, settings);
        options.saved(settings);
      },
      activity: () => (gone ? "gone" : "busy"),
    };
  });
}
