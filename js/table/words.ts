// Moves and events as sentences.

import { letterOf } from "../shared/marbles";
import type { Table } from "./table";
import type { GameEvent, Move, Option } from "./types";

export const only = <T extends GameEvent["type"]>(events: GameEvent[], type: T) =>
  events.filter((event) => event.type === type) as (GameEvent & { type: T })[];

export const total = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0);

export const pointsIn = (events: GameEvent[]) =>
  total(only(events, "Scored").map((event) => event.points));

export const listed = (t: Table, parts: string[]) => new Intl.ListFormat(t.language).format(parts);

export const colorName = (t: Table, color = "") => t.say(letterOf(color));

export function botName(t: Table, label: string): string {
  const name = t.say(`bot_${label}`);
  return name.startsWith("bot_") ? label : name;
}

export function isYou(t: Table, player: number): boolean {
  const { seats } = t.view;
  return !seats[player].name && seats.every((seat, index) => !seat.label === (index === player));
}

export function nameOf(t: Table, player: number): string {
  const { name, label } = t.view.seats[player];
  const twins = t.view.seats.filter((seat) => seat.label === label).length > 1;
  if (name) return name;
  if (label) return botName(t, label) + (twins ? ` ${player + 1}` : "");
  return isYou(t, player) ? t.say("you") : t.say("player", { n: player + 1 });
}

/** "Card 2, turned 90°, at column 3" */
export function moveText(t: Table, { move, card = 0, rotation, column = 0, color }: Move): string {
  const values = { card: card + 1, rotation, column: column + 1 };
  return t.say(`move_${move}`, { ...values, color: color && colorName(t, color) });
}

/** "pops 4 red for 5 points and wins a token" */
export function outcome(t: Table, { events, group }: Omit<Option, "move">, idle = "popsNothing") {
  const { say } = t;
  const parts = [];
  const named = (each: NonNullable<Option["group"]>) =>
    say("set", { n: each.cells.length, color: colorName(t, each.color) });
  const sets = only(events, "Popped").map(named).join(" + ");
  const unsure = only(events, "Scored").some((event) => event.hidden);
  const n = pointsIn(events);
  const points = say(unsure ? "atLeast" : "points", { n });
  if (sets || n) parts.push(say(sets ? "pops" : "takes", { sets, points }));
  for (const type of ["Tipped", "TokenWon", "StarWon", "SoloCardDone"] as const) {
    const n = only(events, type).length;
    if (n) parts.push(say(type, { n }));
  }
  const last = events.at(-1);
  if (last?.type === "PopWanted") parts.push(say("makesSets", { n: last.sets.length }));
  if (!parts.length) return group ? say("builds", { set: named(group) }) : say(idle);
  return listed(t, parts);
}

/** The outcome of a move that the expert has chosen. */
export const reason = (t: Table, best: Option) =>
  outcome(t, best, best.move.move === "redeem" ? "prepares" : "keepsOpen");

/** What each player has done since a person last decided. */
export function recap(t: Table, steps = t.view.steps): string {
  const players = [...new Set(steps.map((step) => step.before.current))];
  const sentences = players.map((player) => {
    const events = steps.flatMap((step) => (step.before.current === player ? step.events : []));
    return `${isYou(t, player) ? t.say("yourMove") : nameOf(t, player)} ${outcome(t, { events })}.`;
  });
  return sentences.join(" ");
}

export function goal(t: Table): string {
  const n = t.view.puzzle?.goal;
  return n ? t.say(n === "clear" ? "goalClear" : "goalSets", { n }) : "";
}

export const decimal = (t: Table, n: number) =>
  n.toLocaleString(t.language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export const signed = (t: Table, n: number) => (n < -0.05 ? "−" : "+") + decimal(t, Math.abs(n));

export function verdict(t: Table): string {
  const { winners, solo, puzzle, seats, frame } = t.view;
  const names = listed(
    t,
    winners.map((player) => nameOf(t, player)),
  );
  if (puzzle) return t.say(puzzle.solved ? "solved" : "unsolved");
  if (solo && !winners.length) return t.say(frame.soloDone < 4 ? "lostCards" : "lostTarget");
  if (!solo && seats.length === 1) return t.say("scored", { n: frame.seats[0].score });
  if (winners.length === 1 && isYou(t, winners[0])) return t.say("youWin");
  return t.say("wins", { n: winners.length, names });
}
