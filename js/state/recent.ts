// The games that this browser remembers, the latest first.

import { recall, remember } from "./storage";
import type { Memo, View } from "./view";

/** `declined` is set once its offer has been closed, until the game changes. */
export type Recent = Memo & { time: number; declined?: boolean };

const NAME = "games.1"; // the number is the format's version
const MAX_GAMES = 12;

const isText = (value: unknown) => typeof value === "string";

function isRecent(game: Partial<Recent> | null): game is Recent {
  const { id, text, seats, scores, time, turn, turns } = game ?? {};
  return (
    isText(id) &&
    isText(text) &&
    Array.isArray(seats) &&
    seats.every((seat) => seat && isText(seat.name ?? "") && isText(seat.label ?? "")) &&
    Array.isArray(scores) &&
    scores.length === seats.length &&
    [turn, turns, ...scores].every(Number.isFinite) &&
    typeof time === "number" &&
    !Number.isNaN(new Date(time).getTime())
  );
}

export function recentGames(): Recent[] {
  const stored = recall(NAME);
  return Array.isArray(stored) ? stored.filter(isRecent) : [];
}

/** When the list is full, the oldest finished game makes room before any unfinished one does. */
export function withGame(games: Recent[], game: Recent): Recent[] {
  const others = games.filter(({ id }) => id !== game.id);
  if (others.length >= MAX_GAMES)
    others.splice(
      others.findLastIndex(({ over }) => over),
      1,
    );
  return [game, ...others];
}

export function keep(memo: Memo): void {
  remember(NAME, withGame(recentGames(), { ...memo, time: Date.now() }));
}

export function decline(id: string): void {
  const games = recentGames().map((game) => (game.id === id ? { ...game, declined: true } : game));
  remember(NAME, games);
}

export function forgetAll(): void {
  remember(NAME, []);
}

export const isKept = ({ memo }: View) => recentGames().some(({ text }) => text === memo?.text);

/** The game to offer at a table that has just opened: the last one played, if it is unfinished. */
export function gameToOffer(games: Recent[], view: View): Recent | null {
  if (games.some(({ id }) => id === view.id) || view.seats.every((seat) => seat.bot)) return null;
  const last = games.find(({ kind }) => kind === (view.puzzle ? "puzzle" : "game"));
  return last && !last.over && !last.declined ? last : null;
}
