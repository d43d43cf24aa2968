// The bots by strength. Python lists the labels of the levels, which are experts of a lower skill.

import type { View } from "./view";

/** The skill in a bot's label, in per cent. Undefined if the label names none. */
export function skillIn(label: string): number | undefined {
  if (label === "expert at effort 0") return 100;
  const percent = /^expert at (\d+) percent skill$/.exec(label)?.[1];
  return percent ? +percent : undefined;
}

/** The levels, and above them the expert with its full search. */
export const ladder = ({ levels }: View) => [...levels, "expert"];

/** The skill at which the expert plays about as well alone as these bots do. */
const SKILL_OF = new Map([
  ["random", -1],
  ["novice", 21],
  ["greedy", 36],
  ["skilled", 71],
  ["expert", 101],
]);

/** A number by which built-in bots can be compared. Undefined for a user's own bot. */
export const strengthOf = (label: string) => skillIn(label) ?? SKILL_OF.get(label);

/** The lowest bot on the ladder that is stronger than this one, if it is built in and has one. */
export const strongerBot = (view: View, label: string) =>
  ladder(view).find((other) => Number(strengthOf(other)) > Number(strengthOf(label)));
