// Pure functions that change the editor's draft of a position. Python validates it when it is used.

import { type Cell, COLORS, type Rows, range, widthOf, withCells } from "../state/marbles";
import type { Draft, DraftSeat, Kit } from "../state/view";

export const TIERS = ["teal", "orange"];

/** Sets one cell, and then lets all marbles fall, so that none floats above an empty cell. */
export function paintRunway(rows: Rows, cell: Cell, letter: string): string[] {
  const grid = withCells(rows, [[cell, letter]]);
  const columns = range(widthOf(rows)).map((column) =>
    grid
      .map((row) => row[column].replace(".", ""))
      .join("")
      .padStart(rows.length, "."),
  );
  return rows.map((_, row) => columns.map((column) => column[row]).join(""));
}

/** With one player, the editor does not ask who is to move, and keeps `current` for later. */
export const moverOf = (draft: Draft) => (draft.players > 1 ? draft.current : 0);

export const withSeat = (draft: Draft, player: number, fields: Partial<DraftSeat>): Draft => ({
  ...draft,
  seats: draft.seats.with(player, { ...draft.seats[player], ...fields }),
});

const emptyGrid = (rows: Rows) => rows.map((row) => ".".repeat(row.length));

const NO_TOKENS = COLORS.map(() => "");

/** The first turn with empty runways and cards, no scores, and nothing used. Who plays is kept. */
export const clearDraft = (draft: Draft, kit: Kit): Draft => ({
  ...draft,
  seats: draft.seats.map((seat, player) => ({
    ...seat,
    rows: player < draft.players ? emptyGrid(seat.rows) : kit.freshRows,
    tokens: NO_TOKENS,
    points: "",
    stars: "",
  })),
  cards: draft.cards.map(emptyGrid),
  current: 0,
  turn: 1,
  soloDone: 0,
  playedCards: [],
  spentTokens: NO_TOKENS,
  gonePoints: draft.gonePoints.map(() => []),
});

/** The options of a `Select` for the numbers from `low` to `high`. */
export const numberOptions = (low: number, high: number, text = (n: number) => `${n}`) =>
  range(high - low + 1).map((index) => [`${low + index}`, text(low + index)] as const);

/** Returns a copy of `list` in which `item` has swapped places with the one at `index`. */
export const swapInto = <Item>(list: Item[], index: number, item: Item) =>
  list.with(list.indexOf(item), list[index]).with(index, item);

/** Returns a copy of `list` with `item` removed if it is there, and otherwise added. */
export const toggleItem = <Item>(list: Item[], item: Item) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
