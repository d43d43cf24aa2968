import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { range } from "./marbles";
import { gameToOffer, keep, type Recent, recentGames, withGame } from "./recent";
import { BOT, PERSON, view } from "./testing";

const game = (id: string, more: Partial<Recent> = {}): Recent => ({
  ...{ id, kind: "game", text: "memo", time: 0, over: false },
  ...{ seats: [PERSON], scores: [4], turn: 2, turns: 20, count: 1 },
  ...more,
});

function stored(text: string) {
  Object.assign(globalThis, { localStorage: { getItem: () => text } });
  return recentGames();
}

test("a full list gives up a finished game first, and otherwise its oldest", () => {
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

test("only the last game is offered, and only where it is not on the table", () => {
  const [last, older] = [game("last"), game("older")];
  equal(gameToOffer([last, older], view()), last);
  equal(gameToOffer([game("puzzle", { kind: "puzzle" }), last], view()), last);
  equal(gameToOffer([{ ...last, over: true }, older], view()), null);
  equal(gameToOffer([{ ...last, declined: true }, older], view()), null);
  equal(gameToOffer([last, older], view({ id: "older" })), null);
  equal(gameToOffer([last], view({ seats: [BOT] })), null);
});

test("whatever else the storage holds is passed over", () => {
  const damaged = [null, 7, {}, { ...game("a"), seats: [null] }, game("b", { time: 1e99 })];
  deepEqual(stored(JSON.stringify([...damaged, game("whole")])), [game("whole")]);
  for (const text of ["{", '"text"', "null"]) deepEqual(stored(text), []);
  keep(game("a storage that cannot be written to"));
});
