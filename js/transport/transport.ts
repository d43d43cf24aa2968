// The way between a page and its Python. docs/protocol.md says what travels along it.

import type { Reply } from "../state/view";
import type { Words } from "../state/words";

/** Where the page runs: under a cell, in a notebook shown as an app, or with no Jupyter at all. */
export type Host = "notebook" | "app" | "site";

/** What Python is doing, as far as the host tells. */
export type Activity = "idle" | "busy" | "gone" | "unknown";

export type Latest<View, Settings> = { view: View; words: Words; settings: Settings };

/** What has changed. `reconnected` is the cue to ask whether Python is still there. */
export type News<View, Settings> = Partial<Latest<View, Partial<Settings>>> & {
  reply?: Reply;
  reconnected?: boolean;
};

export interface Transport<View, Settings> {
  readonly host: Host;
  latest(): Latest<View, Settings>;
  /** Returns the function that stops listening. */
  listen(hear: (news: News<View, Settings>) => void): () => void;
  send(request: object): void;
  /** The page has changed these settings, and needs no news of it. */
  save(settings: Partial<Settings>): void;
  activity(): Activity;
  /** The address that opens a share code, on a host that has one. */
  linkTo?(code: string): string;
}
