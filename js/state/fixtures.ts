// Builds small views and states for the unit tests, in the shape that Python sends.

import { range } from "./marbles";
import { type Change, initialState, type TableState } from "./state";
import { Store } from "./store";
import type { Frame, Option, Player, Seat, Step, View } from "./view";

export const PERSON: Player = { name: null, label: null, bot: false };
export const BOT: Player = { name: null, label: "greedy", bot: true };

export const seat = (rows = "...../..W..", more: Partial<Seat> = {}): Seat => ({
  rows: rows.split("/"),
  tokens: [],
  stars: 0,
  parts: [0, 0, 0],
  score: 0,
  ...more,
});

/** The four rotations of a card whose marbles lie in one row. */
function rowCard(letters: string): string[][] {
  const reversed = [...letters].reverse();
  return [[letters], [...letters], [reversed.join("")], reversed];
}

export const frame = (more: Partial<Frame> = {}): Frame => ({
  turn: 1,
  current: 0,
  over: false,
  cards: [rowCard("RRY"), rowCard("BY"), null],
  board: range(3).map(() => [3, 4, 5, 6].map((value) => [value, "teal"])),
  seats: [seat()],
  soloDone: 0,
  wanted: null,
  ...more,
});

/** The moves that drop either card unrotated, in every column where it fits. */
const options: Option[] = [3, 2].flatMap((width, card) =>
  range(6 - width).map((column) => ({
    move: { move: "drop", card, rotation: 0, column },
    columns: range(width).map((offset) => column + offset),
    events: [],
    points: 0,
  })),
);

export const step = (more: Partial<Step> = {}): Step => ({
  ...options[0],
  number: 0,
  before: frame(),
  scores: [],
  ...more,
});

export const view = (more: Partial<View> = {}) =>
  ({
    revision: 1,
    epoch: 1,
    id: "first",
    language: "en",
    seats: [PERSON],
    levels: ["expert at 0 percent skill", "expert at 50 percent skill", "expert at effort 0"],
    awards: [0, 1, 2],
    puzzle: null,
    retry: null,
    analysis: false,
    frame: frame(),
    botResults: [],
    count: 0,
    steps: [],
    options,
    earlier: [],
    memo: null,
    ...more,
  }) as View;

export const state = (more: Partial<View> = {}) =>
  initialState(view(more), {}, { speed: 1, selected_card: 0, rotation: 0 });

/** The state that results from applying `changes` to `start`, in order. */
export function after(start: TableState, ...changes: (Change | Partial<TableState>)[]): TableState {
  const store = new Store(start);
  for (const change of changes) store.update(change);
  return store.state;
}
