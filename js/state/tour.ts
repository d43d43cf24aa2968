// A first game teaches itself. Each lesson ends when the player has done it, or a later one.

import { only } from "./events";
import type { View } from "./view";

export const LESSONS = ["pick", "turn", "drop", "pop", "token"] as const;
export type Lesson = (typeof LESSONS)[number];

export function passed(now: Lesson | null, done: Lesson): Lesson | null {
  if (!now || LESSONS.indexOf(done) < LESSONS.indexOf(now)) return now;
  return LESSONS[LESSONS.indexOf(done) + 1] ?? null;
}

/** The lesson that is left after the moves in the view. */
export function lessonAfter(now: Lesson | null, view: View): Lesson | null {
  if (view.frame.over) return null;
  let lesson = now;
  for (const { move, events, before } of view.steps) {
    if (view.seats[before.current].bot) continue;
    if (move.move === "drop") lesson = passed(lesson, "drop");
    if (only(events, "Popped").length) lesson = passed(lesson, "pop");
    if (move.move === "redeem") lesson = passed(lesson, "token");
  }
  return lesson === "token" && !view.awards[1] ? null : lesson; // such rules give none
}

/** Whether the lessons make sense here: in an ordinary game that a person plays. */
export const canTeach = (view: View) =>
  !view.puzzle && view.retry === null && !view.frame.over && view.seats.some((seat) => !seat.bot);
