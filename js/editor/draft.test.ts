import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import type { Draft, Kit } from "../state/view";
import { paintRunway, swapInto, withPlayerCount } from "./draft";

test("a painted marble never floats", () => {
  deepEqual(paintRunway(["..", "..", "R."], [0, 0], "B"), ["..", "B.", "R."]);
  deepEqual(paintRunway(["Y.", "B.", "R."], [2, 0], "."), ["..", "Y.", "B."]);
  deepEqual(paintRunway(["Y.", "B.", "R."], [1, 0], "W"), ["Y.", "W.", "R."]);
});

test("changing the number of players keeps the existing seats, and limits the turn", () => {
  const kit = { freshRows: ["W"], turns: [20, 15, 12, 10] } as Kit;
  const draft = { seats: [{ rows: ["R"] }], current: 0, turn: 18, turns: 20 } as Draft;
  const { seats, turn, turns } = withPlayerCount(draft, kit, 2);
  deepEqual([seats.map((seat) => seat.rows), turn, turns], [[["R"], ["W"]], 15, 15]);
});

test("choosing a colour for a solo card swaps two cards, so no colour repeats", () => {
  deepEqual(swapInto([..."BYRP"], 0, "R"), [..."RYBP"]);
});
