// Stands in for the browser's storage, and for the autosaves that Python sends, in the unit tests.

import { BOT, PERSON } from "./fixtures";
import type { Autosave } from "./view";

export class FakeStorage {
  isFull = false;
  private readonly items = new Map<string, string>();

  getItem(key: string): string | null {
    return this.items.get(key) ?? null;
  }

  setItem(key: string, value: string): void {
    if (this.isFull) throw new Error("QuotaExceededError");
    this.items.set(key, value);
  }
}

/** Gives the code under test empty storage, and returns the localStorage. */
export function newBrowser(): FakeStorage {
  const localStorage = new FakeStorage();
  Object.assign(globalThis, { localStorage, sessionStorage: new FakeStorage() });
  return localStorage;
}

/** Each letter of `moves` and `undone` stands for a move. */
export type MemoParts = { start?: string; moves?: string; undone?: string; names?: string[] };

export function memo(id: string, parts: MemoParts = {}, more: Partial<Autosave> = {}): Autosave {
  const { start = id, moves = "a", undone = "", names = [null, null] } = parts;
  const data = { id, start, names, bots: [null, "greedy"], moves: [...moves], undone: [...undone] };
  return {
    ...{ id, kind: "game", text: JSON.stringify(data), played: true, playedLast: true },
    ...{ seats: [PERSON, BOT], scores: [0, 0], turn: 1, turns: 15, count: moves.length },
    ...{ over: false, ...more },
  };
}
