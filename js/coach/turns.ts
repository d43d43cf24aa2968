// A review's moves, gathered by turn.

import type { Judged } from "../state/view";

/** The outlook falls from `expected` to `chosen` by the turn's choices, and luck leads to `next`. */
export type Turn = {
  turn: number;
  moves: Judged[];
  costliest: Judged;
  loss: number;
  expected: number;
  chosen: number;
  next: number;
};

export const total = (moves: Judged[], part: "loss" | "luck") =>
  moves.reduce((sum, move) => sum + move[part], 0);

export function turnsOf(all: Judged[]): Turn[] {
  return [...new Set(all.map((move) => move.turn))].map((turn) => {
    const moves = all.filter((move) => move.turn === turn);
    const costliest = moves.reduce((worst, move) => (move.loss > worst.loss ? move : worst));
    const { expected } = moves[0];
    const loss = total(moves, "loss");
    const chosen = expected - loss;
    return { turn, moves, costliest, loss, expected, chosen, next: chosen + total(moves, "luck") };
  });
}

export const costliestTurns = (turns: Turn[]) =>
  turns
    .filter((turn) => turn.costliest.costly)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, 3);

/** With one decimal, and if `signed` with a sign unless it rounds to 0. */
export const decimal = (language: string, value: number, signed = false) =>
  value
    .toLocaleString(language, {
      minimumFractionDigits: 1,
      maximumFractionDigits: 1,
      signDisplay: signed ? "exceptZero" : "auto",
    })
    .replace("-", "−");
