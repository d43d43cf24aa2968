// One view of a table: its state, its line to Python, and what a person can do with both.

import { Motion } from "../board/motion";
import type { Root } from "../page/root";
import { inHand, suggested } from "../state/hand";
import { Store } from "../state/store";
import {
  type Change,
  initial,
  looksBack,
  opened,
  type Panel,
  received,
  type Scene,
  type Settings,
  type State,
} from "../state/table";
import type { Answers, Move, Option, Requests, View } from "../state/view";
import { type Say, speaker } from "../state/words";
import { Line } from "../transport/line";
import type { News, Transport } from "../transport/transport";
import { Playback } from "./playback";

export type TableTransport = Transport<View, Settings>;

export class Table extends Store<State> {
  say: Say;
  /** Resolves once the page shows the present state. */
  drawn = Promise.resolve();
  readonly motion: Motion;
  readonly playback: Playback;
  #line: Line;
  #stopListening: () => void;
  #winding = Promise.resolve();

  constructor(
    readonly transport: TableTransport,
    readonly root: Root,
  ) {
    const { view, words, settings } = transport.latest();
    super(initial(view, words, settings));
    this.say = speaker(words, view.language);
    this.motion = new Motion(root.element, () => this.state.speed);
    this.playback = new Playback(this);
    this.#line = new Line(transport, (silence) => this.update({ silence }));
    this.#stopListening = transport.listen((news) => this.#hear(news));
    this.subscribe((before) => this.#shareSettings(before));
  }

  get view(): View {
    return this.state.view;
  }

  /**
   * Resolves to the answer, or to undefined if the request failed or the game has changed since.
   * A failure is shown on the page.
   */
  async ask<Name extends keyof Requests>(
    name: Name,
    details?: Requests[Name],
  ): Promise<Answers[Name] | undefined> {
    if (name !== "hello") this.update({ problem: null });
    const reply = await this.#line.ask(name, { revision: this.view.revision, ...details });
    if (reply?.problem) this.update({ problem: reply.problem });
    const holds = reply && !reply.problem && !reply.stale && reply.revision === this.view.revision;
    return holds ? (reply.answer as Answers[Name]) : undefined;
  }

  /** As `ask`, for a request that changes the game. The page shows that Python is at work. */
  async command<Name extends keyof Requests>(name: Name, details?: Requests[Name]): Promise<void> {
    this.act(({ waiting }) => ({ waiting: waiting + 1 }));
    await this.ask(name, details);
    this.update(({ waiting }) => ({ waiting: waiting - 1 }));
  }

  /** Each waits for the one before it, so that a double click goes back twice. */
  wind(name: "undo" | "redo"): void {
    const possible = () => (name === "undo" ? this.view.canUndo : this.view.canRedo);
    this.#winding = this.#winding.then(() => (possible() ? this.command(name) : undefined));
  }

  /** An input ends the motion first, so that it acts on the real position. */
  act(change: Change | Partial<State>): void {
    this.playback.skip();
    this.update(change);
  }

  /** In a position that the mover has not seen yet, this only shows it. */
  play(option: Option | undefined): void {
    this.playback.skip();
    if (!option || !this.state.seen) return;
    this.update({ offer: null });
    this.command("play", { move: option.move });
  }

  /** Takes up a card or a token, without saying where it goes. */
  hold(move: Partial<Move>): void {
    this.act(inHand(move));
  }

  /** Takes up a legal move and marks its place, where a click or Enter then makes it. */
  suggest(move: Move): void {
    this.act(suggested(move));
  }

  /** Puts another position on the table, to look at. Null returns to the one before. */
  show(shown: Scene | null): void {
    this.act({ shown });
  }

  open(panel: Panel | null): void {
    this.act(opened(panel));
    this.#fetchHistory();
    this.drawn.then(() => this.root.focus());
  }

  toggle(panel: Panel): void {
    this.open(panel === this.state.panel ? null : panel);
  }

  close(): void {
    this.#stopListening();
    this.playback.close();
    this.#line.close();
  }

  #hear({ view, words, settings, reply, reconnected }: News<View, Settings>): void {
    if (words || (view && view.language !== this.view.language)) {
      this.say = speaker(words ?? this.state.words, (view ?? this.view).language);
    }
    if (words) this.update({ words });
    if (settings) this.update(settings);
    if (view) {
      const moved = view.revision !== this.view.revision;
      this.playback.follow(view, received(view));
      if (moved) this.#fetchHistory();
    }
    if (reply) this.#line.hear(reply);
    if (reconnected) this.ask("hello");
  }

  async #fetchHistory(): Promise<void> {
    if (!looksBack(this.state) || this.state.history) return;
    const history = await this.ask("history");
    if (history) this.update({ history });
  }

  #shareSettings(before: State): void {
    for (const name of ["speed", "selected_card", "rotation"] as const) {
      if (this.state[name] !== before[name]) this.transport.save({ [name]: this.state[name] });
    }
  }
}
