// The state of one view of the table, and what a person can do to it.

import { box, type Child, h } from "../shared/dom";
import { Page } from "../shared/page";
import { hand } from "./hand";
import { header } from "./header";
import { help } from "./help";
import { history, moves } from "./history";
import { pressed } from "./keys";
import { menu, saveFile } from "./menu";
import { catchUp } from "./motion";
import { newGame } from "./new-game";
import { points } from "./points";
import { prompt } from "./prompt";
import { puzzleResult, results } from "./results";
import { review } from "./review";
import { seats } from "./seats";
import { stage } from "./stage";
import type { Answers, Move, Option, Step, View } from "./types";

const SHEETS = { help, menu, newGame }; // shown in place of the table
const DRAWERS = { history, review }; // shown under it
export type Panel = keyof typeof SHEETS | keyof typeof DRAWERS;

export class Table extends Page<View> {
  panel: Panel | null = null;
  answers: Answers = {};
  /** The column under the pointer or the arrow keys, and the choice likewise. */
  column: number | null = null;
  choice = 0;
  token: string | null = null;
  /** A first tap only aims. */
  touching = false;
  hints = 0;
  thinking = false;
  /** The move that the history or the review points at. */
  cursor = 0;
  reviewed = 0;
  mode = "game";
  copied = false;
  /** The step that is being animated, with a frame that changes as it goes. */
  acting: (Step & { landed?: boolean }) | null = null;
  shout = "";
  /** How many moves of the game this view has shown. */
  seen = this.view.count;
  private pacing = false;

  get looksBack(): boolean {
    return this.panel === "history" || this.panel === "review";
  }

  /** The move that is on show, if it is not the person's own to make. */
  get step(): Step | null {
    return this.acting ?? ((this.looksBack && this.answers.history?.[this.cursor]) || null);
  }

  get frame() {
    return this.step?.before ?? this.view.frame;
  }

  /** The seat whose runway is shown large. */
  get player(): number {
    const person = this.view.seats.findIndex((seat) => !seat.bot);
    return this.frame.over ? Math.max(person, 0) : this.frame.current;
  }

  /** Whether a bot's runway has taken the place of a person's. */
  get watching(): boolean {
    return this.view.seats[this.player].bot && !this.botsAlone;
  }

  get botsAlone(): boolean {
    return this.view.seats.every((seat) => seat.bot);
  }

  get playable(): boolean {
    return !this.looksBack && this.view.options.length > 0;
  }

  get jammed(): boolean {
    return this.view.options.at(-1)?.move.move === "tip";
  }

  /** The card or token in hand, as a move that may lack a column. */
  get held(): Move | null {
    if (this.step) return this.step.move;
    const { cards, wanted } = this.view.frame;
    if (!this.playable || wanted) return null;
    if (this.token) return { move: "redeem", color: this.token };
    const chosen = this.model.get("selected_card");
    const card = cards[chosen] ? chosen : cards.findIndex(Boolean);
    return { move: "drop", card, rotation: this.model.get("rotation") };
  }

  /** The marbles in hand, as rows. */
  get shape(): string[] | undefined {
    const { move, card = 0, rotation = 0, color = "" } = this.held ?? {};
    if (move === "redeem") return [color[0].toUpperCase()];
    return move === "drop" ? this.frame.cards[card]?.[rotation / 90] : undefined;
  }

  /** Where the left edge of the shape goes if it is held over `column`. */
  leftFor(column: number): number {
    const width = this.shape?.[0].length ?? 1;
    const last = this.frame.seats[0].rows[0].length - width;
    return Math.max(0, Math.min(column - ((width - 1) >> 1), last));
  }

  /** Undefined if the shape does not fit there. */
  optionAt(column: number): Option | undefined {
    const move = Object.entries({ ...this.held, column: this.leftFor(column) });
    return this.view.options.find((option) =>
      move.every(([key, value]) => option.move[key as keyof Move] === value),
    );
  }

  /** The move that is previewed. */
  get aim(): Option | undefined {
    if (this.step) return this.step;
    if (!this.playable) return undefined;
    if (this.frame.wanted) return this.view.options[this.choice];
    return this.column === null ? undefined : this.optionAt(this.column);
  }

  /** Every input goes through here: it ends the animation, so that it acts on the real position. */
  act = (change: () => unknown) => (): void => {
    this.skip();
    change();
    this.paint();
  };

