// What plopp_widget/experiments/league_page.py puts into the page.

import type { Cell } from "../state/marbles";
import type { Words } from "../state/translation";

export type Seat = 0 | 1;
export const SEATS = [0, 1] as const;

/** Runways and cards are their rows with "/" between them, and tokens are letters. */
export type Frame = {
  turn: number;
  /** The seat whose move is shown. */
  player: Seat;
  /** The key of a text, and the number in it. */
  caption: [key: string, n?: number];
  cards: (string | null)[];
  /** The slot of the card that is being played, or -1. */
  slot: number;
  /** The marbles that are about to pop. */
  rings: Cell[];
  scores: number[];
  stars: number[];
} & Record<`runway${Seat}` | `tokens${Seat}`, string> &
  Record<`points${number}`, [value: number, tier: string][]>;

export type Game = {
  /** These four have an item for each seat. A bot is given by its index in `League.bots`. */
  bots: number[];
  scores: number[];
  won: boolean[];
  forfeit: boolean[];
  turns: number;
  /** The headings of the point board's columns. */
  sizes: string[];
  /** For each frame, what differs from the one before. */
  changes: Partial<Frame>[];
};

export type Bot = {
  name: string;
  /** Absent if the bot finished no game. Such bots come last. */
  rank?: { place: number; rating: number; low: number; high: number };
  remarks: string[];
  faults: string[];
};

export type League = {
  words: Words;
  summary: string;
  whichGames: string;
  bots: Bot[];
  games: Game[];
};

export function unpack(base64: string): Promise<League> {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

export function framesOf(game: Game): Frame[] {
  const frames: Frame[] = [];
  for (const change of game.changes) frames.push({ ...frames.at(-1), ...change } as Frame);
  return frames;
}
