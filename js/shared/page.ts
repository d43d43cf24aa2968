// One view of a widget: its root, its line to Python, its words and its theme.

import type { AnyModel } from "@anywidget/types";
import palette from "../../plopp_widget/pictures/palette.json";
import { type Child, h, patch } from "./dom";

const DARK = '[data-jp-theme-light="false"], [data-theme="dark"], .dark, .theme-dark, .vscode-dark';

type Signal = { connect(slot: () => void): void; disconnect(slot: () => void): void };

export abstract class Page<View> {
  root = document.createElement("div");
  id = Math.random().toString(36).slice(2);
  view: View;
  /** How many requests Python has not answered yet. */
  waiting = 0;
  silent = false;
  private timer = 0;
  private undo: (() => void)[] = [];
  private calm = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(public model: AnyModel) {
    this.view = JSON.parse(model.get("_view"));
  }

  abstract draw(): Child[];
  /** Called when `view` has been replaced. */
  abstract changed(old: View): void;
  /** Returns whether the key was one of its own. */
  abstract pressed(key: string, event: KeyboardEvent): boolean;
  replied(_reply: { revision?: number; json?: string }): void {}

  /** Returns the clean-up. */
  mount(el: HTMLElement, traits: string[]): () => void {
    const { root, model } = this;
    root.className = "plopp";
    root.tabIndex = 0;
    root.role = "group";
    root.dataset.lmSuppressShortcuts = "true";
    root.onkeydown = (event) => this.keyDown(event);
    root.onclick = (event) => {
      // After a click the keys work at once, and Enter does not press that button again.
      if (event.detail && !(event.target as Element).closest("form, label, input, textarea")) {
        this.focus();
      }
    };
    el.append(root);
    for (const trait of ["_words", "_error", "speed", ...traits]) {
      this.listen(`change:${trait}`, () => this.paint());
    }
    this.listen("change:_view", () => {
      const old = this.view;
      this.heard();
      this.view = JSON.parse(model.get("_view"));
      this.changed(old);
    });
    this.listen("msg:custom", (reply) => {
      if (reply.to !== this.id) return;
      this.waiting = Math.max(this.waiting - 1, 0);
      this.heard();
      this.replied(reply);
      this.paint();
    });
    // A restart or a shutdown sends no message, so these are the cues to ask again.
    const greet = () => this.ask("hello");
    const gone: Signal | undefined = Object(model.widget_manager).kernel?.disposed;
    this.listen("comm_live_update", greet);
    gone?.connect(greet);
    const themes = new MutationObserver(() => this.dress());
    for (const host of [document.body, document.documentElement]) {
      themes.observe(host, { attributes: true });
    }
    this.dress();
    greet();
    this.changed(this.view);
    return () => {
      this.ask("bye");
      for (const undo of this.undo) undo();
      gone?.disconnect(greet);
      themes.disconnect();
      clearTimeout(this.timer);
      this.halt();
      root.remove();
    };
  }

  // biome-ignore lint/suspicious/noExplicitAny: the host types its events as any
  private listen(name: string, handler: (...details: any[]) => void): void {
    this.model.on(name, handler);
    this.undo.push(() => this.model.off(name, handler));
  }

  private keyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey } = event;
    const target = event.target as Element;
    if (key === "Tab" || ctrlKey || metaKey || altKey) return;
    event.stopPropagation();
    if (key === "Enter" && event.shiftKey) return; // meant for the cell, out of habit
    const spare = target.matches("[type=range]") && key.length === 1; // a slider takes no letters
    if (key !== "Escape" && !spare && target.matches("input, select, textarea")) return;
    if (target !== this.root && (key === "Enter" || key === " ")) return;
    if (this.pressed(key.toLowerCase(), event)) event.preventDefault();
  }

  private dress(): void {
    const dark = document.body.closest(DARK);
    const colors = { ...palette[dark ? "night" : "page"], ...palette.tiers, ...palette.runway };
    const set = (name: string, value: string) => this.root.style.setProperty(`--${name}`, value);
    for (const [name, value] of Object.entries(colors)) set(name, value);
    for (const [letter, { light, fill, dark, ink, symbol }] of Object.entries(palette.marbles)) {
      const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 40 40"><ellipse cx="-8" cy="-12" rx="5" ry="2.6" transform="rotate(-32 -8 -12)" fill="#fff" opacity=".5"/><path d="${symbol}" fill="${ink}" transform="scale(.9)"/></svg>`;
      const ball = `radial-gradient(circle at 35% 28%, ${light}, ${fill} 55%, ${dark})`;
      set(letter, `url("data:image/svg+xml,${encodeURIComponent(picture)}"), ${ball}`);
    }
    this.root.style.colorScheme = dark ? "dark" : "light";
  }

  private heard(): void {
    this.silent = false;
    clearTimeout(this.timer);
    this.timer = 0;
  }

  /** With no word from Python after `patience` milliseconds, the view says so. */
  ask(request: string, details: object = {}, patience = 3000): void {
    this.waiting++;
    this.timer ||= setTimeout(() => {
      this.silent = true;
      this.paint();
    }, patience);
    try {
      this.model.send({ do: request, from: this.id, ...details });
    } catch {
      // With no kernel some hosts throw and some say nothing. The timer reports both.
    }
  }

  set(trait: string, value: unknown): void {
    this.model.set(trait, value);
    try {
      this.model.save_changes();
    } catch {
      // As in `ask`.
    }
    this.paint();
  }

  /** A text from the catalogue. One with a "|" has a form for n = 1 and one for the rest. */
  say = (key: string, values: Record<string, unknown> = {}): string => {
    const forms: string[] = (this.model.get("_words")[key] ?? key).split("|");
    const form = forms[values.n === 1 ? 0 : forms.length - 1];
    return form.replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
  };

  get language(): string {
    return this.model.get("language");
  }

  /** 0 for no motion. */
  get speed(): number {
    return this.calm.matches ? 0 : this.model.get("speed");
  }

  find = (selector: string) => this.root.querySelector<HTMLElement>(selector);

  focus(selector = "[autofocus]"): void {
    (this.find(selector) ?? this.root).focus({ preventScroll: true });
  }

  paint(): void {
    const { root } = this;
    const focused = root.matches(":focus-within");
    const error = this.model.get("_error");
    const problem = this.silent ? this.say("silent") : error && this.say("refused", { error });
    root.lang = this.language;
    root.ariaLabel = this.say("title");
    patch(root, [...this.draw(), h(".problem", { role: "alert" }, problem)]);
    if (focused && !root.matches(":focus-within")) this.focus();
  }

  private moving = new Set<Animation>();

  /** Rejects if `halt` comes first. With no keyframes it is a pause that needs no timer. */
  async animate(node: Element | null, keyframes: Keyframe[], time: number): Promise<void> {
    const duration = time / (this.model.get("speed") || 1);
    const animation = (node ?? this.root).animate(node && keyframes, { duration });
    this.moving.add(animation);
    await animation.finished.finally(() => this.moving.delete(animation));
  }

  pause = (time: number) => this.animate(null, [], time);

  halt(): void {
    for (const animation of this.moving) animation.cancel();
  }
}
