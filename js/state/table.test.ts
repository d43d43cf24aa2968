import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { suggested } from "./hand";
import { middleSeat, movedTo, opened, playable, received } from "./table";
import { after, BOT, frame, PERSON, state, view } from "./testing";
import type { Memo, Player, Summary } from "./view";

const middles = (...seats: Player[]) =>
  seats.map((_, current) => middleSeat(state({ seats, frame: frame({ current }) })));

test("one person stays in the middle, and among several it is whoever moves next", () => {
  deepEqual(middles(BOT, PERSON, BOT), [1, 1, 1]);
  deepEqual(middles(PERSON, BOT, PERSON, BOT), [0, 2, 2, 0]);
  deepEqual(middles(BOT, BOT), [0, 0]);
});

test("a hint lasts through a view of the same position, and no longer", () => {
  const hinted = after(state(), suggested(view().options[0].move), { hints: 1 });
  equal(after(hinted, received(view({ language: "de" }))).marked, hinted.marked);
  const moved = after(hinted, received(view({ revision: 2 })));
  deepEqual([moved.marked, moved.hints], [null, 0]);
});

test("a finger's aim does not carry over to the next position", () => {
  const next = received(view({ revision: 2 }));
  equal(after(state(), { column: 3, pointer: "finger" }, next).column, null);
  equal(after(state(), { column: 3, pointer: "mouse" }, next).column, 3);
});

test("a game that is replaced is offered back, unless nobody had touched it", () => {
  const earlier = [{ id: "first" } as Summary];
  const replace = received(view({ id: "second", earlier }));
  equal(after(state(), replace).offer, null);
  const replaced = after(state({ memo: {} as Memo }), opened("menu"), replace);
  deepEqual([replaced.offer, replaced.panel], [earlier[0], null]);
});

test("the history keeps its place while moves are made, and takes none", () => {
  const looking = after(state({ count: 6 }), opened("history"), movedTo(2));
  equal(after(looking, received(view({ revision: 2, count: 8 }))).cursor, 2);
  equal(after(looking, received(view({ revision: 2, count: 1 }))).cursor, 1);
  equal(playable(looking), false);
});
