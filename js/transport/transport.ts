// The interface between a widget's front end and Python. docs/protocol.md describes the messages.

import type { Words } from "../state/translation";
import type { Reply } from "../state/view";

/** Where the widget runs: under a cell, in a notebook shown as an app, or without Jupyter. */
export type Host = "notebook" | "app" | "site" | "room";

/** What Python is doing, as far as the host reports it. */
export type PythonStatus = "idle" | "busy" | "gone" | "unknown";

/** The most recent data from Python. */
export type Snapshot<View, Settings> = { view: View; words: Words; settings: Settings };

/** One change from Python or the host. Only the fields that have changed are present. */
export type Update<View, Settings> = Partial<Snapshot<View, Partial<Settings>>> & {
  reply?: Reply;
  /** The connection was lost or restored, so the widget should check whether Python answers. */
  connectionChanged?: boolean;
};

export interface Transport<View, Settings> {
  readonly host: Host;
  snapshot(): Snapshot<View, Settings>;
  /** Returns a function that removes the listener. */
  subscribe(listener: (update: Update<View, Settings>) => void): () => void;
  send(request: object): void;
  /** Stores settings that the user has changed in the widget. */
  saveSettings(settings: Partial<Settings>): void;
  pythonStatus(): PythonStatus;
  /** Returns the URL that opens a share code. Only the static site has such URLs. */
  shareLink?(code: string): string;
  /** In a room, shows the room's own page in place of the table. */
  leaveTable?(): void;
}
