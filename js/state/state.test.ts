import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { after, BOT, frame, PERSON, state, view } from "./fixtures";
import { suggestMove } from "./selection";
import { canPlay, mainSeat, receiveView, setCursor, setPanel } from "./state";
import type { Autosave, Player, Summary } from "./view";

const mainSeats = (...seats: Player[]) =>
  seats.map((_, current) => mainSeat(state({ seats, frame: frame({ current }) })));

test("the main seat is that of the person who moves next, or the first if only bots play", () => {
  deepEqual(mainSeats(BOT, PERSON, BOT), [1, 1, 1]);
  deepEqual(mainSeats(PERSON, BOT, PERSON, BOT), [0, 2, 2, 0]);
  deepEqual(mainSeats(BOT, BOT), [0, 0]);
});

test("a hint survives a new view of the same position, but not a move", () => {
  const hinted = after(state(), suggestMove(view().options[0].move), { hintRequests: 1 });
  equal(after(hinted, receiveView(view({ language: "de" }))).suggestion, hinted.suggestion);
  const moved = after(hinted, receiveView(view({ revision: 2 })));
  deepEqual([moved.suggestion, moved.hintRequests], [null, 0]);
});

test("a move resets the column aimed at by touch, but not by mouse", () => {
  const next = receiveView(view({ revision: 2 }));
  equal(after(state(), { aimedColumn: 3, pointer: "touch" }, next).aimedColumn, null);
  equal(after(state(), { aimedColumn: 3, pointer: "mouse" }, next).aimedColumn, 3);
});

test("a replaced game is offered for resuming, unless nobody had moved in it", () => {
  const earlier = [{ id: "first" } as Summary];
  const replace = receiveView(view({ id: "second", earlier }));
  equal(after(state(), replace).resumeOffer, null);
  const replaced = after(state({ memo: {} as Autosave }), setPanel("menu"), replace);
  deepEqual([replaced.resumeOffer, replaced.panel], [earlier[0], null]);
});

test("the history keeps its cursor while Python makes moves, and the player cannot move", () => {
  const browsing = after(state({ count: 6 }), setPanel("history"), setCursor(2));
  equal(after(browsing, receiveView(view({ revision: 2, count: 8 }))).cursor, 2);
  equal(after(browsing, receiveView(view({ revision: 2, count: 1 }))).cursor, 1);
  equal(canPlay(browsing), false);
});

test("going back from an analysis or a retry reopens the panel at the same move", () => {
  const review = after(state({ count: 6 }), setPanel("review"), setCursor(2));
  const retry = view({ id: "retry", retry: 2, count: 2 });
  const analysing = after(
    review,
    receiveView(retry),
    setPanel("history"),
    setCursor(1),
    receiveView(view({ id: "analysis", analysis: true, count: 1 })),
  );
  equal(analysing.panel, null);
  const backInRetry = after(analysing, receiveView(retry));
  deepEqual([backInRetry.panel, backInRetry.cursor], ["history", 1]);
  const backInGame = after(backInRetry, receiveView(view({ count: 6 })));
  deepEqual([backInGame.panel, backInGame.cursor, backInGame.resumeOffer], ["review", 2, null]);
});
