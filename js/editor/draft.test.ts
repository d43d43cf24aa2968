import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { paintRunway, swapInto } from "./draft";

test("a painted marble never floats", () => {
  deepEqual(paintRunway(["..", "..", "R."], [0, 0], "B"), ["..", "B.", "R."]);
  deepEqual(paintRunway(["Y.", "B.", "R."], [2, 0], "."), ["..", "Y.", "B."]);
  deepEqual(paintRunway(["Y.", "B.", "R."], [1, 0], "W"), ["Y.", "W.", "R."]);
});

test("choosing a colour for a solo card swaps two cards, so no colour repeats", () => {
  deepEqual(swapInto([..."BYRP"], 0, "R"), [..."RYBP"]);
});
