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
import type { View } from "./view";

/** The parts of the state that are traits. */
export type Settings = {
  step: number;
  order: string;
  compare: string | null;
  goal: Cell | null;
  color: string;
  diagonals: boolean;
  speed: number;
  language: string;
  tooltip: string | null;
  _error: string;
};

type ExplorerState = Settings & {
  view: View;
  words: Words;
  /** The tool that was last chosen, or "" if none was. */
  tool: string;
  playing: boolean;
  showsCode: boolean;
  connectionIssue: ConnectionIssue;
};

export const SEARCH_ORDERS = ["breadth", "depth", "recursive"];

// Playing shows a step every 600 ms, or faster if that is needed to end within 30 s. If the steps
// would come faster than every 150 ms, some are skipped, so that a slow device keeps up.
const STEP_INTERVAL_MS = 600;
const MAX_PLAYING_MS = 30_000;
const MIN_INTERVAL_MS = 150;

export class ExplorerController extends Store<ExplorerState> {
  private readonly animator: Animator;
  private readonly client: RequestClient;
  private readonly unsubscribe: () => void;

  constructor(
    readonly transport: Transport<View, Settings>,
    readonly root: WidgetRoot,
  ) {
    const { view, words, settings } = transport.snapshot();
    const controls = { tool: "", playing: false, showsCode: true };
    super({ ...settings, ...controls, view, words, connectionIssue: null });
    this.animator = new Animator(root.element, () => this.state.speed);
    this.client = new RequestClient(transport, (issue) => this.update({ connectionIssue: issue }));
    this.unsubscribe = transport.subscribe((update) => this.handleUpdate(update));
  }

  get say(): Say {
    return createTranslator(this.state.words, this.state.language);
  }

  get lastStep(): number {
    const { recording, searches } = this.state.view;
    return Math.max((recording ?? searches[0]).steps.length - 1, 0);
  }

  get step(): number {
    return Math.min(this.state.step, this.lastStep);
  }

  /** Whether cells show their arrow and their number of steps to the start. */
  get showsWays(): boolean {
    return Boolean(this.state.goal ?? this.state.compare);
  }

  /** What a press on a cell does: "goal", "start", a letter to paint, or "." to erase. */
  get tool(): string {
    const tool = this.state.tool || "goal";
    return tool === "goal" && !this.showsWays ? "start" : tool;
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
    const interval = Math.min(STEP_INTERVAL_MS, MAX_PLAYING_MS / this.lastStep);
    const stride = Math.ceil(MIN_INTERVAL_MS / interval);
    while (this.step < this.lastStep && (await this.animator.wait(interval * stride))) {
      this.changeSettings({ step: Math.min(this.step + stride, this.lastStep) });
    }
    this.update({ playing: false });
  }

  pressCell(cell: Cell): void {
    const { tool } = this;
    if (tool === "goal") this.changeSettings({ goal: cell });
    else this.request(tool === "start" ? "start" : "paint", { cell, marble: tool });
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
      d: () => !view.recording && this.changeSettings({ order: next(SEARCH_ORDERS, order) }),
      c: () => view.start && this.changeSettings({ color: next(Object.keys(view.sizes), color) }),
      x: () => this.changeSettings({ diagonals: !diagonals }),
      s: () => this.update({ tool: "start" }),
      g: () => this.showsWays && this.update({ tool: "goal" }),
    };
    const brush = brushForKey(key);
    if (brush) this.update({ tool: brush });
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

  private handleUpdate(update: Update<View, Settings>): void {
    const { view, words, settings, reply, connectionChanged } = update;
    if (view) this.animator.cancelAll();
    this.update({ ...settings, ...(view && { view }), ...(words && { words }) });
    if (reply) this.client.handleReply(reply);
    if (connectionChanged) this.request("hello");
  }
}
