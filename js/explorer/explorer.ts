// One view of the explorer: its state, its line to Python, and what a person can do with both.

import { Motion } from "../board/motion";
import { BRUSHES } from "../board/Painting";
import type { Root } from "../page/root";
import type { Cell } from "../state/marbles";
import { Store } from "../state/store";
import { type Say, speaker, type Words } from "../state/words";
import { Line, type Silence } from "../transport/line";
import type { News, Transport } from "../transport/transport";
import { lastStep, momentAt, ORDERS, type Search } from "./search";

export type Settings = {
  step: number;
  order: string;
  color: string;
  speed: number;
  language: string;
  tooltip: string | null;
  _error: string;
};

type State = Settings & {
  view: Search;
  words: Words;
  /** A marble to paint, "." to rub out, or "" to pick the start. */
  brush: string;
  playing: boolean;
  codeOpen: boolean;
  silence: Silence;
};

const STEP_TIME = 600;

export class Explorer extends Store<State> {
  private motion: Motion;
  private line: Line;
  private stopListening: () => void;

  constructor(
    readonly transport: Transport<Search, Settings>,
    readonly root: Root,
  ) {
    const { view, words, settings } = transport.latest();
    super({ ...settings, view, words, brush: "", playing: false, codeOpen: true, silence: null });
    this.motion = new Motion(root.element, () => this.state.speed);
    this.line = new Line(transport, (silence) => this.update({ silence }));
    this.stopListening = transport.listen((news) => this.hear(news));
  }

  get say(): Say {
    return speaker(this.state.words, this.state.language);
  }

  get last(): number {
    return lastStep(this.state.view);
  }

  get step(): number {
    return Math.min(this.state.step, this.last);
  }

  get now() {
    return momentAt(this.state.view, this.step);
  }

  ask(name: string, details?: object): void {
    this.line.ask(name, details);
  }

  set(settings: Partial<Settings>): void {
    this.update(settings);
    this.transport.save(settings);
  }

  go(step: number): void {
    this.motion.halt();
    this.set({ step: Math.max(0, Math.min(step, this.last)) });
  }

  async playOrPause(): Promise<void> {
    if (this.state.playing) return this.motion.halt();
    this.update({ playing: true });
    if (this.step === this.last) this.set({ step: 0 });
    while (this.step < this.last && (await this.motion.pause(STEP_TIME))) {
      this.set({ step: this.step + 1 });
    }
    this.update({ playing: false });
  }

  press(cell: Cell): void {
    const { brush } = this.state;
    this.ask(brush ? "paint" : "start", { cell, marble: brush });
  }

  /** Returns whether the key means something here. */
  pressed(key: string): boolean {
    const { view, order, color } = this.state;
    const next = (list: string[], item: string) => list[(list.indexOf(item) + 1) % list.length];
    const toRunway = () => this.root.find('.cell[tabindex="0"]')?.focus();
    const keys: Record<string, () => unknown> = {
      n: () => this.go(this.step + 1),
      b: () => this.go(this.step - 1),
      home: () => this.go(0),
      end: () => this.go(this.last),
      p: () => this.playOrPause(),
      " ": () => this.playOrPause(),
      d: () => view.ending === null && this.set({ order: next(ORDERS, order) }),
      c: () => view.start && this.set({ color: next(Object.keys(view.sizes), color) }),
      s: () => this.update({ brush: "" }),
    };
    if (/^[0-5]$/.test(key)) this.update({ brush: BRUSHES[+key] });
    else if (key.startsWith("arrow") || key === "enter") toRunway();
    else if (Object.hasOwn(keys, key)) keys[key]();
    else return false;
    return true;
  }

  close(): void {
    this.stopListening();
    this.motion.halt();
    this.line.close();
  }

  private hear({ view, words, settings, reply, reconnected }: News<Search, Settings>): void {
    if (view) this.motion.halt();
    this.update({ ...settings, ...(view && { view }), ...(words && { words }) });
    if (reply) this.line.hear(reply);
    if (reconnected) this.ask("hello");
  }
}
