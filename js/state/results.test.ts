import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { BOT, frame, PERSON, seat, step, view } from "./fixtures";
import { range } from "./marbles";
import { bestChain, scoresByTurn, strongerSeats } from "./results";
import type { Frame, Player, Popped } from "./view";

const scored = (turn: number, ...scores: number[]) =>
  frame({ turn, seats: scores.map((score) => ({ ...seat(), score })) });

const popping = (sets: number, points: number, before: Partial<Frame> = {}) =>
  step({
    events: range(sets).map((): Popped => ({ type: "Popped", color: "red", cells: [], link: 1 })),
    points,
    before: frame(before),
  });

test("the scores after a turn include every player's moves, also if the game began late", () => {
  const steps = [scored(4, 9, 8), scored(4, 12, 8), scored(5, 12, 13), scored(5, 15, 13)];
  const moves = steps.map((before) => step({ before }));
  deepEqual(scoresByTurn(moves, scored(5, 15, 20)), [
    { turn: 3, scores: [9, 8] },
    { turn: 4, scores: [12, 13] },
    { turn: 5, scores: [15, 20] },
  ]);
});

test("a chain includes the choices after its drop, and more sets count before more points", () => {
  const choice = popping(1, 3, { wanted: { type: "PopWanted", sets: [] } });
  const steps = [popping(1, 9), popping(1, 3), choice, popping(2, 5)];
  deepEqual(bestChain(steps, view()), { steps: steps.slice(1, 3), sets: 2, points: 6 });
});

test("a bot's chain is the best one only if no person has popped anything", () => {
  const duel = view({ seats: [PERSON, BOT] });
  const byBot = popping(3, 12, { current: 1 });
  equal(bestChain([popping(1, 3), byBot], duel)?.sets, 1);
  equal(bestChain([popping(0, 0), byBot], duel)?.sets, 3);
  equal(bestChain([popping(0, 0)], duel), undefined);
});

test("a stronger opponent is the next level, if a person plays and there is one", () => {
  const bot = (label: string): Player => ({ ...BOT, label });
  const skill = (percent: number) => `expert at ${percent} percent skill`;
  const next = (...seats: Player[]) => strongerSeats(view({ seats }));
  deepEqual(next(bot("greedy"), PERSON, bot("expert"), bot("mine")), [
    skill(50),
    null,
    "expert",
    "mine",
  ]);
  const after = (label: string) => next(PERSON, bot(label))?.[1];
  deepEqual([0, 37, 50].map(skill).map(after), [skill(50), skill(50), "expert at effort 0"]);
  equal(after("expert at effort 0"), "expert");
  equal(after("random"), skill(0));
  for (const seats of [[PERSON, bot("expert")], [PERSON, bot("mine")], [bot("random")], [PERSON]]) {
    equal(next(...seats), undefined);
  }
});
