// A search as Python sends it. It comes whole, so stepping never waits.

import type { Cell } from "../state/marbles";

type Moment = [
  line: number,
  what: string,
  current: Cell | null,
  cell: Cell | null,
  frontier: Cell[],
  visited: number,
];

export type Search = {
  rows: string[];
  start: Cell | null;
  /** Empty if the code is to stay hidden. */
  code: string[];
  /** What came of a student's own function. Null if the search is ours. */
  ending: string | null;
  /** In the order of their discovery. A moment says how many are visited so far. */
  found: Cell[];
  moments: Moment[];
  /** The size of the start's group, for each colour that it can be. */
  sizes: Record<string, number>;
  minSize: number;
  hasSource: boolean;
};

export const ORDERS = ["breadth", "depth", "recursive"];

export const lastStep = (search: Search) => Math.max(search.moments.length - 1, 0);

export function momentAt(search: Search, step: number) {
  const none: Moment = [-1, "none", null, null, [], 0];
  const moment = search.moments[Math.min(step, lastStep(search))] ?? none;
  const [line, what, current, cell, frontier, count] = moment;
  return { line, what, current, cell, frontier, visited: search.found.slice(0, count) };
}

export const written = (cell: Cell | null) => `(${cell?.join(",\u00a0")})`;
