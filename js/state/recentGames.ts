// The list of recent games in localStorage, the latest first.
//
// An entry's id names one table's copy of a game, so no other table saves under it. Another table
// replaces the entry only with a game that contains all of its moves.

import { onlyBots } from "./state";
import { readStored, writeStored } from "./storage";
import type { Autosave, View } from "./view";

/** `declined` means that the player closed the offer to resume the game. Saving it clears that. */
export type RecentGame = Autosave & { time: number; declined?: boolean };

const STORAGE_KEY = "games.1"; // the number is the format's version
const CLEARED_KEY = "cleared.1"; // in sessionStorage, in the same format
export const MAX_GAMES = 100;

const isString = (value: unknown) => typeof value === "string";

function isRecentGame(game: Partial<RecentGame> | null): game is RecentGame {
  const { id, text, seats, scores, time, turn, turns } = game ?? {};
  return (
    isString(id) &&
    isString(text) &&
    Array.isArray(seats) &&
    seats.every((seat) => seat && isString(seat.name ?? "") && isString(seat.label ?? "")) &&
    Array.isArray(scores) &&
    scores.length === seats.length &&
    [turn, turns, ...scores].every(Number.isFinite) &&
    typeof time === "number" &&
    !Number.isNaN(new Date(time).getTime())
  );
}

const validGames = (stored: unknown) => (Array.isArray(stored) ? stored.filter(isRecentGame) : []);

export const readRecentGames = () => validGames(readStored(STORAGE_KEY));

/** The games that were cleared from the list in this tab. */
export const readClearedGames = () => validGames(readStored(CLEARED_KEY, "sessionStorage"));

/** The parts of an autosave's text that tell games apart. Null if the text is damaged. */
function parseMemo({ text }: Autosave): { setup: string; made: string[]; all: string[] } | null {
  try {
    const { start, names, bots, moves, undone = [] } = JSON.parse(text);
    return { setup: JSON.stringify([start, names, bots]), made: moves, all: [...moves, ...undone] };
  } catch {
    return null;
  }
}

/** Whether `whole` has the deal and the seats of `part`, and all of its moves, made and undone. */
function contains(whole: Autosave, part: Autosave): boolean {
  const [outer, inner] = [parseMemo(whole), parseMemo(part)];
  if (!outer || !inner || outer.setup !== inner.setup) return false;
  const startsAlike = inner.all.every((move, number) => move === outer.all[number]);
  return startsAlike && inner.made.length <= outer.made.length;
}

const replaces = (game: Autosave, other: Autosave) => game.id === other.id || contains(game, other);

/** Puts `game` first. A full list loses its oldest finished game, or else its oldest game. */
export function withGame(games: RecentGame[], game: RecentGame): RecentGame[] {
  const others = games.filter((other) => !replaces(game, other));
  if (others.length === games.length && games.length >= MAX_GAMES) {
    const oldestFinished = others.findLastIndex(({ over }) => over);
    others.splice(oldestFinished < 0 ? others.length - 1 : oldestFinished, 1);
  }
  return [game, ...others];
}

function save(memo: Autosave): void {
  writeStored(STORAGE_KEY, withGame(readRecentGames(), { ...memo, time: Date.now() }));
}

/** Whether the list holds this game with all of its moves so far. */
export const isSaved = ({ memo }: View) =>
  !!memo && readRecentGames().some((game) => contains(game, memo));

/** Brings the list up to date after a table's view has changed from `old` to `view`. */
export function updateRecentGames(old: View, view: View): void {
  const { memo } = view;
  if (view.id === old.id) {
    if (memo?.played && memo.text !== old.memo?.text) save(memo);
    return;
  }
  if (old.memo?.played && !isSaved(old)) save(old.memo);
  if (!memo) return;
  // A resumed game takes over its entry, and so does a link that brings further moves.
  const continues = (game: RecentGame) =>
    contains(memo, game) && (memo.played || game.text === memo.text || game.count < memo.count);
  if (readRecentGames().some(continues) || (memo.played && !isSaved(view))) save(memo);
}

export function markDeclined(id: string): void {
  const mark = (game: RecentGame) => (game.id === id ? { ...game, declined: true } : game);
  writeStored(STORAGE_KEY, readRecentGames().map(mark));
}

/** The games of `newer`, followed by those of `older` that none of them replaces. */
const merged = (newer: RecentGame[], older: RecentGame[]) => [
  ...newer,
  ...older.filter((other) => !newer.some((game) => replaces(game, other))),
];

/** Empties the list. Until the tab is closed, `restoreRecentGames` brings the games back. */
export function clearRecentGames(): void {
  writeStored(CLEARED_KEY, merged(readRecentGames(), readClearedGames()), "sessionStorage");
  writeStored(STORAGE_KEY, []);
}

export function restoreRecentGames(): void {
  const restored = writeStored(STORAGE_KEY, merged(readRecentGames(), readClearedGames()));
  if (restored) writeStored(CLEARED_KEY, [], "sessionStorage");
}

/**
 * The game that a newly opened table offers to resume: the latest one of its kind (game or puzzle),
 * if that is unfinished. A game that a script has finished is passed over. There is no offer if
 * only bots play, or if the table's game is listed.
 */
export function gameToOffer(games: RecentGame[], view: View): RecentGame | null {
  if (games.some(({ id }) => id === view.id) || onlyBots(view)) return null;
  const latest = games
    .filter(({ over, playedLast }) => !over || playedLast !== false)
    .find(({ kind }) => kind === (view.puzzle ? "puzzle" : "game"));
  return latest && !latest.over && !latest.declined ? latest : null;
}
