// Runways and cards are rows of text from the top, such as ["B.", "BY"].

export type Cell = readonly [row: number, column: number];
export type Rows = readonly string[];
/** A marble on a runway. Its `id` stays the same while it falls. */
export type Marble = { id: number; letter: string; row: number; column: number };

/** In the order of the point board's rows. */
export const COLORS = ["blue", "yellow", "red", "purple"] as const;

export const letterOf = (color: string) => color[0].toUpperCase();

export const range = (length: number) => [...Array(length).keys()];

export const widthOf = (rows: Rows) => rows[0].length;

export const holds = (cells: readonly Cell[], row: number, column: number) =>
  cells.some((cell) => cell[0] === row && cell[1] === column);

export function painted(rows: Rows, marbles: readonly (readonly [Cell, string])[]): string[] {
  const grid = rows.map((row) => [...row]);
  for (const [[row, column], letter] of marbles) grid[row][column] = letter;
  return grid.map((row) => row.join(""));
}

/**
 * The marbles of `rows`, column by column from the bottom. Marbles only fall and never pass each
 * other, so each is the lowest earlier one of its colour that lay at or above its place.
 */
export function follow(earlier: readonly Marble[], rows: Rows): Marble[] {
  let lastId = Math.max(0, ...earlier.map((marble) => marble.id));
  const marbles: Marble[] = [];
  for (const column of range(widthOf(rows))) {
    let above = earlier.filter((marble) => marble.column === column);
    for (const row of range(rows.length).reverse()) {
      const letter = rows[row][column];
      if (letter === ".") continue;
      const index = above.findIndex((marble) => marble.letter === letter && marble.row <= row);
      marbles.push({ id: above[index]?.id ?? ++lastId, letter, row, column });
      above = above.slice(index + 1);
    }
  }
  return marbles;
}
