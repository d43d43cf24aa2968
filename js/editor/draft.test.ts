import assert from "node:assert/strict";
import { test } from "node:test";
import type { Draft, Kit } from "../state/view";
import { paintedOnRunway, swappedIn, withPlayers } from "./draft";

test("a painted marble never floats", () => {
  assert.deepEqual(paintedOnRunway(["..", "..", "R."], [0, 0], "B"), ["..", "B.", "R."]);
  assert.deepEqual(paintedOnRunway(["Y.", "B.", "R."], [2, 0], "."), ["..", "Y.", "B."]);
  assert.deepEqual(paintedOnRunway(["Y.", "B.", "R."], [1, 0], "W"), ["Y.", "W.", "R."]);
});

test("another number of players keeps the seats that stay, and a turn that exists", () => {
  const kit = { freshRows: ["W"], turns: [20, 15, 12, 10] } as Kit;
  const draft = { seats: [{ rows: ["R"] }], current: 0, turn: 18, turns: 20 } as Draft;
  const { seats, turn, turns } = withPlayers(draft, kit, 2);
  assert.deepEqual([seats.map((seat) => seat.rows), turn, turns], [[["R"], ["W"]], 15, 15]);
});

test("the solo cards keep each colour once", () => {
  assert.deepEqual(swappedIn([..."BYRP"], 0, "R"), [..."RYBP"]);
});
