// The root element of a widget, which handles its theme, focus and keyboard events.

import { type ComponentChild, render } from "preact";
import { followHostTheme } from "./theme";

/** Receives `event.key` in lower case, and returns whether it has handled the key. */
type KeyHandler = (key: string, event: KeyboardEvent) => boolean;

const FORM_FIELDS = "input, select, textarea";

export class WidgetRoot {
  readonly element = document.createElement("div");
  private readonly stopFollowingTheme = followHostTheme(this.element);

  constructor(
    parent: HTMLElement,
    private onKey: KeyHandler,
  ) {
    const { element } = this;
    element.className = "plopp";
    element.tabIndex = 0;
    element.setAttribute("role", "group");
    element.onkeydown = (event) => this.handleKeyDown(event);
    element.onclick = (event) => {
      // Take the focus off a clicked button, so that Enter plays a move instead of clicking it.
      // `detail` is 0 if the click came from the keyboard.
      const keepsFocus = `form, label, [data-keeps-focus], ${FORM_FIELDS}`;
      if (event.detail && !(event.target as Element).closest(keepsFocus)) this.focus();
    };
    addEventListener("keydown", this.suppressJupyterShortcuts, true);
    parent.append(element);
  }

  /** Renders `content`. If that removes the focused element, the focus stays in the widget. */
  render(content: ComponentChild, language: string, label: string): void {
    const { element } = this;
    const hadFocus = element.matches(":focus-within");
    if (element.lang !== language) element.lang = language;
    element.setAttribute("aria-label", label);
    render(
      <div class="size-container">
        <div class="widget-body">{content}</div>
      </div>,
      element,
    );
    if (hadFocus && !element.matches(":focus-within")) this.focus();
  }

  find(selector: string): HTMLElement | null {
    return this.element.querySelector(selector);
  }

  focus(): void {
    (this.find("[data-autofocus]") ?? this.element).focus({ preventScroll: true });
  }

  remove(): void {
    render(null, this.element);
    removeEventListener("keydown", this.suppressJupyterShortcuts, true);
    this.stopFollowingTheme();
    this.element.remove();
  }

  private handleKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const target = event.target as Element;
    if (isHostKey(event)) return;
    event.stopPropagation();
    // People press Shift+Enter out of habit to run a cell, which must not play a move.
    if (key === "Enter" && event.shiftKey) return;
    // A form field gets all keys except Escape, but a slider or a checkbox has no use for characters.
    const isUnused = target.matches("[type=range], [type=checkbox]") && key.length === 1;
    if (key !== "Escape" && !isUnused && target.matches(FORM_FIELDS)) return;
    // Enter and Space press the focused button.
    if (target !== this.element && (key === "Enter" || key === " ")) return;
    if (this.onKey(key.toLowerCase(), event)) event.preventDefault();
  }

  /**
   * JupyterLab handles its shortcuts in the capture phase, before the widget sees the key, unless
   * the attribute `data-lm-suppress-shortcuts` is set. That would also disable Ctrl+S. So this
   * listener on the window, which runs earlier still, sets it only for the widget's keys.
   */
  private suppressJupyterShortcuts = (event: KeyboardEvent) => {
    const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    const inField = this.element.matches(":focus-within") && this.find(`:is(${FORM_FIELDS}):focus`);
    const suppress = inField ? !isSave : !isHostKey(event) || event.key === "Tab";
    this.element.toggleAttribute("data-lm-suppress-shortcuts", suppress);
  };
}

/** Whether the widget leaves this key to the browser or the notebook. */
const isHostKey = (event: KeyboardEvent) =>
  event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey;
