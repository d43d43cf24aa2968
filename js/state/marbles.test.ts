import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { trackMarbles } from "./marbles";

const previous = trackMarbles([], ["R.", "Y.", "RB"]);
const ids = (...rows: string[]) => trackMarbles(previous, rows).map(({ id }) => id);

test("marbles keep their ids after a pop, both before and after they fall", () => {
  deepEqual(ids("R.", "Y.", "RB"), [1, 2, 3, 4]);
  deepEqual(ids("R.", "Y.", ".B"), [2, 3, 4]);
  deepEqual(ids("..", "R.", "YB"), [2, 3, 4]);
});

test("a dropped marble gets a new id, even if it lands on a marble of its colour", () => {
  equal(ids("R.", "YB", "RB").at(-1), 5);
});
