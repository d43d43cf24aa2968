// Pictures of marbles, cards and runways, from rows of text such as ["B.", "BY"].

import { type Attributes, box, type Child, h, range } from "./dom";

export type Cell = [row: number, column: number];
type Say = (key: string, values?: Record<string, unknown>) => string;

export const letterOf = (color: string) => color[0].toUpperCase();

export const holds = (cells: Cell[], row: number, column: number) =>
  cells.some((cell) => cell[0] === row && cell[1] === column);

export const marble = (letter: string, more: Attributes = {}) =>
  h("i.marble", { style: letter !== "." && `background:var(--${letter})`, ...more });

export const sizeOf = (rows: string[]) => `--w:${rows[0].length};--h:${rows.length}`;

export const pattern = (rows: string[]) =>
  h(
    "span.pattern",
    { style: sizeOf(rows) },
    [...rows.join("")].map((letter) => marble(letter)),
  );

/** `slot` draws one cell, if it needs more than a marble. */
export function runway(
  rows: string[],
  more: Attributes = {},
  slot: (letter: string, row: number, column: number) => Child = (letter) => marble(letter),
) {
  return h(
    "span.runway",
    { style: sizeOf(rows), ...more },
    box(
      "span.lanes",
      range(rows[0].length).map(() => h("i")),
    ),
    rows.map((letters, row) => [...letters].map((letter, column) => slot(letter, row, column))),
  );
}

/** For a screen reader: one column's marbles from the bottom up. */
export function describeColumn(say: Say, rows: string[], column: number): string {
  const letters = rows.map((row) => row[column]).filter((letter) => letter !== ".");
  const marbles = letters.reverse().map((letter) => say(letter));
  return say("column", { n: column + 1, marbles: marbles.join(", ") || say("empty") });
}

export const describeColumns = (say: Say, rows: string[]) =>
  range(rows[0].length)
    .map((column) => describeColumn(say, rows, column))
    .join(" ");
