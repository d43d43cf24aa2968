// The element that holds one view of a widget: its theme, its focus and its keys.

import { type ComponentChild, render } from "preact";
import { followTheme } from "./theme";

/** Gets the key in small letters, and returns whether it was one of its own. */
export type KeyHandler = (key: string, event: KeyboardEvent) => boolean;

const FIELDS = "input, select, textarea";

export class Root {
  readonly element = document.createElement("div");
  #stopTheme = followTheme(this.element);

  constructor(parent: HTMLElement, onKey: KeyHandler) {
    const { element } = this;
    element.className = "plopp";
    element.tabIndex = 0;
    element.setAttribute("role", "group");
    element.onkeydown = (event) => this.#keyDown(event, onKey);
    element.onclick = (event) => {
      // After a click the keys work at once, and Enter does not press that button again.
      const target = event.target as Element;
      if (event.detail && !target.closest(`form, label, [data-keeps-focus], ${FIELDS}`))
        this.focus();
    };
    addEventListener("keydown", this.#guard, true);
    parent.append(element);
  }

  /** The focus stays inside, also if the element that had it has gone. */
  draw(content: ComponentChild, language: string, label: string): void {
    const { element } = this;
    const focused = element.matches(":focus-within");
    if (element.lang !== language) element.lang = language;
    element.setAttribute("aria-label", label);
    render(
      <div class="outside">
        <div class="inside">{content}</div>
      </div>,
      element,
    );
    if (focused && !element.matches(":focus-within")) this.focus();
  }

  find = (selector: string) => this.element.querySelector<HTMLElement>(selector);

  focus(): void {
    (this.find("[data-autofocus]") ?? this.element).focus({ preventScroll: true });
  }

  remove(): void {
    render(null, this.element);
    removeEventListener("keydown", this.#guard, true);
    this.#stopTheme();
    this.element.remove();
  }

  #keyDown(event: KeyboardEvent, onKey: KeyHandler): void {
    const { key } = event;
    const target = event.target as Element;
    if (isForHost(event)) return;
    event.stopPropagation();
    if (key === "Enter" && event.shiftKey) return; // meant for the cell, out of habit
    const spare = target.matches("[type=range]") && key.length === 1; // a slider takes no letters
    if (key !== "Escape" && !spare && target.matches(FIELDS)) return;
    if (target !== this.element && (key === "Enter" || key === " ")) return;
    if (onKey(key.toLowerCase(), event)) event.preventDefault();
  }

  /**
   * JupyterLab reads keys on their way down, unless an attribute tells it not to. The window hears
   * each key sooner still, so the attribute is set for our keys alone, and Ctrl+S goes on saving.
   */
  #guard = (event: KeyboardEvent) => {
    const saves = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    const editing = this.element.matches(":focus-within") && this.find(`:is(${FIELDS}):focus`);
    const ours = editing ? !saves : !isForHost(event) || event.key === "Tab";
    this.element.toggleAttribute("data-lm-suppress-shortcuts", ours);
  };
}

const isForHost = (event: KeyboardEvent) =>
  event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey;
