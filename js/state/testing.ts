// Small views for the unit tests, written out by hand in the shape that Python sends.

import { range } from "./marbles";
import { Store } from "./store";
import { type Change, initial, type State } from "./table";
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

/** A card of marbles in a row, in its four rotations. */
function line(letters: string): string[][] {
  const back = [...letters].reverse();
  return [[letters], [...letters], [back.join("")], back];
}

export const frame = (more: Partial<Frame> = {}): Frame => ({
  turn: 1,
  current: 0,
  over: false,
  cards: [line("RRY"), line("BY"), null],
  board: range(3).map(() => [3, 4, 5, 6].map((value) => [value, "teal"])),
  seats: [seat()],
  soloDone: 0,
  wanted: null,
  ...more,
});

/** Each card flat, at every column. */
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
    awards: [0, 1, 2],
    puzzle: null,
    retry: null,
    frame: frame(),
    count: 0,
    steps: [],
    options,
    earlier: [],
    memo: null,
    ...more,
  }) as View;

export const state = (more: Partial<View> = {}) =>
  initial(view(more), {}, { speed: 1, selected_card: 0, rotation: 0 });

export function after(start: State, ...changes: (Change | Partial<State>)[]): State {
  const store = new Store(start);
  for (const change of changes) store.update(change);
  return store.state;
}
