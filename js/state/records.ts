// The browser's record against each bot, in localStorage. Python decides which games count.

import { readStored, writeStored } from "./storage";
import type { BotResult, View } from "./view";

const STORAGE_KEY = "records.1"; // the number is the format's version

function readResults(): BotResult[] {
  const stored = readStored(STORAGE_KEY);
  return Array.isArray(stored) ? stored.filter(Boolean) : [];
}

/** The games that were won, drawn and lost against a bot at this browser. Null if there is none. */
export function recordAgainst(label: string) {
  const results = readResults().filter(({ bot }) => bot === label);
  const count = (wanted: BotResult["outcome"]) =>
    results.filter(({ outcome }) => outcome === wanted).length;
  return results.length ? { won: count("won"), drawn: count("drawn"), lost: count("lost") } : null;
}

/** Whether the record has another ending of this game, from before an undo. */
export const endedOtherwise = ({ game, bot, outcome }: BotResult) =>
  readResults().some((each) => each.game === game && each.bot === bot && each.outcome !== outcome);

/** Counts a game that has ended between the views `old` and `view`. Its first result stands. */
export function updateRecords(old: View, view: View): void {
  if (view.id !== old.id || old.frame.over || !view.botResults.length) return;
  const results = readResults();
  if (results.some(({ game }) => game === view.botResults[0].game)) return;
  writeStored(STORAGE_KEY, [...results, ...view.botResults]);
}
