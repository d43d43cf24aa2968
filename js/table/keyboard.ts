// The table's keyboard shortcuts.

import {
  moveSelection,
  rotateBy,
  selectCard,
  selectedOption,
  selectNextToken,
} from "../state/selection";
import {
  type Change,
  canPlay,
  isBrowsingMoves,
  onlyBots,
  setCursor,
  setSlideIndex,
  tipOption,
} from "../state/state";
import type { TableController } from "./controller";

type Shortcuts = Record<string, () => unknown>;

/** Returns whether `key` is a shortcut in the table's current state. */
export function handleKey(table: TableController, key: string, event: KeyboardEvent): boolean {
  if (key === "?") table.togglePanel("help");
  else if (key === "escape") handleEscape(table);
  else {
    const shortcuts = activeShortcuts(table, event);
    if (!Object.hasOwn(shortcuts, key)) return false;
    shortcuts[key]();
    table.root.element.focus({ preventScroll: true });
  }
  return true;
}

function activeShortcuts(table: TableController, event: KeyboardEvent): Shortcuts {
  const { state } = table;
  const apply = (change: Change) => () => table.applyInput(change);
  if (isBrowsingMoves(state)) {
    return {
      arrowleft: apply(setCursor(state.cursor - 1)),
      arrowright: apply(setCursor(state.cursor + 1)),
      home: apply(setCursor(0)),
      end: apply(setCursor(Infinity)),
    };
  }
  if (state.panel) return {};
  if (state.slideIndex) {
    return {
      arrowleft: apply(setSlideIndex(state.slideIndex - 1)),
      arrowright: apply(setSlideIndex(state.slideIndex + 1)),
      enter: apply(setSlideIndex(0)),
    };
  }
  const { wanted } = state.view.frame;
  const confirm = () => event.repeat || handleEnter(table);
  return {
    1: apply(selectCard(0)),
    2: apply(selectCard(1)),
    3: apply(selectCard(2)),
    4: apply(selectCard(3)),
    5: apply(selectCard(4)),
    r: apply(rotateBy(event.shiftKey ? 270 : 90)),
    arrowup: apply(wanted ? moveSelection(-1) : rotateBy(270)),
    arrowdown: apply(wanted ? moveSelection(1) : rotateBy(90)),
    arrowleft: apply(moveSelection(-1)),
    arrowright: apply(moveSelection(1)),
    enter: confirm,
    " ": confirm,
    t: apply(selectNextToken),
    u: () => table.undoOrRedo("undo"),
    y: () => table.undoOrRedo("redo"),
    h: () => table.requestHint(),
  };
}

function handleEscape(table: TableController): void {
  if (table.state.panel) table.openPanel(null);
  else if (table.state.slideIndex) table.applyInput(setSlideIndex(0));
  else table.applyInput({ selectedToken: null, hintRequests: 0, suggestion: null });
}

function handleEnter(table: TableController): void {
  const { state, view } = table;
  if (onlyBots(view)) table.request("pause", { paused: !view.paused });
  else if (state.animation || !state.acceptsMoves) table.playback.skip();
  else if (view.puzzle && view.frame.over)
    table.command(view.puzzle.solved || !view.allowUndo ? "puzzle" : "restart");
  else if (canPlay(state)) {
    const option = (!state.selectedToken && tipOption(view)) || selectedOption(state);
    if (option) table.play(option);
    // Aim at the current column, so that the preview says that the selection does not fit.
    else table.update(moveSelection(0));
  }
}
