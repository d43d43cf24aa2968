import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import type { Draft, Kit, View } from "../state/view";
import {
  canStoreDrafts,
  draftsFor,
  draftToOpen,
  MAX_DRAFTS,
  readDrafts,
  saveDraft,
} from "./storedDrafts";

const times = <Item>(count: number, item: Item): Item[] => Array(count).fill(item);

const kit: Kit = {
  rules: "usual",
  allRules: "own point cards",
  freshRows: ["...", ".W."],
  deck: times(5, ["BY"]),
  faceUp: 3,
  turns: [20, 15, 12, 10],
  minSize: 3,
};
const tokens = times(4, "");
const seat = { rows: kit.freshRows, tokens, points: "-3", stars: "", name: "", bot: null };
const draft: Draft = {
  players: 1,
  seats: times(4, seat),
  cards: times(3, ["..", "BY"]),
  board: times(4, times<[number, string]>(3, [3, "teal"])),
  current: 0,
  turn: 1,
  turns: null,
  advanced: false,
  solo: null,
  soloOrder: ["blue", "yellow", "red", "purple"],
  soloDone: 0,
  playedCards: [4],
  spentTokens: tokens,
  gonePoints: [[], [], []],
  goal: 2,
};

/** An entry that the tests know by its turn. */
const entry = (turn: number, more = {}) => ({
  rules: kit.rules,
  source: "a 0",
  time: 0,
  draft: { ...draft, turn },
  ...more,
});
const storedTurns = () => readDrafts().map(({ draft }) => draft.turn);

function fakeStorage() {
  const items = new Map<string, string>();
  const storage = { getItem: items.get.bind(items), setItem: items.set.bind(items) };
  Object.assign(globalThis, { localStorage: storage });
  return storage;
}

test("a change replaces its draft, and two tabs that change one draft keep both results", () => {
  fakeStorage();
  saveDraft(entry(1));
  saveDraft(entry(2), entry(1));
  deepEqual(storedTurns(), [2]);
  saveDraft(entry(3), entry(1));
  saveDraft(entry(2, { rules: "other" }));
  deepEqual(storedTurns(), [2, 3, 2]);
  for (let turn = 4; turn < 20; turn++) saveDraft(entry(turn));
  deepEqual([storedTurns().length, storedTurns()[0]], [MAX_DRAFTS, 19]);
});

test("while the storage is full, the page holds the drafts and knows it", () => {
  const storage = fakeStorage();
  const { setItem } = storage;
  storage.setItem = () => {
    throw new Error("full");
  };
  saveDraft(entry(1));
  deepEqual([storedTurns(), canStoreDrafts()], [[1], false]);
  storage.setItem = setItem;
  saveDraft(entry(2));
  deepEqual([storedTurns(), canStoreDrafts()], [[2, 1], true]);
});

test("damaged drafts and those for other rules are not opened", () => {
  const damages = [
    ...Object.keys(draft).flatMap((key) => [{ [key]: undefined }, { [key]: [{}] }]),
    { unknown: 1 },
    { players: 5 },
    { turn: 1e9 },
    { playedCards: [5] },
    { cards: times(3, ["B", "Y"]) },
    { seats: times(4, { ...seat, rows: ["...", ".X."] }) },
    { seats: times(4, { ...seat, rows: ["..W.."] }) },
    { board: times(4, times(3, [5, "green"])) },
    { soloOrder: times(4, "red") },
  ];
  const entries = [
    ...damages.map((damage) => entry(1, { draft: { ...draft, ...damage } })),
    ...[{ draft: null }, { time: 1e99 }, { rules: "other" }].map((more) => entry(1, more)),
    null,
    entry(2),
  ];
  fakeStorage().setItem("plopp.drafts.1", JSON.stringify(entries));
  deepEqual(draftsFor(readDrafts(), kit), [entry(2)]);
});

test("the editor opens the draft of this position, or the latest if no move has been made", () => {
  const drafts = [entry(1, { source: "a 3" }), entry(2, { source: "b 0" })];
  const opened = (id: string, count: number) => draftToOpen(drafts, { id, count } as View);
  equal(opened("a", 3), drafts[0]);
  equal(opened("b", 0), drafts[1]);
  equal(opened("c", 0), drafts[0]);
  equal(opened("a", 4), undefined);
});

test("a draft opens under either checksum, with any point values, and with the kit's cards", () => {
  const typed = { ...draft, board: times(4, times<[string, string]>(3, ["12", "orange"])) };
  const entries = [entry(1, { rules: kit.allRules }), entry(2, { draft: typed })];
  deepEqual(draftsFor(entries, kit), entries);
  deepEqual(draftsFor(entries, { ...kit, faceUp: 5 }), []);
});
