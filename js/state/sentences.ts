// Describes players, marbles, moves and results in the table's language.

import { letterOf, type Rows, range, widthOf } from "./marbles";
import type { Say } from "./translation";
import type { GameEvent, Option, Player, Step, Summary, View } from "./view";

/** What most functions here need. Callers pass the TableController, which has both fields. */
export type TextContext = { say: Say; view: View };

const formatList = (view: View, parts: string[]) =>
  new Intl.ListFormat(view.language).format(parts);

export const colorName = (say: Say, color: string) => say(letterOf(color));

/** "red", "joker" or "empty" */
export const marbleName = (say: Say, letter: string) => say(letter === "." ? "empty" : letter);

/** The headings of the point board's columns, such as "3", "4" and "5+". */
export const setSizeLabels = (minSize: number) => [minSize, minSize + 1, `${minSize + 2}+`];

/** "Column 2 from the bottom: red, blue.", for screen readers. */
export function columnText(say: Say, rows: Rows, column: number): string {
  const letters = rows.map((row) => row[column]).filter((letter) => letter !== ".");
  const marbles = letters.reverse().map((letter) => say(letter));
  return say("column", { n: column + 1, marbles: marbles.join(", ") || say("empty") });
}

/** All columns of a runway or a card, for screen readers. */
export const gridText = (say: Say, rows: Rows) =>
  range(widthOf(rows))
    .map((column) => columnText(say, rows, column))
    .join(" ");

/** The translated name of a built-in bot. Any other bot's label is returned as it is. */
export function botName(say: Say, label: string): string {
  const name = say(`bots.${label}`);
  return name.startsWith("bots.") ? label : name;
}

/** Whether to call this player "you": they have no name, and are the only person in the game. */
export const isYou = (seats: Player[], player: number) =>
  !seats[player].name && seats.every((seat, index) => !seat.label === (index === player));

export function playerName({ say, view }: TextContext, player: number, seats = view.seats): string {
  const { name, label } = seats[player];
  const needsNumber = seats.filter((seat) => seat.label === label).length > 1;
  if (name) return name;
  if (label) return botName(say, label) + (needsNumber ? ` ${player + 1}` : "");
  return isYou(seats, player) ? say("you") : say("player", { n: player + 1 });
}

/** "columns 2–4", counted from 1 as under the runway. */
const columnRangeText = (say: Say, columns: number[]) =>
  say("place", { n: columns.length, first: columns[0] + 1, last: (columns.at(-1) ?? 0) + 1 });

/** "Card 2 turned 90° in columns 2–4" */
export function moveText(say: Say, option: Pick<Option, "move" | "columns">): string {
  const { move, card = 0, rotation, color } = option.move;
  return say(rotation ? "move_turned" : `move_${move}`, {
    card: card + 1,
    rotation,
    place: columnRangeText(say, option.columns),
    color: color && colorName(say, color),
  });
}

/** "pops 4 red for 5 points and wins a token" */
export function outcomeText(
  { say, view }: TextContext,
  { events, points }: { events: GameEvent[]; points: number },
): string {
  const parts = [];
  const sets = events
    .filter((event) => event.type === "Popped")
    .map(({ cells, color }) => say("set", { n: cells.length, color: colorName(say, color) }))
    .join(" + ");
  const takesHiddenCard = events.some((event) => event.type === "Scored" && event.hidden);
  const pointsText = say(takesHiddenCard ? "atLeast" : "points", { n: points });
  if (view.puzzle) parts.push(sets && say("popsOnly", { sets }));
  else if (sets || points) parts.push(say(sets ? "pops" : "takes", { sets, points: pointsText }));
  for (const type of ["Tipped", "TokenWon", "StarWon", "SoloCardDone"] as const) {
    const n = events.filter((event) => event.type === type).length;
    if (n) parts.push(say(type, { n }));
  }
  const last = events.at(-1);
  if (last?.type === "PopWanted") parts.push(say("makesSets", { n: last.sets.length }));
  return formatList(view, parts.filter(Boolean)) || say("popsNothing");
}

/** "Dropping in columns 2–4 pops 3 red for 4 points." */
export const dropText = (context: TextContext, option: Option) =>
  context.say("atColumns", {
    place: columnRangeText(context.say, option.columns),
    outcome: outcomeText(context, option),
  });

/** One sentence for each player who moved in `steps`, with the outcome of their moves together. */
export function recapText(context: TextContext, steps: Step[]): string {
  const { say, view } = context;
  const players = [...new Set(steps.map((step) => step.before.current))];
  const sentences = players.map((player) => {
    const ownSteps = steps.filter((step) => step.before.current === player);
    const events = ownSteps.flatMap((step) => step.events);
    const points = ownSteps.reduce((sum, step) => sum + step.points, 0);
    const subject = isYou(view.seats, player) ? say("yourMove") : playerName(context, player);
    return `${subject} ${outcomeText(context, { events, points })}.`;
  });
  return sentences.join(" ");
}

/** The puzzle's goal, or "" in an ordinary game. */
export function goalText({ say, view }: TextContext): string {
  const goal = view.puzzle?.goal;
  return goal ? say(goal === "clear" ? "goalClear" : "goalSets", { n: goal }) : "";
}

/** How the game or puzzle has ended, such as "You win!" */
export function resultText(context: TextContext): string {
  const { say, view } = context;
  const { winners, solo, puzzle, seats, frame } = view;
  if (puzzle) return say(puzzle.solved ? "solved" : "unsolved");
  if (solo && !winners.length) {
    return say(frame.soloDone < solo.order.length ? "lostCards" : "lostTarget");
  }
  if (!solo && seats.length === 1) return say("scored", { n: frame.seats[0].score });
  if (winners.length === 1 && isYou(seats, winners[0])) return say("youWin");
  const names = winners.map((player) => playerName(context, player));
  return say("wins", { n: winners.length, names: formatList(view, names) });
}

/** "Turn 4 of 15 · You: 12, Greedy bot: 15" */
export function summaryText(context: TextContext, game: Summary): string {
  const { say } = context;
  const { kind, seats, scores, over, turn, turns } = game;
  if (kind === "puzzle") return say("puzzle");
  const standing = scores.map((score, player) => `${playerName(context, player, seats)}: ${score}`);
  return `${say(over ? "finished" : "turn", { n: turn, turns })} · ${standing.join(", ")}`;
}
