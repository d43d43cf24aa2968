// The list of recent games in localStorage, the latest first.
//
// An entry's id names one table's copy of a game, so no other table saves under it. Another table
// replaces the entry only with a game that contains all of its moves. If that table later takes
// some of these moves back and plays others, the replaced entry returns to the list.

import { isCopy, onlyBots } from "./state";
import { isTime, readStored, writeStored } from "./storage";
import type { Autosave, View } from "./view";

export type RecentGame = Autosave & {
  time: number;
  /** Whether the player has closed the offer to resume the game. Saving it clears that. */
  declined?: boolean;
  /** The longest entry that this one has replaced, if that was finished or another table's. */
  inherited?: RecentGame;
};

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
    isTime(time)
  );
}

const validGames = (stored: unknown) => (Array.isArray(stored) ? stored.filter(isRecentGame) : []);

export const readRecentGames = () => validGames(readStored(STORAGE_KEY));

/** The games that were cleared from the list in this tab. */
export const readClearedGames = () => validGames(readStored(CLEARED_KEY, "sessionStorage"));

/** The parts of an autosave's text that tell games apart. Null if the text is damaged. */
function parseMemo({ text }: Autosave): { setup: string; all: string[] } | null {
  try {
    const { start, names, bots, moves, undone = [] } = JSON.parse(text);
    return { setup: JSON.stringify([start, names, bots]), all: [...moves, ...undone] };
  } catch {
    return null;
  }
}

/** Whether `whole` has the deal and the seats of `part`, and all of its moves, made or undone. */
function hasMovesOf(whole: Autosave, part: Autosave): boolean {
  const [outer, inner] = [parseMemo(whole), parseMemo(part)];
  if (!outer || !inner || outer.setup !== inner.setup) return false;
  return inner.all.every((move, number) => move === outer.all[number]);
}

/** Whether `whole` has the moves of `part`, and has made at least as many of them. */
const contains = (whole: Autosave, part: Autosave) =>
  hasMovesOf(whole, part) && part.count <= whole.count;

const replaces = (game: Autosave, other: Autosave) => game.id === other.id || contains(game, other);

/** Whether `entry` has more moves than `other`, or has made more of the same ones. */
const isFurther = (entry: Autosave, other: Autosave) =>
  !hasMovesOf(other, entry) || (hasMovesOf(entry, other) && entry.count > other.count);

/** `game` must have the moves of all `entries`, so the furthest of them has those of the rest. */
function inheriting(game: RecentGame, ...entries: RecentGame[]): RecentGame {
  const all = [game.inherited, ...entries.flatMap((entry) => [entry, entry.inherited])];
  const candidates = all.filter((entry) => entry !== undefined).filter(isRecentGame);
  if (!candidates.length) return game;
  const furthest = candidates.reduce((best, entry) => (isFurther(entry, best) ? entry : best));
  return { ...game, inherited: { ...furthest, inherited: undefined } };
}

/** Puts `game` first, in place of the entries that it replaces. */
function withGameFirst(games: RecentGame[], game: RecentGame): RecentGame[] {
  const replaced = games.filter((other) => replaces(game, other));
  const inherited = replaced
    .flatMap((other) => (other.id === game.id && !other.over ? (other.inherited ?? []) : other))
    .filter(isRecentGame);
  const kept = inherited.filter((entry) => hasMovesOf(game, entry));
  const others = games.filter((other) => !replaced.includes(other));
  const lost = inherited.filter((entry) => !kept.includes(entry));
  return [inheriting(game, ...kept), ...lost.reduce(withEntryBack, others)];
}

/** Lists a replaced entry again, unless another one has its moves and can inherit it. */
function withEntryBack(games: RecentGame[], entry: RecentGame): RecentGame[] {
  const holder = games.findIndex((game) => hasMovesOf(game, entry));
  if (holder >= 0) return games.with(holder, inheriting(games[holder], entry));
  // Under its old id, its old table could overwrite it.
  return [{ ...entry, id: Math.random().toString(36).slice(2) }, ...games];
}

/** Puts `game` first. A full list loses its oldest finished game, or else its oldest game. */
export function withGame(games: RecentGame[], game: RecentGame): RecentGame[] {
  const [first, ...others] = withGameFirst(games, game);
  if (others.length >= Math.max(games.length, MAX_GAMES)) {
    const oldestFinished = others.findLastIndex(({ over }) => over);
    others.splice(oldestFinished < 0 ? others.length - 1 : oldestFinished, 1);
  }
  return [first, ...others];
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
const merged = (newer: RecentGame[], older: RecentGame[]) =>
  newer.reduceRight(withGameFirst, older);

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
 * only bots play, if the table's game is listed, or in an analysis or a retry.
 */
export function gameToOffer(games: RecentGame[], view: View): RecentGame | null {
  if (games.some(({ id }) => id === view.id) || onlyBots(view) || isCopy(view)) return null;
  const latest = games
    .filter(({ over, playedLast }) => !over || playedLast !== false)
    .find(({ kind }) => kind === (view.puzzle ? "puzzle" : "game"));
  return latest && !latest.over && !latest.declined ? latest : null;
}
