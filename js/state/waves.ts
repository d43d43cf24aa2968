// A wave is the sets that pop at the same moment. Only with `pop_together` is that more than one.

import { type Cell, includesCell } from "./marbles";
import type { GameEvent, Popped } from "./view";

/** The `Popped` events that follow each other directly belong to one wave. */
export function wavesIn(events: GameEvent[]): Popped[][] {
  const waves: Popped[][] = [];
  for (const [index, event] of events.entries()) {
    if (event.type !== "Popped") continue;
    if (events[index - 1]?.type !== "Popped") waves.push([]);
    waves[waves.length - 1].push(event);
  }
  return waves;
}

/** The cells of these sets. A joker that belongs to several of them is listed once. */
export const cellsOf = (sets: { cells: Cell[] }[]) =>
  sets
    .flatMap(({ cells }) => cells)
    .filter((cell, index, all) => !includesCell(all.slice(0, index), cell));

export const sharedJokers = (wave: Popped[]) =>
  cellsOf(wave).filter((cell) => wave.filter(({ cells }) => includesCell(cells, cell)).length > 1);

/** The point cards that are taken first: one, or one for each set of a wave. */
export function firstCardsTaken(events: GameEvent[]) {
  const beforeFirstCard = events.slice(
    0,
    events.findIndex(({ type }) => type === "Scored"),
  );
  const count = wavesIn(beforeFirstCard)[0]?.length ?? 1;
  return events.filter((event) => event.type === "Scored").slice(0, count);
}
