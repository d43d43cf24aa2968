// The card or token in hand, and where it is aimed. Python's options say what fits.

import { COLORS, letterOf, type Rows, range, widthOf } from "./marbles";
import { type Change, playable, type State } from "./table";
import { passed } from "./tour";
import type { Color, Frame, Move, Option } from "./view";

/** As a move that lacks its column. */
export function heldOf(state: State): Move | null {
  const { cards, wanted } = state.view.frame;
  if (!playable(state) || wanted) return null;
  if (state.token) return { move: "redeem", color: state.token };
  const card = cards[state.selected_card] ? state.selected_card : cards.findIndex(Boolean);
  return { move: "drop", card, rotation: state.rotation };
}

/** The marbles that a move drops, as they hang above the runway. */
export function shapeOf(frame: Frame, move: Move | null | undefined): Rows | undefined {
  if (move?.move === "redeem") return [letterOf(move.color ?? "")];
  if (move?.move === "drop") return frame.cards[move.card ?? 0]?.[(move.rotation ?? 0) / 90];
}

const agrees = (move: Move, part: Partial<Move>) =>
  Object.entries(part).every(([name, value]) => `${move[name as keyof Move]}` === `${value}`);

const runwayWidth = (state: State) => widthOf(state.view.frame.seats[0].rows);

const heldWidth = (state: State) => widthOf(shapeOf(state.view.frame, heldOf(state)) ?? ["."]);

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

/** The marked move's left column, while its card or token is in hand. */
function markedLeft(state: State): number | undefined {
  const held = heldOf(state);
  const move = state.marked?.move;
  return held && move && agrees(move, held) ? move.column : undefined;
}

/**
 * The left column of the marbles in hand when they are held over `column`, which they always cover.
 * They hang by their middle, but every column of a marked move means that move.
 */
export function leftFor(state: State, column: number): number {
  const width = heldWidth(state);
  const wanted = markedLeft(state) ?? column - ((width - 1) >> 1);
  return clamp(clamp(wanted, column - width + 1, column), 0, runwayWidth(state) - width);
}

/** Where the marbles in hand hang, also while nothing is aimed at. */
export const leftOf = (state: State) =>
  (state.column === null ? markedLeft(state) : undefined) ??
  leftFor(state, state.column ?? runwayWidth(state) >> 1);

function optionFrom(state: State, left: number): Option | undefined {
  const held = heldOf(state);
  if (held) return state.view.options.find(({ move }) => agrees(move, { ...held, column: left }));
}

/** Undefined if the marbles in hand do not fit there. */
export const optionAt = (state: State, column: number) => optionFrom(state, leftFor(state, column));

export const isAiming = (state: State) => state.column !== null || markedLeft(state) !== undefined;

/** The move that Enter would make. */
export function optionInHand(state: State): Option | undefined {
  if (!playable(state)) return undefined;
  if (state.view.frame.wanted) return state.view.options[state.choice];
  return optionFrom(state, leftOf(state));
}

/** The move that is previewed. */
export const aimOf = (state: State) =>
  state.view.frame.wanted || isAiming(state) ? optionInHand(state) : undefined;

export const picked =
  (card: number): Change =>
  (state) =>
    state.view.frame.cards[card]
      ? { selected_card: card, token: null, lesson: passed(state.lesson, "pick") }
      : {};

export const turnedTo =
  (rotation: number): Change =>
  (state) => ({ rotation: rotation % 360, token: null, lesson: passed(state.lesson, "turn") });

/** A token that is being dragged stays in hand. */
export const turnedBy =
  (degrees: number): Change =>
  (state) =>
    state.token && state.pointer === "drag" ? {} : turnedTo(state.rotation + degrees)(state);

/** Each colour that the mover holds in turn, and then the card again. */
export const nextToken: Change = ({ view: { frame }, token }) => {
  const held = COLORS.filter((color) => frame.seats[frame.current].tokens.includes(color));
  return { token: held[held.indexOf(token as Color) + 1] ?? null };
};

/** By the arrow keys: the marbles in hand, or the choice among sets or point cards. */
export const shifted =
  (by: number): Change =>
  (state) => {
    const { options, frame } = state.view;
    if (!playable(state)) return {};
    if (frame.wanted) return { choice: (state.choice + by + options.length) % options.length };
    const width = heldWidth(state);
    const left = clamp(leftOf(state) + by, 0, runwayWidth(state) - width);
    const columns = [left + ((width - 1) >> 1), ...range(runwayWidth(state))];
    const column = columns.find((each) => leftFor(state, each) === left) ?? null;
    return { column, pointer: "mouse" };
  };

/** Takes up the card or token of a move, and turns it if the move says how. */
export const inHand =
  ({ move, card, rotation, color }: Partial<Move>): Change =>
  (state) => ({
    selected_card: card ?? state.selected_card,
    rotation: rotation ?? state.rotation,
    token: move === "redeem" ? (color ?? null) : null,
  });

/** Takes up a legal move, and marks its place on the runway. */
export const suggested =
  (move: Move): Change =>
  (state) => {
    const choice = state.view.options.findIndex((option) => agrees(option.move, move));
    if (choice < 0) return {};
    return { ...inHand(move)(state), marked: state.view.options[choice], choice, column: null };
  };
