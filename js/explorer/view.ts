// What Python sends to the explorer (widgets/explorer.py), and its state at one step.

import type { Cell } from "../state/marbles";

export type View = {
  rows: string[];
  start: Cell | null;
  /** The built-in search: one, or two to compare. None if there is a recording. */
  searches: Search[];
  recording: Recording | null;
  /** The size of the start's group, for each colour that the start can count as. */
  sizes: Record<string, number>;
  minSize: number;
  /** Whether the runway came from a game or table, from which it can be fetched again. */
  hasSource: boolean;
};

/** A key for a cell in a `Map`. */
export const keyOf = (cell: Cell | null) => `${cell}`;

/** "(1, 2)", with a no-break space. */
export const formatCell = (cell: Cell | null) => `(${cell?.join(",\u00a0")})`;

// The built-in search

export type Search = {
  order: string;
  /** Empty if the code is hidden. */
  code: string[];
  /** `line` indexes the code, and `action` selects a sentence. */
  steps: [line: number, action: string, current: Cell | null, examined: Cell | null][];
  /** In the order of the visits. A cell is in the frontier from its first to its last step. */
  found: [cell: Cell, cameFrom: Cell | null, wayLength: number, first: number, last: number][];
};

export type SearchState = ReturnType<typeof searchAt>;

export function searchAt({ order, code, steps, found }: Search, step: number, goal: Cell | null) {
  const [line, action, current, examined] = steps[step] ?? [-1, "none", null, null];
  const visits = found
    .map(([cell, cameFrom, wayLength, first, last], index) => {
      return { cell, cameFrom, wayLength, first, number: index + 1, inFrontier: step <= last };
    })
    .filter(({ first }) => first <= step);
  const visitAt = new Map(visits.map((visit) => [keyOf(visit.cell), visit]));
  /** From the goal to the start. Empty if the goal has not been found. */
  const wayBack: Cell[] = [];
  for (let at = visitAt.get(keyOf(goal)); at; at = visitAt.get(keyOf(at.cameFrom))) {
    wayBack.push(at.cell);
  }
  return {
    ...{ order, code, line, action, current, examined, visitAt, wayBack },
    visited: visits.map(({ cell }) => cell),
    frontier: visits.filter(({ inFrontier }) => inFrontier).map(({ cell }) => cell),
    isFinished: ["end", "last_return"].includes(action),
  };
}

// A student's own function

/** A variable's value, as in teaching/variables.py. */
type Snapshot = [text: string, kind: string, cells: Cell[], numbers: number[], size: number | null];

export type Recording = {
  code: string[];
  /** `changes` has the variables that differ from the step before, with null for one that is gone. */
  steps: [
    line: number,
    action: string,
    name: string,
    depth: number,
    reads: Cell[],
    changes: Record<string, Snapshot | null>,
  ][];
  /** How each variable that is drawn on the runway looks. */
  marks: Record<string, string>;
  /** Sentences about the result. */
  ending: string;
};

export type RecordingState = ReturnType<typeof recordingAt>;

export function recordingAt({ code, steps, marks, ending }: Recording, step: number) {
  const [line, action, name, depth, reads, changes] = steps[step] ?? [-1, "none", "", 0, [], {}];
  // A variable keeps its place in the list, even if it is gone for some steps.
  const values = new Map<string, Snapshot | null>();
  for (const earlier of steps.slice(0, step + 1)) {
    for (const [name, value] of Object.entries(earlier[5])) values.set(name, value);
  }
  const variables = [...values].flatMap(([name, value]) => {
    if (!value) return [];
    const [text, , cells, numbers, size] = value;
    const mark = Object.hasOwn(marks, name) ? marks[name] : "";
    const isChanged = action === "line" && Object.hasOwn(changes, name);
    return [{ name, text, cells, numbers, size, mark, isChanged }];
  });
  /** The one dict whose values are written on the cells. */
  const numbered = variables.find(({ mark, numbers }) => mark && numbers.length);
  return { code, ending, line, action, name, depth, reads, variables, numbered };
}
