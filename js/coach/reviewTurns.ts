// Groups the moves of a review by turn, and formats the review's numbers.

import type { ReviewRow } from "../state/view";

export type ReviewedTurn = {
  turn: number;
  moves: ReviewRow[];
  costliest: ReviewRow;
  /** The expected points that the turn's moves have lost, compared with the best ones. */
  loss: number;
  /** The expected final score before the turn. */
  expected: number;
  /** `expected` minus `loss`. */
  afterChoices: number;
  /** `afterChoices` plus the luck of the turn's moves. */
  afterLuck: number;
};

export const total = (moves: ReviewRow[], field: "loss" | "luck") =>
  moves.reduce((sum, move) => sum + move[field], 0);

export function groupByTurn(allMoves: ReviewRow[]): ReviewedTurn[] {
  return [...new Set(allMoves.map((move) => move.turn))].map((turn) => {
    const moves = allMoves.filter((move) => move.turn === turn);
    const costliest = moves.reduce((worst, move) => (move.loss > worst.loss ? move : worst));
    const { expected } = moves[0];
    const loss = total(moves, "loss");
    const afterChoices = expected - loss;
    const afterLuck = afterChoices + total(moves, "luck");
    return { turn, moves, costliest, loss, expected, afterChoices, afterLuck };
  });
}

/** Up to three turns with a costly move, the greatest loss first. */
export const costliestTurns = (turns: ReviewedTurn[]) =>
  turns
    .filter((turn) => turn.costliest.costly)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, 3);

/** Formats a number with one decimal. With `signed`, a positive number gets a plus sign. */
export const formatPoints = (language: string, value: number, { signed = false } = {}) =>
  value
    .toLocaleString(language, {
      minimumFractionDigits: 1,
      maximumFractionDigits: 1,
      signDisplay: signed ? "exceptZero" : "auto",
    })
    .replace("-", "−");
