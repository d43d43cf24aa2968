// The controller of one flood-fill explorer on the page. Python sends the whole search at once, so
// stepping through it needs no request.

import { Animator } from "../board/animator";
import { brushForKey } from "../board/Painting";
import { type Cell, clamp } from "../state/marbles";
import { Store } from "../state/store";
import { createTranslator, type Say, type Words } from "../state/translation";
import { type ConnectionIssue, RequestClient } from "../transport/client";
import type { Transport, Update } from "../transport/transport";
import type { WidgetRoot } from "../widget/root";

/** The search's variables at one step. `line` indexes the code, and `action` selects a sentence. */
type SearchStep = [
  line: number,
  action: string,
  current: Cell | null,
  examined: Cell | null,
  frontier: Cell[],
  visitedCount: number,
];

/** The explorer's view, as Python sends it. */
export type Search = {
  rows: string[];
  start: Cell | null;
  /** The lines of the search's code. Empty if the code is hidden. */
  code: string[];
  /** A sentence on the result of a student's own function. Null for the built-in search. */
  ending: string | null;
  /** All visited cells, in the order of their visits. */
  found: Cell[];
  steps: SearchStep[];
  /** The size of the start's group, for each colour that the start can count as. */
  sizes: Record<string, number>;
  minSize: number;
  /** Whether the runway came from a game or table, from which it can be fetched again. */
  hasSource: boolean;
};

/** The parts of the state that are traits. */
export type Settings = {
  step: number;
  order: string;
  color: string;
  diagonals: boolean;
  speed: number;
  language: string;
  tooltip: string | null;
  _error: string;
};

type ExplorerState = Settings & {
  view: Search;
  words: Words;
  /** The letter to paint, "." to erase, or "" to pick the start. */
  brush: string;
  playing: boolean;
  showsCode: boolean;
  connectionIssue: ConnectionIssue;
};

export const SEARCH_ORDERS = ["breadth", "depth", "recursive"];

const STEP_INTERVAL_MS = 600;
const EMPTY_STEP: SearchStep = [-1, "none", null, null, [], 0];

export class ExplorerController extends Store<ExplorerState> {
  private readonly animator: Animator;
  private readonly client: RequestClient;
  private readonly unsubscribe: () => void;

  constructor(
    readonly transport: Transport<Search, Settings>,
    readonly root: WidgetRoot,
  ) {
    const { view, words, settings } = transport.snapshot();
    const controls = { brush: "", playing: false, showsCode: true };
    super({ ...settings, ...controls, view, words, connectionIssue: null });
    this.animator = new Animator(root.element, () => this.state.speed);
    this.client = new RequestClient(transport, (issue) => this.update({ connectionIssue: issue }));
    this.unsubscribe = transport.subscribe((update) => this.handleUpdate(update));
  }

  get say(): Say {
    return createTranslator(this.state.words, this.state.language);
  }

  get lastStep(): number {
    return Math.max(this.state.view.steps.length - 1, 0);
  }

  get step(): number {
    return Math.min(this.state.step, this.lastStep);
  }

  /** The search's variables at the current step. */
  get variables() {
    const { steps, found } = this.state.view;
    const [line, action, current, examined, frontier, count] = steps[this.step] ?? EMPTY_STEP;
    return { line, action, current, examined, frontier, visited: found.slice(0, count) };
  }

  request(name: string, args?: object): void {
    this.client.request(name, args);
  }

  /** Changes settings in the state, and sends them to Python. */
  changeSettings(settings: Partial<Settings>): void {
    this.update(settings);
    this.transport.saveSettings(settings);
  }

  goToStep(step: number): void {
    this.animator.cancelAll();
    this.changeSettings({ step: clamp(step, 0, this.lastStep) });
  }

  async playOrPause(): Promise<void> {
    if (this.state.playing) return this.animator.cancelAll();
    this.update({ playing: true });
    if (this.step === this.lastStep) this.changeSettings({ step: 0 });
    while (this.step < this.lastStep && (await this.animator.wait(STEP_INTERVAL_MS))) {
      this.changeSettings({ step: this.step + 1 });
    }
    this.update({ playing: false });
  }

  /** Paints the cell, or makes it the start if no brush is selected. */
  pressCell(cell: Cell): void {
    const { brush } = this.state;
    this.request(brush ? "paint" : "start", { cell, marble: brush });
  }

  /** Returns whether `key` is one of the explorer's shortcuts. */
  handleKey(key: string): boolean {
    const { view, order, color, diagonals } = this.state;
    const next = (list: string[], item: string) => list[(list.indexOf(item) + 1) % list.length];
    const focusRunway = () => this.root.find('.cell[tabindex="0"]')?.focus();
    const shortcuts: Record<string, () => unknown> = {
      n: () => this.goToStep(this.step + 1),
      b: () => this.goToStep(this.step - 1),
      home: () => this.goToStep(0),
      end: () => this.goToStep(this.lastStep),
      p: () => this.playOrPause(),
      " ": () => this.playOrPause(),
      d: () => view.ending === null && this.changeSettings({ order: next(SEARCH_ORDERS, order) }),
      c: () => view.start && this.changeSettings({ color: next(Object.keys(view.sizes), color) }),
      x: () => this.changeSettings({ diagonals: !diagonals }),
      s: () => this.update({ brush: "" }),
    };
    const brush = brushForKey(key);
    if (brush) this.update({ brush });
    else if (key.startsWith("arrow") || key === "enter") focusRunway();
    else if (Object.hasOwn(shortcuts, key)) shortcuts[key]();
    else return false;
    return true;
  }

  close(): void {
    this.unsubscribe();
    this.animator.cancelAll();
    this.client.close();
  }

  private handleUpdate(update: Update<Search, Settings>): void {
    const { view, words, settings, reply, connectionChanged } = update;
    if (view) this.animator.cancelAll();
    this.update({ ...settings, ...(view && { view }), ...(words && { words }) });
    if (reply) this.client.handleReply(reply);
    if (connectionChanged) this.request("hello");
  }
}
