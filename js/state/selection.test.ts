import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { after, frame, seat, state } from "./fixtures";
import { range } from "./marbles";
import {
  leftColumn,
  moveSelection,
  optionAt,
  previewedOption,
  rotateBy,
  selectCard,
  selectedMove,
  selectNextToken,
  suggestMove,
} from "./selection";
import type { TableState } from "./state";

const leftColumns = (current: TableState) =>
  range(5).map((column) => optionAt(current, column)?.move.column);
const hint = (card: number, column: number) =>
  suggestMove({ move: "drop", card, rotation: 0, column });

test("a card is centred on the pointer, and stays within the runway", () => {
  deepEqual(leftColumns(state()), [0, 0, 1, 2, 2]);
  deepEqual(leftColumns(after(state(), selectCard(1))), [0, 1, 2, 3, 3]);
});

test("each column of a suggested move plays it, and all other places can still be reached", () => {
  for (const { move, columns } of state().view.options) {
    const hinted = after(state(), suggestMove(move));
    for (const column of columns) deepEqual(optionAt(hinted, column)?.move, move);
    for (const column of range(5)) equal(optionAt(hinted, column)?.columns.includes(column), true);
    equal(new Set(leftColumns(hinted)).size, 6 - columns.length);
  }
});

test("a suggestion is previewed again when the mouse leaves, but not with another card", () => {
  const hinted = after(state(), hint(1, 3), { aimedColumn: 0 });
  equal(previewedOption(hinted)?.move.column, 0);
  equal(previewedOption(after(hinted, { aimedColumn: null }))?.move.column, 3);
  equal(previewedOption(after(hinted, { aimedColumn: null }, selectCard(0))), undefined);
});

test("the arrow keys visit each place once, with or without a suggestion", () => {
  for (const start of [after(state(), selectCard(1)), after(state(), hint(1, 1))]) {
    const leftmost = after(start, ...range(5).map(() => moveSelection(-1)));
    const visited = range(5).map((n) =>
      leftColumn(after(leftmost, ...range(n).map(() => moveSelection(1)))),
    );
    deepEqual(visited, [0, 1, 2, 3, 3]);
  }
});

test("an empty slot cannot be selected, and the first card replaces one that became empty", () => {
  equal(after(state(), selectCard(2)).selected_card, 0);
  equal(selectedMove(after(state(), { selected_card: 2 }))?.card, 0);
});

test("selectNextToken cycles through the player's colours and back to the card", () => {
  const start = state({
    frame: frame({ seats: [seat(".....", { tokens: ["red", "blue", "red"] })] }),
  });
  const selected = range(4).map(
    (n) => after(start, ...range(n).map(() => selectNextToken)).selectedToken,
  );
  deepEqual(selected, [null, "blue", "red", null]);
});

test("rotating deselects a token, unless it is being dragged", () => {
  equal(after(state(), { selectedToken: "red" }, rotateBy(90)).selectedToken, null);
  equal(
    after(state(), { selectedToken: "red", pointer: "drag" }, rotateBy(90)).selectedToken,
    "red",
  );
});
