// Players, moves and events as sentences.

import { only } from "./events";
import { letterOf } from "./marbles";
import type { GameEvent, Option, Player, Step, Summary, View } from "./view";
import type { Say } from "./words";

/** A table is one. */
export type Voice = { say: Say; view: View };

const listed = ({ view }: Voice, parts: string[]) =>
  new Intl.ListFormat(view.language).format(parts);

export const colorName = ({ say }: Voice, color: string) => say(letterOf(color));

export function botName({ say }: Voice, label: string): string {
  const name = say(`bots.${label}`);
  return name.startsWith("bots.") ? label : name;
}

/** The one person at the table is "you", unless they have a name. */
export const isYou = (seats: Player[], player: number) =>
  !seats[player].name && seats.every((seat, index) => !seat.label === (index === player));

export function nameOf(voice: Voice, player: number, seats = voice.view.seats): string {
  const { name, label } = seats[player];
  const twins = seats.filter((seat) => seat.label === label).length > 1;
  if (name) return name;
  if (label) return botName(voice, label) + (twins ? ` ${player + 1}` : "");
  return isYou(seats, player) ? voice.say("you") : voice.say("player", { n: player + 1 });
}

/** "columns 2–4": all that a move covers, numbered as on the runway. */
export const placeText = ({ say }: Voice, columns: number[]) =>
  say("place", { n: columns.length, first: columns[0] + 1, last: (columns.at(-1) ?? 0) + 1 });

/** "Card 2 turned 90° in columns 2–4" */
export function moveText(voice: Voice, option: Pick<Option, "move" | "columns">): string {
  const { move, card = 0, rotation, color } = option.move;
  return voice.say(rotation ? "move_turned" : `move_${move}`, {
    card: card + 1,
    rotation,
    place: placeText(voice, option.columns),
    color: color && colorName(voice, color),
  });
}

type Result = { events: GameEvent[]; points: number };

/** "pops 4 red for 5 points and wins a token" */
export function outcome(voice: Voice, { events, points: n }: Result): string {
  const { say } = voice;
  const parts = [];
  const sets = only(events, "Popped")
    .map(({ cells, color }) => say("set", { n: cells.length, color: colorName(voice, color) }))
    .join(" + ");
  const unsure = only(events, "Scored").some((event) => event.hidden);
  const points = say(unsure ? "atLeast" : "points", { n });
  if (voice.view.puzzle) parts.push(sets && say("popsOnly", { sets }));
  else if (sets || n) parts.push(say(sets ? "pops" : "takes", { sets, points }));
  for (const type of ["Tipped", "TokenWon", "StarWon", "SoloCardDone"] as const) {
    const n = only(events, type).length;
    if (n) parts.push(say(type, { n }));
  }
  const last = events.at(-1);
  if (last?.type === "PopWanted") parts.push(say("makesSets", { n: last.sets.length }));
  return listed(voice, parts.filter(Boolean)) || say("popsNothing");
}

/** What each player has done in `steps`. */
export function recap(voice: Voice, steps: Step[]): string {
  const players = [...new Set(steps.map((step) => step.before.current))];
  const sentences = players.map((player) => {
    const own = steps.filter((step) => step.before.current === player);
    const events = own.flatMap((step) => step.events);
    const points = own.reduce((sum, step) => sum + step.points, 0);
    const who = isYou(voice.view.seats, player) ? voice.say("yourMove") : nameOf(voice, player);
    return `${who} ${outcome(voice, { events, points })}.`;
  });
  return sentences.join(" ");
}

/** A puzzle's goal, or nothing. */
export function goalText({ say, view }: Voice): string {
  const n = view.puzzle?.goal;
  return n ? say(n === "clear" ? "goalClear" : "goalSets", { n }) : "";
}

export function verdict(voice: Voice): string {
  const { say } = voice;
  const { winners, solo, puzzle, seats, frame } = voice.view;
  if (puzzle) return say(puzzle.solved ? "solved" : "unsolved");
  if (solo && !winners.length) {
    return say(frame.soloDone < solo.order.length ? "lostCards" : "lostTarget");
  }
  if (!solo && seats.length === 1) return say("scored", { n: frame.seats[0].score });
  if (winners.length === 1 && isYou(seats, winners[0])) return say("youWin");
  const names = winners.map((player) => nameOf(voice, player));
  return say("wins", { n: winners.length, names: listed(voice, names) });
}

/** "Turn 4 of 15 · You: 12, Greedy bot: 15" */
export function gameText(voice: Voice, game: Summary): string {
  const { kind, seats, scores, over, turn, turns } = game;
  if (kind === "puzzle") return voice.say("puzzle");
  const standing = scores.map((score, player) => `${nameOf(voice, player, seats)}: ${score}`);
  return `${voice.say(over ? "finished" : "turn", { n: turn, turns })} · ${standing.join(", ")}`;
}
