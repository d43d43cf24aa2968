import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { BOT, view } from "./fixtures";
import { range } from "./marbles";
import {
  clearRecentGames,
  gameToOffer,
  isSaved,
  MAX_GAMES,
  type RecentGame,
  readClearedGames,
  readRecentGames,
  restoreRecentGames,
  updateRecentGames,
  withGame,
} from "./recentGames";
import { memo, newBrowser } from "./storage.fixtures";
import type { Autosave } from "./view";

const game = (id: string, more: Partial<RecentGame> = {}) => ({ ...memo(id), time: 0, ...more });
const showing = (memo: Autosave) => view({ id: memo.id, memo });
const play = (memo: Autosave) => updateRecentGames(view({ id: memo.id }), showing(memo));
const open = (memo: Autosave) => updateRecentGames(view(), showing(memo));
const listedIds = () => readRecentGames().map(({ id }) => id);

test("a full list drops a finished game if it has one, and otherwise its oldest", () => {
  const games = range(MAX_GAMES).map((n) => game(`${n}`, { over: n === 3 }));
  const once = withGame(games, game("new"));
  deepEqual(
    games.filter((each) => !once.includes(each)),
    [games[3]],
  );
  deepEqual(
    once.filter((each) => !withGame(once, game("newer")).includes(each)),
    [games.at(-1)],
  );
});

test("a move in a listed game drops no other, even if the list is too long", () => {
  const games = range(MAX_GAMES + 5).map((n) => game(`${n}`));
  equal(withGame(games, game("5")).length, games.length);
});

test("only the latest game is offered, and not at a table that shows a stored game", () => {
  const [last, older] = [game("last"), game("older")];
  equal(gameToOffer([last, older], view()), last);
  equal(gameToOffer([game("puzzle", { kind: "puzzle" }), last], view()), last);
  equal(gameToOffer([{ ...last, over: true }, older], view()), null);
  equal(gameToOffer([{ ...last, over: true, playedLast: false }, older], view()), older);
  equal(gameToOffer([{ ...last, declined: true }, older], view()), null);
  equal(gameToOffer([last, older], view({ id: "older" })), null);
  equal(gameToOffer([last], view({ seats: [BOT] })), null);
});

test("a link replaces the game that it continues, but no game of other people", () => {
  newBrowser();
  const link = (id: string, moves: string, names: string[]) =>
    memo(id, { start: "deal", moves, names }, { played: false });
  play(memo("sent", { start: "deal", moves: "a", names: ["Ada", "Ben"] }));
  open(link("strangers", "ab", ["Cem", "Dora"]));
  open(link("own", "a", ["Ada", "Ben"]));
  deepEqual(listedIds(), ["sent"]);
  open(link("answer", "ab", ["Ada", "Ben"]));
  deepEqual(listedIds(), ["answer"]);
});

test("a game comes back to the list if the tab that has resumed it goes another way", () => {
  newBrowser();
  play(memo("first", { start: "deal", moves: "aaaaa" }));
  open(memo("second", { start: "deal", moves: "aaaaa" }));
  play(memo("second", { start: "deal", moves: "a", undone: "aaaa" }));
  deepEqual(listedIds(), ["second"]);
  play(memo("second", { start: "deal", moves: "ab" }));
  deepEqual(
    readRecentGames().map(({ count }) => count),
    [2, 5],
  );
});

test("a finished game stays in the list if its last moves are undone and others are played", () => {
  newBrowser();
  play(memo("game", { moves: "aaa" }, { over: true }));
  play(memo("game", { moves: "aa", undone: "a" }));
  open(memo("reloaded", { start: "game", moves: "aa", undone: "a" }));
  play(memo("reloaded", { start: "game", moves: "aab" }, { over: true }));
  deepEqual(
    readRecentGames().map(({ over }) => over),
    [true, true],
  );
});

test("a game does not count as saved if the storage refuses its latest move", () => {
  const storage = newBrowser();
  const [first, second] = [memo("game", { moves: "a" }), memo("game", { moves: "ab" })];
  play(first);
  storage.isFull = true;
  play(second);
  deepEqual([isSaved(showing(first)), isSaved(showing(second))], [true, false]);
});

test("cleared games stay at hand if the storage refuses to take them back", () => {
  const storage = newBrowser();
  play(memo("game"));
  clearRecentGames();
  storage.isFull = true;
  restoreRecentGames();
  deepEqual([listedIds(), readClearedGames().length], [[], 1]);
});

test("damaged entries are skipped", () => {
  const storage = newBrowser();
  const damaged = [null, 7, {}, { ...game("a"), seats: [null] }, game("b", { time: 1e99 })];
  storage.setItem("plopp.games.1", JSON.stringify([...damaged, game("cut", { text: "{" })]));
  play(memo("new"));
  deepEqual(listedIds(), ["new", "cut"]);
  for (const text of ["{", '"text"', "null"]) {
    storage.setItem("plopp.games.1", text);
    deepEqual(readRecentGames(), []);
  }
});
