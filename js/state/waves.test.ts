import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { animationScenes } from "./animation";
import { frame, seat, step, view } from "./fixtures";
import { outcomeText } from "./sentences";
import { createTranslator } from "./translation";
import type { Color, GameEvent, Popped, Scored } from "./view";
import { cellsOf, firstCardsTaken, wavesIn } from "./waves";

const popped = (color: Color, link: number, ...columns: number[]): Popped => ({
  type: "Popped",
  color,
  cells: columns.map((column) => [0, column]),
  link,
});
const scored = (color: Color): Scored => ({
  type: "Scored",
  color,
  column: 0,
  points: 3,
  tier: "teal",
  hidden: false,
});

const [yellow, red, blue] = [
  popped("yellow", 1, 2, 3, 4),
  popped("red", 2, 0, 1, 2),
  popped("blue", 3, 5, 6, 7),
];
const events: GameEvent[] = [yellow, red, scored("yellow"), scored("red"), blue, scored("blue")];

test("sets that follow each other are one wave, in which a shared joker is one marble", () => {
  deepEqual(wavesIn(events), [[yellow, red], [blue]]);
  equal(cellsOf([yellow, red]).length, 5);
});

test("a wave is one scene that still has all its marbles, and they are gone in the next", () => {
  const move = step({ before: frame({ seats: [seat("RRWYYBBB")] }), events });
  const [first, second] = animationScenes(move, frame());
  deepEqual([first.frame.seats[0].rows, first.wave, first.link], [["RRWYYBBB"], [yellow, red], 2]);
  deepEqual([second.frame.seats[0].rows, second.event?.type], [[".....BBB"], "Scored"]);
});

test("a preview marks the point cards of the first wave, or else the chosen extra card", () => {
  const colors = (list: GameEvent[]) => firstCardsTaken(list).map(({ color }) => color);
  deepEqual(colors(events), ["yellow", "red"]);
  deepEqual(colors([scored("purple"), ...events]), ["purple"]);
  deepEqual(colors([]), []);
});

test("a sentence says which sets pop at once, and whether they share a joker", () => {
  const words = {
    preview_pops: "{sets}",
    atOnce: "{sets} at once",
    sharingJokers: "{sets} with {n} shared",
    ...Object.fromEntries(["blue", "yellow", "red"].map((color) => [`set.${color}`, color])),
  };
  const context = { say: createTranslator(words, "en"), view: view() };
  const text = (events: GameEvent[]) => outcomeText(context, { events, points: 0 });
  equal(text(events), "yellow and red with 1 shared and blue");
  equal(text([red, blue]), "red and blue at once");
});
