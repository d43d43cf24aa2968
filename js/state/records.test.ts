import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { frame, view } from "./fixtures";
import { recordAgainst, updateRecords } from "./records";
import { newBrowser } from "./storage.fixtures";
import type { BotResult } from "./view";

const finished = (...botResults: BotResult[]) => view({ frame: frame({ over: true }), botResults });
const WIN: BotResult = { game: "one", bot: "greedy", outcome: "won" };

test("a game counts once against each of its bots, with its first result", () => {
  newBrowser();
  updateRecords(view(), finished(WIN, { ...WIN, bot: "expert", outcome: "lost" }));
  updateRecords(view(), finished({ ...WIN, outcome: "lost" }));
  updateRecords(view(), finished({ ...WIN, game: "two", outcome: "drawn" }));
  deepEqual(["greedy", "expert", "constructor"].map(recordAgainst), [
    { won: 1, drawn: 1, lost: 0 },
    { won: 0, drawn: 0, lost: 1 },
    null,
  ]);
});

test("a finished game does not count when it is opened, or shown again", () => {
  newBrowser();
  updateRecords(view({ id: "another" }), finished(WIN));
  updateRecords(finished(WIN), finished(WIN));
  deepEqual(recordAgainst("greedy"), null);
});

test("a record of format 1 is read, without its damaged entries", () => {
  const stored = '[null,7,{"game":"b53435a8c0f5ad2c","bot":"greedy","outcome":"lost"}]';
  newBrowser().setItem("plopp.records.1", stored);
  deepEqual(recordAgainst("greedy"), { won: 0, drawn: 0, lost: 1 });
});
