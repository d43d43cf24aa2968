import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { BOT, PERSON, view } from "./fixtures";
import { range } from "./marbles";
import {
  gameToOffer,
  type RecentGame,
  readRecentGames,
  saveRecentGame,
  withGame,
} from "./recentGames";

const game = (id: string, more: Partial<RecentGame> = {}): RecentGame => ({
  ...{ id, kind: "game", text: "memo", time: 0, over: false },
  ...{ seats: [PERSON], scores: [4], turn: 2, turns: 20, count: 1 },
  ...more,
});

function readFrom(text: string) {
  Object.assign(globalThis, { localStorage: { getItem: () => text } });
  return readRecentGames();
}

test("a full list drops a finished game if it has one, and otherwise its oldest", () => {
  const games = range(12).map((n) => game(`${n}`, { over: n === 3 }));
  const once = withGame(games, game("new"));
  deepEqual(
    games.filter((each) => !once.includes(each)),
    [games[3]],
  );
  deepEqual(
    once.filter((each) => !withGame(once, game("newer")).includes(each)),
    [games[11]],
  );
  equal(withGame(games, game("5")).length, 12);
});

test("only the latest game is offered, and not at a table that shows a stored game", () => {
  const [last, older] = [game("last"), game("older")];
  equal(gameToOffer([last, older], view()), last);
  equal(gameToOffer([game("puzzle", { kind: "puzzle" }), last], view()), last);
  equal(gameToOffer([{ ...last, over: true }, older], view()), null);
  equal(gameToOffer([{ ...last, declined: true }, older], view()), null);
  equal(gameToOffer([last, older], view({ id: "older" })), null);
  equal(gameToOffer([last], view({ seats: [BOT] })), null);
});

test("damaged entries are skipped, and a failure to write is ignored", () => {
  const damaged = [null, 7, {}, { ...game("a"), seats: [null] }, game("b", { time: 1e99 })];
  deepEqual(readFrom(JSON.stringify([...damaged, game("whole")])), [game("whole")]);
  for (const text of ["{", '"text"', "null"]) deepEqual(readFrom(text), []);
  saveRecentGame(game("unsaved")); // the fake storage has no setItem
});
