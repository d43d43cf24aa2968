// The tutorial in a player's first game. A step is complete once the player has done what it asks
// for, or what a later step asks for.

import { isOwnSeat, type TableState } from "./state";
import type { View } from "./view";

export const TUTORIAL_STEPS = ["pick", "turn", "drop", "pop", "token"] as const;
export type TutorialStep = (typeof TUTORIAL_STEPS)[number];

/** The step to show after the player has done `done`. Null means that the tutorial is over. */
export function completeStep(
  current: TutorialStep | null,
  done: TutorialStep,
): TutorialStep | null {
  if (!current || TUTORIAL_STEPS.indexOf(done) < TUTORIAL_STEPS.indexOf(current)) return current;
  return TUTORIAL_STEPS[TUTORIAL_STEPS.indexOf(done) + 1] ?? null;
}

/**
 * The step to show after the moves in `view.steps`. Moves by others do not count. The last two steps
 * each tell a rule, so they are never skipped: a lucky first pop does not show that it is known.
 */
export function stepAfterMoves(current: TutorialStep | null, view: View): TutorialStep | null {
  if (view.frame.over) return null;
  let step = current;
  for (const { move, events, before } of view.steps) {
    if (!isOwnSeat(view, before.current)) continue;
    if (move.move === "drop") step = completeStep(step, "drop");
    const pops = events.some((event) => event.type === "Popped");
    if (current === "pop" && pops) step = completeStep(step, "pop");
    if (current === "token" && move.move === "redeem") step = completeStep(step, "token");
  }
  // The last step says that the second size of set wins a token, which house rules can change.
  return step === "token" && !view.awards[1] ? null : step;
}

/** Whether this is an ordinary, unfinished game in which a person plays. */
export const canShowTutorial = (view: View) =>
  !view.puzzle &&
  !view.analysis &&
  view.retry === null &&
  !view.frame.over &&
  view.seats.some((_, seat) => isOwnSeat(view, seat));

/** In a room, the tutorial waits while it is another player's turn. */
export const shownTutorialStep = ({ tutorialStep, view }: TableState) =>
  view.room && !view.options.length ? null : tutorialStep;
