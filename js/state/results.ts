// What the end of a game shows: the scores over time, the best chain, and the next opponent.

import { strongerBot } from "./levels";
import { LEVELS } from "./state";
import type { Frame, Step, View } from "./view";

/** Every player's score at the start and after each turn. The first turn may be any number. */
export function scoresByTurn(steps: Step[], end: Frame): { turn: number; scores: number[] }[] {
  const firstOfTurn = steps.filter(({ before }, n) => before.turn !== steps[n - 1]?.before.turn);
  const scoresIn = ({ seats }: Frame) => seats.map(({ score }) => score);
  return [
    ...firstOfTurn.map(({ before }) => ({ turn: before.turn - 1, scores: scoresIn(before) })),
    { turn: end.turn, scores: scoresIn(end) },
  ];
}

/** A drop and the choices that follow from it, with the number of sets that they pop. */
export type Chain = { steps: Step[]; sets: number; points: number };

/**
 * The chain with the most sets, and among those the most points. A bot's chain counts only if no
 * person has popped anything. Undefined if nobody has.
 */
export function bestChain(steps: Step[], { seats }: View): Chain | undefined {
  const chains: Chain[] = [];
  for (const step of steps) {
    if (!step.before.wanted || !chains.length) chains.push({ steps: [], sets: 0, points: 0 });
    const chain = chains[chains.length - 1];
    chain.steps.push(step);
    chain.sets += step.events.filter(({ type }) => type === "Popped").length;
    chain.points += step.points;
  }
  const byBot = ({ steps }: Chain) => Number(seats[steps[0].before.current].bot);
  return chains
    .filter(({ sets }) => sets > 0)
    .sort((a, b) => byBot(a) - byBot(b) || b.sets - a.sets || b.points - a.points)[0];
}

/** The seats with each built-in bot one level stronger. Undefined if that changes nothing. */
export function strongerSeats(view: View): (string | null)[] | undefined {
  const labels = view.seats.map(({ bot, label }) => (bot ? label : null));
  const stronger = labels.map((label) => label && (strongerBot(view, label) ?? label));
  const changes = stronger.some((label, seat) => label !== labels[seat]);
  return changes && labels.includes(null) ? stronger : undefined;
}

export const harderSolo = ({ solo }: View): string | undefined =>
  solo ? LEVELS[LEVELS.indexOf(solo.level) + 1] : undefined;
