// Pure functions that change the editor's draft of a position. Python validates it when it is used.

import { type Cell, type Rows, range, widthOf, withCells } from "../state/marbles";
import type { Draft, DraftSeat, Kit } from "../state/view";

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

const newSeat = (kit: Kit): DraftSeat => ({
  rows: kit.freshRows,
  tokens: [0, 0, 0, 0],
  points: 0,
  stars: 0,
});

export function withPlayerCount(draft: Draft, kit: Kit, players: number): Draft {
  const turns = kit.turns[players - 1];
  return {
    ...draft,
    seats: range(players).map((seat) => draft.seats[seat] ?? newSeat(kit)),
    current: Math.min(draft.current, players - 1),
    turn: Math.min(draft.turn, turns),
    turns,
  };
}

const emptyGrid = (rows: Rows) => rows.map((row) => ".".repeat(row.length));

/** Clears the runways, cards, tokens and scores, and marks no card or token as used. */
export const clearDraft = (draft: Draft, kit: Kit): Draft => ({
  ...draft,
  seats: draft.seats.map(() => ({ ...newSeat(kit), rows: emptyGrid(kit.freshRows) })),
  cards: draft.cards.map(emptyGrid),
  playedCards: [],
  spentTokens: [0, 0, 0, 0],
});

/** Returns a copy of `list` in which `item` has swapped places with the one at `index`. */
export const swapInto = <Item>(list: Item[], index: number, item: Item) =>
  list.with(list.indexOf(item), list[index]).with(index, item);

/** Returns a copy of `list` with `item` removed if it is there, and otherwise added. */
export const toggleItem = <Item>(list: Item[], item: Item) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
