// The controller of one table on the page. It holds the state, exchanges messages with Python, and
// has a method for each action that the components and the keyboard share.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import {
  type Change,
  canHint,
  initialState,
  isBrowsingMoves,
  type Panel,
  SETTING_NAMES,
  type Settings,
  setPanel,
  type TableState,
} from "../state/state";
import { Store } from "../state/store";
import { createTranslator, type Say } from "../state/translation";
import type { Answers, Option, Requests, View } from "../state/view";
import { RequestClient } from "../transport/client";
import type { Transport, Update } from "../transport/transport";
import type { WidgetRoot } from "../widget/root";
import { Playback } from "./playback";

export type TableTransport = Transport<View, Settings>;

export const TableContext = createContext<TableController>(undefined as never);

/** Components need not subscribe: the whole table is rendered again whenever its state changes. */
export const useTable = () => useContext(TableContext);

export class TableController extends Store<TableState> {
  say: Say;
  /** Resolves once the DOM shows the current state. */
  rendered = Promise.resolve();
  readonly playback: Playback;
  private readonly client: RequestClient;
  private readonly unsubscribe: () => void;
  private undoQueue = Promise.resolve();

  constructor(
    readonly transport: TableTransport,
    readonly root: WidgetRoot,
  ) {
    const { view, words, settings } = transport.snapshot();
    super(initialState(view, words, settings));
    this.say = createTranslator(words, view.language);
    this.playback = new Playback(this);
    this.client = new RequestClient(transport, (issue) => this.update({ connectionIssue: issue }));
    this.unsubscribe = transport.subscribe((update) => this.handleUpdate(update));
    this.subscribe((previous) => this.saveChangedSettings(previous));
  }

  get view(): View {
    return this.state.view;
  }

  /**
   * Sends a request to Python. Resolves to the answer, or to undefined if the request failed or the
   * game has changed since. A failure is shown in a banner.
   */
  async request<Name extends keyof Requests>(
    name: Name,
    args?: Requests[Name],
  ): Promise<Answers[Name] | undefined> {
    if (name !== "hello" && name !== "history") this.update({ problem: null });
    const reply = await this.client.request(name, { revision: this.view.revision, ...args });
    if (reply?.problem) this.update({ problem: reply.problem });
    const valid = reply && !reply.problem && !reply.stale && reply.revision === this.view.revision;
    return valid ? (reply.answer as Answers[Name]) : undefined;
  }

  /** Sends a request that changes the game, and counts it in `pendingCommands` until the reply. */
  async command<Name extends keyof Requests>(name: Name, args?: Requests[Name]): Promise<void> {
    this.applyInput((state) => ({ pendingCommands: state.pendingCommands + 1 }));
    await this.request(name, args);
    this.update((state) => ({ pendingCommands: state.pendingCommands - 1 }));
  }

  /** Applies user input. Skips any animation first, so that the input acts on the real position. */
  applyInput(change: Change | Partial<TableState>): void {
    this.playback.skip();
    this.update(change);
  }

  /** Plays a move. During an animation it only skips to the position that the player must see. */
  play(option: Option | undefined): void {
    this.playback.skip();
    if (!option || !this.state.acceptsMoves) return;
    this.update({ resumeOffer: null });
    this.command("play", { move: option.move });
  }

  /** Calls are queued, so that the second click of a double click is not dropped as stale. */
  undoOrRedo(name: "undo" | "redo"): void {
    const possible = () => (name === "undo" ? this.view.canUndo : this.view.canRedo);
    this.undoQueue = this.undoQueue.then(() => (possible() ? this.command(name) : undefined));
  }

  /** Opens the hint panel. If it is open, this asks for its fuller or better hint. */
  requestHint(): void {
    if (!canHint(this.state)) return;
    // Close the offer to resume another game, as a move does. The hint needs its place on the screen.
    const hintRequests = this.state.hintRequests + 1;
    this.applyInput({ hintRequests, slideIndex: 0, resumeOffer: null });
  }

  /** Opens a panel. With null, closes the one that is open. */
  openPanel(panel: Panel | null): void {
    this.applyInput(setPanel(panel));
    this.fetchHistory();
    this.rendered.then(() => this.root.focus());
  }

  togglePanel(panel: Panel): void {
    this.openPanel(panel === this.state.panel ? null : panel);
  }

  close(): void {
    this.unsubscribe();
    this.playback.close();
    this.client.close();
  }

  private handleUpdate(update: Update<View, Settings>): void {
    const { view, words, settings, reply, connectionChanged } = update;
    if (words || (view && view.language !== this.view.language)) {
      this.say = createTranslator(words ?? this.state.words, (view ?? this.view).language);
    }
    if (words) this.update({ words });
    if (settings) this.update(settings);
    if (view) {
      const gameChanged = view.revision !== this.view.revision;
      this.playback.showView(view);
      if (gameChanged) this.fetchHistory();
    }
    if (reply) this.client.handleReply(reply);
    if (connectionChanged) this.request("hello");
  }

  /** Gets all moves, if the history, the review or the final results need them. */
  async fetchHistory(): Promise<void> {
    const { frame, puzzle } = this.view;
    const isNeeded = isBrowsingMoves(this.state) || (frame.over && !puzzle);
    if (!isNeeded || this.state.history) return;
    const history = await this.request("history");
    if (history) this.update({ history });
  }

  private saveChangedSettings(previous: TableState): void {
    for (const name of SETTING_NAMES) {
      const value = this.state[name];
      if (value !== previous[name]) this.transport.saveSettings({ [name]: value });
    }
  }
}