  skip(): void {
    if (this.acting) this.halt();
    this.acting = null;
    this.seen = this.view.count;
  }

  request(name: string, details: object = {}): void {
    const mayCompile = ["hint", "review", "bot"].includes(name);
    this.thinking = name === "hint";
    this.ask(name, { revision: this.view.revision, ...details }, mayCompile ? 30_000 : undefined);
  }

  send = (name: string, details?: object) => this.act(() => this.request(name, details));

  play(option?: Option): void {
    if (option) this.request("play", { move: option.move });
  }

  pick(card: number): void {
    this.token = null;
    this.set("selected_card", card);
  }

  turnTo(rotation: number): void {
    this.token = null;
    this.set("rotation", rotation % 360);
  }

  open(panel: Panel | null): void {
    this.panel = panel === this.panel ? null : panel;
    this.cursor = this.view.count;
    this.copied = false;
    this.mode = this.view.puzzle ? "puzzle" : this.view.solo ? "solo" : "game";
    this.fetch();
    this.paint();
    this.focus();
  }

  /** Ask for what the open panel shows. */
  fetch(): void {
    if (this.looksBack && !this.answers.history) this.request("history");
    if (this.panel === "review") this.request("review", { player: this.reviewed });
    if (this.panel === "menu") this.request("share");
  }

  changed(old: View): void {
    const { view, panel } = this;
    if (view.revision !== old.revision) {
      if (view.epoch !== old.epoch) this.skip();
      if (view.epoch !== old.epoch && this.panel !== "history") this.panel = null;
      if (old.retry !== null && view.retry === null && view.frame.over) this.panel = "review";
      if (this.cursor >= Math.min(old.count, view.count)) this.cursor = view.count;
      if (this.touching) this.column = null;
      this.token = null;
      this.choice = this.hints = 0;
      this.answers = {};
      this.fetch();
    }
    catchUp(this);
    // The review is tall, so its buttons may lie far below the position that they lead to.
    if (panel === "review" && !this.panel) this.root.scrollIntoView({ block: "nearest" });
  }

  override replied({ revision, json }: { revision?: number; json?: string }): void {
    const answers: Answers = JSON.parse(json ?? "{}");
    if (answers.file) saveFile(answers.file);
    if (revision !== this.view.revision) return;
    Object.assign(this.answers, answers);
    if (answers.review && answers.review.done < 1) this.fetch();
    if (answers.hint) this.follow(answers.hint);
  }

  /** Take up the hinted move. A puzzle's first hint gives only the card or token away. */
  private follow(hint: Option): void {
    const { move, card, rotation = 0, column = 0, color = null } = hint.move;
    const whole = this.hints++ > 0 || !this.view.puzzle;
    this.skip();
    if (card !== undefined) this.pick(card);
    if (card !== undefined && whole) this.turnTo(rotation);
    this.token = move === "redeem" ? color : null;
    this.column = whole && this.shape ? column + ((this.shape[0].length - 1) >> 1) : null;
    const same = (option: Option) => JSON.stringify(option.move) === JSON.stringify(hint.move);
    this.choice = this.view.options.findIndex(same);
  }

  pressed(key: string, event: KeyboardEvent): boolean {
    return pressed(this, key, event);
  }

  override paint(): void {
    super.paint();
    this.paceBots();
  }

  /** A table of bots moves when the last move has been shown. */
  private async paceBots(): Promise<void> {
    const idle = () =>
      this.botsAlone &&
      !(this.view.frame.over || this.acting || this.waiting || this.panel) &&
      !(this.model.get("_paused") || this.model.get("_error"));
    if (this.pacing || !idle()) return;
    this.pacing = true;
    const passed = await this.pause(this.speed ? 150 : 500).then(
      () => true,
      () => false,
    );
    this.pacing = false;
    if (passed && idle()) this.request("bot");
  }

  draw(): Child[] {
    const sheet = SHEETS[this.panel as keyof typeof SHEETS];
    if (sheet) return [header(this), box(".page", sheet(this))];
    const end = this.view.puzzle ? puzzleResult : results;
    const left = (this.panel === "history" ? moves : this.frame.over ? end : hand)(this);
    return [
      header(this),
      h(
        ".table",
        { "data-moves": this.acting ? null : (this.step?.number ?? this.view.count) },
        left,
        stage(this),
        box(".side", points(this), seats(this)),
        prompt(this),
      ),
      DRAWERS[this.panel as keyof typeof DRAWERS]?.(this),
    ];
  }
}
