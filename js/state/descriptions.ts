// Runways and cards in words, for a screen reader.

import { type Rows, range, widthOf } from "./marbles";
import type { Say } from "./words";

export function describeColumn(say: Say, rows: Rows, column: number): string {
  const letters = rows.map((row) => row[column]).filter((letter) => letter !== ".");
  const marbles = letters.reverse().map((letter) => say(letter));
  return say("column", { n: column + 1, marbles: marbles.join(", ") || say("empty") });
}

export const describeColumns = (say: Say, rows: Rows) =>
  range(widthOf(rows))
    .map((column) => describeColumn(say, rows, column))
    .join(" ");
