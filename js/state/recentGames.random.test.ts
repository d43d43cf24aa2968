// Seeded random sequences of what a person can do in three tabs, checked after every step.
//
// The model knows nothing of entries. A position that the person has reached by a move must stay in
// the list, at least for a redo, until they take that move back in the same copy of the game, or
// clear the list.

import { deepEqual, ok } from "node:assert/strict";
import { test } from "node:test";
import { view } from "./fixtures";
import { range } from "./marbles";
import {
  clearRecentGames,
  gameToOffer,
  readRecentGames,
  restoreRecentGames,
  updateRecentGames,
} from "./recentGames";
import { FakeStorage, memo, newBrowser } from "./storage.fixtures";
import type { View } from "./view";

/** A game at a table. A person's moves are the letters a and b, and a script's the letter s. */
type Game = { id: string; start: string; moves: string; undone: string };
type Tab = { game: Game; earlier: Game[]; storage: FakeStorage; cleared: Set<string> };

const wasPlayed = ({ moves, undone }: Omit<Game, "id">) => /[ab]/.test(moves + undone);
const position = ({ start, moves }: Omit<Game, "id">) => `${start}:${moves}`;
const claim = (game: Game) => `${game.id}/${position(game)}`;

function viewOf(game: Game): View {
  const isBlank = !game.moves && !game.undone && !game.start.startsWith("set up");
  const autosave = memo(game.id, game, { played: wasPlayed(game) });
  return view({ id: game.id, memo: isBlank ? null : autosave });
}

function parse({ text }: { text: string }): Omit<Game, "id"> {
  const { start, moves, undone } = JSON.parse(text);
  return { start, moves: moves.join(""), undone: undone.join("") };
}

function runSequence(seed: number): void {
  let random = seed;
  function pick<T>(items: T[]): T {
    random = (random * 48271) % 2147483647;
    return items[random % items.length];
  }
  let lastId = 0;
  const copy = (game: Omit<Game, "id">): Game => ({ ...game, id: `${++lastId}` });
  // With only two deals and two moves, different games often begin alike.
  const deal = (start = pick(["x", "y"])) => copy({ start, moves: "", undone: "" });
  const newTab = (): Tab => ({
    ...{ game: deal(), earlier: [] },
    ...{ storage: new FakeStorage(), cleared: new Set() },
  });

  newBrowser();
  const tabs = range(3).map(newTab);
  const owed = new Set<string>();
  const listed = () => readRecentGames().map(parse);

  function show(tab: Tab, game: Game): void {
    if (game.id !== tab.game.id) tab.earlier = [tab.game, ...tab.earlier.filter((g) => g !== game)];
    updateRecentGames(viewOf(tab.game), viewOf(game));
    tab.game = game;
  }
  function change(tab: Tab, moves: string, undone: string): void {
    show(tab, { ...tab.game, moves, undone });
    if (!wasPlayed(tab.game)) return;
    const offer = gameToOffer(readRecentGames(), viewOf(deal()));
    deepEqual(offer && parse(offer), { start: tab.game.start, moves, undone });
  }
  function advance(tab: Tab, move: string, undone = ""): void {
    change(tab, tab.game.moves + move, undone);
    if (move !== "s") owed.add(claim(tab.game));
  }

  const actions: Record<string, (tab: Tab) => unknown> = {
    move: (tab) => advance(tab, pick(["a", "b"])),
    undo(tab) {
      const { moves, undone } = tab.game;
      if (!moves) return;
      for (const set of [owed, ...tabs.map(({ cleared }) => cleared)]) set.delete(claim(tab.game));
      change(tab, moves.slice(0, -1), moves.slice(-1) + undone);
    },
    redo: (tab) => tab.game.undone && advance(tab, tab.game.undone[0], tab.game.undone.slice(1)),
    reload(tab) {
      const { game } = tab;
      tab.game = deal();
      show(tab, copy(game));
      tab.earlier = [];
    },
    reopen: (tab) => Object.assign(tab, newTab()),
    resume: (tab) => listed().length && show(tab, copy(pick(listed()))),
    back: (tab) => tab.earlier.length && show(tab, pick(tab.earlier)),
    newGame: (tab) => show(tab, deal()),
    editor: (tab) => show(tab, deal(`set up ${lastId}`)),
    scriptedTable(tab) {
      Object.assign(tab, { game: deal(), earlier: [] });
      for (const move of "ss") advance(tab, move);
    },
    clear(tab) {
      clearRecentGames();
      for (const each of owed) tab.cleared.add(each);
      owed.clear();
    },
    restore(tab) {
      restoreRecentGames();
      for (const each of tab.cleared) owed.add(each);
      tab.cleared.clear();
    },
  };

  const names = [...Object.keys(actions), ...range(6).map(() => "move"), "undo", "resume"];
  const log: string[] = [];
  for (const _ of range(60)) {
    const [name, tab] = [pick(names), pick(tabs)];
    const before = listed();
    const wasListed = before.some((game) => position(game).startsWith(position(tab.game)));
    const hasRedo = tab.game.undone !== "";
    log.push(`${name} in tab ${tabs.indexOf(tab)}`);
    Object.assign(globalThis, { sessionStorage: tab.storage });
    actions[name](tab);

    const after = listed();
    const check = (holds: boolean, fault: string) => ok(holds, `${fault}. Seed ${seed}: ${log}`);
    for (const each of owed) {
      const isListed = after.some((game) =>
        (position(game) + game.undone).startsWith(each.split("/")[1]),
      );
      check(isListed, `${each} is lost`);
    }
    check(after.every(wasPlayed), "A game is listed that nobody played");
    check(new Set(after.map((game) => JSON.stringify(game))).size === after.length, "A duplicate");
    if (["reload", "resume", "newGame", "editor"].includes(name) && wasListed && !hasRedo) {
      check(after.length <= before.length, "The list has grown without a move");
    }
  }
}

test("no game is lost, whatever the order of tabs, reloads and scripted tables", () => {
  for (const seed of range(300)) runSequence(seed + 1);
});
