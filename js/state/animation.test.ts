import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { animationScenes } from "./animation";
import { frame, seat, step } from "./fixtures";

const before = frame({ seats: [seat("Y../RR.", { tokens: ["blue", "red"], score: 1 })] });
const redeem = step({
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
const frames = [...animationScenes(redeem, frame())].map((scene) => scene.frame);

test("a pop's scene still has the set, and a fall's scene has the marble where it lands", () => {
  const rows = frames.map(({ seats }) => seats[0].rows.join("/"));
  deepEqual(rows, ["Y../RRR", "Y../RRR", ".../Y..", ".../Y..", ".../Y.."]);
  deepEqual(frames[0].seats[0].tokens, ["blue"]);
});

test("the scores are Python's, and rise only after the point card's scene", () => {
  deepEqual(
    frames.map(({ seats }) => seats[0].score),
    [1, 1, 1, 1, 99],
  );
});

test("the point cards above the taken one slide down, and the new one goes on top", () => {
  deepEqual(
    frames[4].board[0].map(([value]) => value),
    [7, 3, 4, 6],
  );
});

test("the frame that Python sent is not modified", () => {
  equal(before.seats[0].rows.join("/"), "Y../RR.");
  equal(before.board[0][0][0], 3);
});
