// Runways and cards as grids of letters. A grid is a list of rows from the top, such as
// ["B.", "BY"], in which "." is an empty cell.

export type Cell = readonly [row: number, column: number];
export type Rows = readonly string[];
/** A marble on a runway. Its `id` stays the same while it falls. */
export type PlacedMarble = { id: number; letter: string; row: number; column: number };

/** The colours, in the order of the point board's rows. */
export const COLORS = ["blue", "yellow", "red", "purple"] as const;

export const letterOf = (color: string) => color[0].toUpperCase();

export const range = (length: number) => [...Array(length).keys()];

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(value, high));

export const widthOf = (rows: Rows) => rows[0].length;

export const includesCell = (cells: readonly Cell[], [row, column]: Cell) =>
  cells.some((cell) => cell[0] === row && cell[1] === column);

/** Returns a copy of `rows` with the given letter in each of the given cells. */
export function withCells(rows: Rows, cells: readonly (readonly [Cell, string])[]): string[] {
  const grid = rows.map((row) => [...row]);
  for (const [[row, column], letter] of cells) grid[row][column] = letter;
  return grid.map((row) => row.join(""));
}

/**
 * Lists the marbles in `rows`, column by column from the bottom, and gives each the id that it had
 * in `previous`. Marbles only fall and never pass each other, so a marble is matched to the lowest
 * unmatched one of its colour that was in its cell or above it. A marble without a match is new.
 */
export function trackMarbles(previous: readonly PlacedMarble[], rows: Rows): PlacedMarble[] {
  let lastId = Math.max(0, ...previous.map((marble) => marble.id));
  const marbles: PlacedMarble[] = [];
  for (const column of range(widthOf(rows))) {
    let candidates = previous.filter((marble) => marble.column === column);
    for (const row of range(rows.length).reverse()) {
      const letter = rows[row][column];
      if (letter === ".") continue;
      const index = candidates.findIndex((marble) => marble.letter === letter && marble.row <= row);
      marbles.push({ id: candidates[index]?.id ?? ++lastId, letter, row, column });
      candidates = candidates.slice(index + 1);
    }
  }
  return marbles;
}
