import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { beatsOf } from "./beats";
import { frame, seat, step } from "./testing";

const before = frame({ seats: [seat("Y../RR.", { tokens: ["blue", "red"], score: 1 })] });
const spent = step({
  before,
  move: { move: "redeem", color: "red", column: 2 },
  events: [
    { type: "Dropped", marbles: [[[1, 2], "R"]] },
    {
      type: "Popped",
      color: "red",
      cells: [
        [1, 0],
        [1, 1],
        [1, 2],
      ],
      link: 1,
    },
    {
      type: "Fell",
      falls: [
        [
          [0, 0],
          [1, 0],
        ],
      ],
    },
    { type: "Scored", color: "red", column: 0, points: 5, tier: "teal", hidden: false },
    { type: "Refilled", column: 0, value: 7, tier: "orange" },
  ],
  scores: [1, 1, 1, 99, 99],
});
const frames = [...beatsOf(spent, frame())].map((beat) => beat.frame);

test("a set is still in the picture while it pops, and a marble has arrived while it falls", () => {
  const rows = frames.map(({ seats }) => seats[0].rows.join("/"));
  deepEqual(rows, ["Y../RRR", "Y../RRR", ".../Y..", ".../Y..", ".../Y.."]);
  deepEqual(frames[0].seats[0].tokens, ["blue"]);
});

test("the score is the one that Python gives, shown when the card has arrived", () => {
  deepEqual(
    frames.map(({ seats }) => seats[0].score),
    [1, 1, 1, 1, 99],
  );
});

test("the cards above the one that is taken slide down", () => {
  deepEqual(
    frames[4].board[0].map(([value]) => value),
    [7, 3, 4, 6],
  );
});

test("the view's own frame is left as it was", () => {
  equal(before.seats[0].rows.join("/"), "Y../RR.");
  equal(before.board[0][0][0], 3);
});
