import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { follow } from "./marbles";

const lying = follow([], ["R.", "Y.", "RB"]);
const ids = (...rows: string[]) => follow(lying, rows).map(({ id }) => id);

test("marbles keep their ids through a pop and a fall, one by one or at once", () => {
  deepEqual(ids("R.", "Y.", "RB"), [1, 2, 3, 4]);
  deepEqual(ids("R.", "Y.", ".B"), [2, 3, 4]);
  deepEqual(ids("..", "R.", "YB"), [2, 3, 4]);
});

test("a marble that lands is a new one, also on a marble of its colour", () => {
  equal(ids("R.", "YB", "RB").at(-1), 5);
});
