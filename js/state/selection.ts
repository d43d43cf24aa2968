// The selection is the card or token that the player is about to drop. This file changes it, places
// it above the runway, and looks up the matching move among the legal ones that Python has sent.

import { COLORS, clamp, letterOf, type Rows, range, widthOf } from "./marbles";
import { type Change, canPlay, type TableState } from "./state";
import { completeStep } from "./tutorial";
import type { Color, Frame, Move, Option } from "./view";

/** The selection as a move without a column, or null if the player cannot drop anything now. */
export function selectedMove(state: TableState): Move | null {
  const { cards, wanted } = state.view.frame;
  if (!canPlay(state) || wanted) return null;
  if (state.selectedToken) return { move: "redeem", color: state.selectedToken };
  const card = cards[state.selected_card] ? state.selected_card : cards.findIndex(Boolean);
  return { move: "drop", card, rotation: state.rotation };
}

/** The marbles that a move drops: a rotated card, or a token's single marble. */
export function patternOf(frame: Frame, move: Move | null | undefined): Rows | undefined {
  if (move?.move === "redeem") return [letterOf(move.color ?? "")];
  if (move?.move === "drop") return frame.cards[move.card ?? 0]?.[(move.rotation ?? 0) / 90];
}

export const selectedPattern = (state: TableState) =>
  patternOf(state.view.frame, selectedMove(state));

export const runwayWidth = (state: TableState) => widthOf(state.view.frame.seats[0].rows);

const selectionWidth = (state: TableState) => widthOf(selectedPattern(state) ?? ["."]);

/** The index of the middle column, or of the left one of the two middle columns. */
const middleOf = (width: number) => Math.floor((width - 1) / 2);

/** Whether `move` has all of these fields. They are compared as text, since a cell is an array. */
const matches = (move: Move, fields: Partial<Move>) =>
  Object.entries(fields).every(([name, value]) => `${move[name as keyof Move]}` === `${value}`);

/** The left column of the suggested move, if its card and rotation, or its token, is selected. */
function suggestedLeft(state: TableState): number | undefined {
  const selected = selectedMove(state);
  const move = state.suggestion?.move;
  return selected && move && matches(move, selected) ? move.column : undefined;
}

/**
 * The left column of the selection when the player points at `column`, which it always covers.
 * Normally the selection is centred on `column`. If it is that of the suggested move, it stays as
 * near to that move as it can, so that a click on any of the move's columns plays it.
 */
export function leftColumnAt(state: TableState, column: number): number {
  const width = selectionWidth(state);
  const preferred = suggestedLeft(state) ?? column - middleOf(width);
  return clamp(clamp(preferred, column - width + 1, column), 0, runwayWidth(state) - width);
}

/** The left column of the selection. Until the player aims, it is at the suggestion or centred. */
export function leftColumn(state: TableState): number {
  if (state.aimedColumn !== null) return leftColumnAt(state, state.aimedColumn);
  return suggestedLeft(state) ?? leftColumnAt(state, Math.floor(runwayWidth(state) / 2));
}

function optionWithLeft(state: TableState, column: number): Option | undefined {
  const selected = selectedMove(state);
  if (!selected) return undefined;
  return state.view.options.find(({ move }) => matches(move, { ...selected, column }));
}

/** The move that a click on `column` plays, or undefined if the selection does not fit there. */
export const optionAt = (state: TableState, column: number) =>
  optionWithLeft(state, leftColumnAt(state, column));

export const isAiming = (state: TableState) =>
  state.aimedColumn !== null || suggestedLeft(state) !== undefined;

/** The move that Enter plays. */
export function selectedOption(state: TableState): Option | undefined {
  if (!canPlay(state)) return undefined;
  if (state.view.frame.wanted) return state.view.options[state.choiceIndex];
  return optionWithLeft(state, leftColumn(state));
}

export const previewedOption = (state: TableState) =>
  state.view.frame.wanted || isAiming(state) ? selectedOption(state) : undefined;

export const selectCard =
  (slot: number): Change =>
  ({ view, tutorialStep }) =>
    view.frame.cards[slot]
      ? {
          selected_card: slot,
          selectedToken: null,
          tutorialStep: completeStep(tutorialStep, "pick"),
        }
      : {};

export const rotateTo =
  (rotation: number): Change =>
  ({ tutorialStep }) => ({
    rotation: rotation % 360,
    selectedToken: null,
    tutorialStep: completeStep(tutorialStep, "turn"),
  });

/** Rotates the card. That deselects a token, so it does nothing while a token is being dragged. */
export const rotateBy =
  (degrees: number): Change =>
  (state) =>
    state.selectedToken && state.pointer === "drag"
      ? {}
      : rotateTo(state.rotation + degrees)(state);

/** Selects the player's next colour of token. After the last colour, selects the card again. */
export const selectNextToken: Change = ({ view: { frame }, selectedToken }) => {
  const colors = COLORS.filter((color) => frame.seats[frame.current].tokens.includes(color));
  return { selectedToken: colors[colors.indexOf(selectedToken as Color) + 1] ?? null };
};

/** For the arrow keys: moves the selection sideways, or highlights another set or point card. */
export const moveSelection =
  (offset: number): Change =>
  (state) => {
    const { options, frame } = state.view;
    if (!canPlay(state)) return {};
    if (frame.wanted) {
      return { choiceIndex: (state.choiceIndex + offset + options.length) % options.length };
    }
    const width = selectionWidth(state);
    const left = clamp(leftColumn(state) + offset, 0, runwayWidth(state) - width);
    const candidates = [left + middleOf(width), ...range(runwayWidth(state))];
    const aimedColumn = candidates.find((column) => leftColumnAt(state, column) === left) ?? null;
    return { aimedColumn, pointer: "mouse" };
  };

/** Selects the card or token of a move, and its rotation if the move has one. */
export const selectMove =
  ({ move, card, rotation, color }: Partial<Move>): Change =>
  (state) => ({
    selected_card: card ?? state.selected_card,
    rotation: rotation ?? state.rotation,
    selectedToken: move === "redeem" ? (color ?? null) : null,
  });

/** Selects a legal move and marks it on the runway, where a click or Enter then plays it. */
export const suggestMove =
  (move: Move): Change =>
  (state) => {
    const choiceIndex = state.view.options.findIndex((option) => matches(option.move, move));
    if (choiceIndex < 0) return {};
    const suggestion = state.view.options[choiceIndex];
    return { ...selectMove(move)(state), suggestion, choiceIndex, aimedColumn: null };
  };
