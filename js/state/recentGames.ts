// The list of recent games in localStorage, the latest first.

import { onlyBots } from "./state";
import { readStored, writeStored } from "./storage";
import type { Autosave, View } from "./view";

/** `declined` means that the player closed the offer to resume the game. Saving it clears that. */
export type RecentGame = Autosave & { time: number; declined?: boolean };

const STORAGE_KEY = "games.1"; // the number is the format's version
const MAX_GAMES = 12;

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

export function readRecentGames(): RecentGame[] {
  const stored = readStored(STORAGE_KEY);
  return Array.isArray(stored) ? stored.filter(isRecentGame) : [];
}

/** Puts `game` first. A full list loses its oldest finished game, or else its oldest game. */
export function withGame(games: RecentGame[], game: RecentGame): RecentGame[] {
  const others = games.filter(({ id }) => id !== game.id);
  if (others.length >= MAX_GAMES) {
    const oldestFinished = others.findLastIndex(({ over }) => over);
    others.splice(oldestFinished < 0 ? others.length - 1 : oldestFinished, 1);
  }
  return [game, ...others];
}

export function saveRecentGame(memo: Autosave): void {
  writeStored(STORAGE_KEY, withGame(readRecentGames(), { ...memo, time: Date.now() }));
}

export function markDeclined(id: string): void {
  const mark = (game: RecentGame) => (game.id === id ? { ...game, declined: true } : game);
  writeStored(STORAGE_KEY, readRecentGames().map(mark));
}

export function clearRecentGames(): void {
  writeStored(STORAGE_KEY, []);
}

/** Whether the list holds this game with all of its moves so far. */
export const isSaved = ({ memo }: View) =>
  readRecentGames().some(({ text }) => text === memo?.text);

/**
 * The game that a newly opened table offers to resume: the latest one of its kind (game or puzzle),
 * if that is unfinished. There is no offer if only bots play, or if the table's game is listed.
 */
export function gameToOffer(games: RecentGame[], view: View): RecentGame | null {
  if (games.some(({ id }) => id === view.id) || onlyBots(view)) return null;
  const latest = games.find(({ kind }) => kind === (view.puzzle ? "puzzle" : "game"));
  return latest && !latest.over && !latest.declined ? latest : null;
}
