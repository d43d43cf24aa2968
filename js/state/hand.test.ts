import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import {
  aimOf,
  heldOf,
  leftOf,
  nextToken,
  optionAt,
  picked,
  shifted,
  suggested,
  turnedBy,
} from "./hand";
import { range } from "./marbles";
import type { State } from "./table";
import { after, frame, seat, state } from "./testing";

const lefts = (now: State) => range(5).map((column) => optionAt(now, column)?.move.column);
const hint = (card: number, column: number) =>
  suggested({ move: "drop", card, rotation: 0, column });

test("a card hangs by its middle, and stays over the runway", () => {
  deepEqual(lefts(state()), [0, 0, 1, 2, 2]);
  deepEqual(lefts(after(state(), picked(1))), [0, 1, 2, 3, 3]);
});

test("every column of a hint makes its move, and no other place is out of reach", () => {
  for (const { move, columns } of state().view.options) {
    const hinted = after(state(), suggested(move));
    for (const column of columns) deepEqual(optionAt(hinted, column)?.move, move);
    for (const column of range(5)) equal(optionAt(hinted, column)?.columns.includes(column), true);
    equal(new Set(lefts(hinted)).size, 6 - columns.length);
  }
});

test("a hint is aimed at again when the mouse has left, but not with another card", () => {
  const hinted = after(state(), hint(1, 3), { column: 0 });
  equal(aimOf(hinted)?.move.column, 0);
  equal(aimOf(after(hinted, { column: null }))?.move.column, 3);
  equal(aimOf(after(hinted, { column: null }, picked(0))), undefined);
});

test("the arrow keys visit each place once, also beside a hint", () => {
  for (const start of [after(state(), picked(1)), after(state(), hint(1, 1))]) {
    const leftmost = after(start, ...range(5).map(() => shifted(-1)));
    const visited = range(5).map((n) => leftOf(after(leftmost, ...range(n).map(() => shifted(1)))));
    deepEqual(visited, [0, 1, 2, 3, 3]);
  }
});

test("an empty slot cannot be picked, and a selected one gives way to a card", () => {
  equal(after(state(), picked(2)).selected_card, 0);
  equal(heldOf(after(state(), { selected_card: 2 }))?.card, 0);
});

test("T goes through the colours held and back to the card", () => {
  const start = state({
    frame: frame({ seats: [seat(".....", { tokens: ["red", "blue", "red"] })] }),
  });
  const held = range(4).map((n) => after(start, ...range(n).map(() => nextToken)).token);
  deepEqual(held, [null, "blue", "red", null]);
});

test("turning puts a token down, unless it is being dragged", () => {
  equal(after(state(), { token: "red" }, turnedBy(90)).token, null);
  equal(after(state(), { token: "red", pointer: "drag" }, turnedBy(90)).token, "red");
});
