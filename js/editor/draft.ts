// Pure changes to the position that is being painted. Python judges it once it is used.

import { type Cell, painted, type Rows, range, widthOf } from "../state/marbles";
import type { Draft, DraftSeat, Kit } from "../state/view";

/** A marble painted on a gap falls, and so do those above one that is rubbed out. */
export function paintedOnRunway(rows: Rows, cell: Cell, letter: string): string[] {
  const grid = painted(rows, [[cell, letter]]);
  const columns = range(widthOf(rows)).map((column) =>
    grid
      .map((row) => row[column].replace(".", ""))
      .join("")
      .padStart(rows.length, "."),
  );
  return rows.map((_, row) => columns.map((column) => column[row]).join(""));
}

const freshSeat = (kit: Kit): DraftSeat => ({
  rows: kit.freshRows,
  tokens: [0, 0, 0, 0],
  points: 0,
  stars: 0,
});

export function withPlayers(draft: Draft, kit: Kit, players: number): Draft {
  const turns = kit.turns[players - 1];
  return {
    ...draft,
    seats: range(players).map((seat) => draft.seats[seat] ?? freshSeat(kit)),
    current: Math.min(draft.current, players - 1),
    turn: Math.min(draft.turn, turns),
    turns,
  };
}

const wiped = (rows: Rows) => rows.map((row) => ".".repeat(row.length));

/** With no marble, token or point anywhere, and nothing gone. */
export const emptied = (draft: Draft, kit: Kit): Draft => ({
  ...draft,
  seats: draft.seats.map(() => ({ ...freshSeat(kit), rows: wiped(kit.freshRows) })),
  cards: draft.cards.map(wiped),
  playedCards: [],
  spentTokens: [0, 0, 0, 0],
});

/** The list with `item` at `index`, and what stood there where the item was. */
export const swappedIn = <Item>(list: Item[], index: number, item: Item) =>
  list.with(list.indexOf(item), list[index]).with(index, item);

export const toggled = <Item>(list: Item[], item: Item) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
