// The state of one view of the explorer. Python sends the whole search, so stepping never waits.

import { box, type Child } from "../shared/dom";
import type { Cell } from "../shared/marbles";
import { Page } from "../shared/page";
import { grid, tools } from "./grid";
import { controls, header, status, variables } from "./search";

type Moment = [
  line: number,
  what: string,
  current: Cell | null,
  cell: Cell | null,
  frontier: Cell[],
  visited: number,
];

type View = {
  rows: string[];
  start: Cell | null;
  code: string[];
  /** In the order of their discovery. A moment says how many are visited so far. */
  found: Cell[];
  moments: Moment[];
  /** The size of the start's group, for each colour that it can be. */
  sizes: Record<string, number>;
  minSize: number;
  hasSource: boolean;
};

export class Explorer extends Page<View> {
  /** A marble to paint, "." to rub out, or "" to pick the start. */
  tool = "";
  cursor: Cell = this.view.start ?? [0, 0];
  playing = false;

  get last(): number {
    return Math.max(this.view.moments.length - 1, 0);
  }

  get step(): number {
    return Math.min(this.model.get("step"), this.last);
  }

  get now() {
    const none: Moment = [-1, "none", null, null, [], 0];
    const [line, what, current, cell, frontier, count] = this.view.moments[this.step] ?? none;
    return { line, what, current, cell, frontier, visited: this.view.found.slice(0, count) };
  }

  go(step: number): void {
    this.halt();
    this.set("step", Math.max(0, Math.min(step, this.last)));
  }

  async toggle(): Promise<void> {
    if (this.playing) return this.halt();
    this.playing = true;
    this.set("step", this.step < this.last ? this.step : 0);
    try {
      while (this.step < this.last) {
        await this.pause(600);
        this.set("step", this.step + 1);
      }
    } catch {
      // Halted by another input.
    }
    this.playing = false;
    this.paint();
  }

  choose(tool: string): void {
    this.tool = tool;
    this.paint();
  }

  apply(cell: Cell): void {
    this.cursor = cell;
    this.ask(this.tool ? "paint" : "start", { cell, marble: this.tool });
  }

  changed(): void {
    this.halt();
    this.move(0, 0);
  }

  private move(down: number, right: number): void {
    const { rows } = this.view;
    const within = (index: number, length: number) => Math.max(0, Math.min(index, length - 1));
    const [row, column] = this.cursor;
    this.cursor = [within(row + down, rows.length), within(column + right, rows[0].length)];
    this.paint();
    if (down || right) this.focus('.runway [tabindex="0"]');
  }

  pressed(key: string): boolean {
    const colors = Object.keys(this.view.sizes);
    const { model } = this;
    const keys: Record<string, () => unknown> = {
      n: () => this.go(this.step + 1),
      b: () => this.go(this.step - 1),
      home: () => this.go(0),
      end: () => this.go(this.last),
      p: () => this.toggle(),
      d: () => this.set("order", model.get("order") === "depth" ? "breadth" : "depth"),
      c: () =>
        colors.length > 1 &&
        this.set("color", colors[(colors.indexOf(model.get("color")) + 1) % 4]),
      s: () => this.choose(""),
      enter: () => this.apply(this.cursor),
      " ": () => this.toggle(),
      arrowup: () => this.move(-1, 0),
      arrowdown: () => this.move(1, 0),
      arrowleft: () => this.move(0, -1),
      arrowright: () => this.move(0, 1),
    };
    if (/^[0-5]$/.test(key)) this.choose(".BYRPW"[+key]);
    else if (keys[key]) keys[key]();
    else return false;
    return true;
  }

  draw(): Child[] {
    return [
      header(this),
      box(
        ".halves",
        box(".stack.painting", tools(this), grid(this), controls(this)),
        box(".stack", status(this), variables(this)),
      ),
      box("small", this.say("keys")),
    ];
  }
}
