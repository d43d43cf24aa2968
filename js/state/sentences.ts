// Describes players, marbles, moves and results in the table's language.

import { skillIn } from "./levels";
import { letterOf, type Rows, range, widthOf } from "./marbles";
import { isOwnSeat } from "./state";
import type { Say } from "./translation";
import type { Option, Player, Popped, Step, Summary, View } from "./view";
import { sharedJokers, wavesIn } from "./waves";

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
export function botName(
  { say, view }: { say: Say; view: Pick<View, "levels"> },
  label: string,
): string {
  const [level, skill] = [view.levels.indexOf(label) + 1, skillIn(label)];
  if (level) return say("level_bot", { n: level });
  if (skill !== undefined) return say("skill_bot", { n: skill });
  const name = say(`bots.${label}`);
  return name.startsWith("bots.") ? label : name;
}

export const botNames = (context: TextContext, labels: string[]) =>
  formatList(
    context.view,
    labels.map((label) => botName(context, label)),
  );

/** "corners touch, 5 face-up cards", or "" for the standard rules. */
export const rulesText = (say: Say, rules: Summary["rules"]) =>
  Object.entries(rules ?? {})
    .map(([name, n]) => say(`rule_${name}`, { n }))
    .join(", ");

/** Whether to call this player "you": they have no name, and are the only person in the game. */
export const isYou = (seats: Player[], player: number) =>
  !seats[player].name && seats.every((seat, index) => !seat.label === (index === player));

export function playerName({ say, view }: TextContext, player: number, seats = view.seats): string {
  const { name, label } = seats[player];
  const needsNumber = seats.filter((seat) => seat.label === label).length > 1;
  if (name) return name;
  if (label) return botName({ say, view }, label) + (needsNumber ? ` ${player + 1}` : "");
  return isYou(seats, player) ? say("you") : say("player", { n: player + 1 });
}

/** Whether sentences address this player. A guest in a room is "you", and has a name too. */
const isAddressed = (view: View, player: number) =>
  view.room ? isOwnSeat(view, player) : isYou(view.seats, player);

/** Fills in a text about a player. For the player who is "you", it uses the key `${key}_you`. */
export function sayAbout(context: TextContext, player: number, key: string, values = {}): string {
  const form = isAddressed(context.view, player) ? `${key}_you` : key;
  return context.say(form, { name: playerName(context, player), ...values });
}

/** "4 red" */
export const setText = (say: Say, n: number | string, color: string) => say(`set.${color}`, { n });

/** "a red token" or "2 red tokens" */
export const tokenText = (say: Say, n: number, color: string) => say(`token.${color}`, { n });

/** The values for a sentence about a move. Cards and columns count from 1, as on the screen. */
function moveValues(say: Say, { move, columns, events }: Option) {
  const { card = 0, rotation, color } = move;
  const popped = events.find((event) => event.type === "Popped");
  const last = (columns.at(-1) ?? 0) + 1;
  return {
    card: card + 1,
    rotation,
    place: say("place", { n: columns.length, first: columns[0] + 1, last }),
    color: color && colorName(say, color),
    token: color && tokenText(say, 1, color),
    set: popped && setText(say, popped.cells.length, popped.color),
  };
}

/** "Card 2 (turned 90°) in columns 2–4" */
export function moveText(say: Say, option: Option): string {
  const { move, rotation } = option.move;
  const text = say(rotation ? "move_turned" : `move_${move}`, moveValues(say, option));
  return text[0].toUpperCase() + text.slice(1);
}

/** "Greedy bot drops card 2 in columns 2–4." */
export const botMoveText = (context: TextContext, step: Step) =>
  context.say(`plays_${step.move.move}`, {
    name: playerName(context, step.before.current),
    ...moveValues(context.say, step),
  });

/** "4 red", or "4 yellow and 3 red at once (sharing a joker)" */
function waveText({ say, view }: TextContext, wave: Popped[]): string {
  const names = wave.map(({ cells, color }) => setText(say, cells.length, color));
  const [sets, n] = [formatList(view, names), sharedJokers(wave).length];
  return wave.length > 1 ? say(n ? "sharingJokers" : "atOnce", { sets, n }) : sets;
}

type MoveResult = Pick<Option, "events" | "points">;

/** What pops ("4 red"), what that wins ("5 points and a token"), and which of the two there is. */
function outcomeValues({ say, view }: TextContext, { events, points }: MoveResult) {
  const sets = wavesIn(events).map((wave) => waveText({ say, view }, wave));
  const takesHiddenCard = events.some((event) => event.type === "Scored" && event.hidden);
  const gains =
    points && !view.puzzle ? [say(takesHiddenCard ? "atLeast" : "points", { n: points })] : [];
  for (const type of ["TokenWon", "StarWon", "SoloCardDone"] as const) {
    const n = events.filter((event) => event.type === type).length;
    if (n) gains.push(say(type, { n }));
  }
  const kind = [sets.length && "pops", gains.length && "wins"].filter(Boolean).join("_");
  return { kind, sets: formatList(view, sets), gains: formatList(view, gains) };
}

/** "This pops 4 red for 5 points." It is "" if the move neither pops nor wins anything. */
export function outcomeText(context: TextContext, outcome: MoveResult): string {
  const { kind, ...values } = outcomeValues(context, outcome);
  const last = outcome.events.at(-1);
  const choice = last?.type === "PopWanted" && context.say("makesSets", { n: last.sets.length });
  return [kind && context.say(`preview_${kind}`, values), choice].filter(Boolean).join(" ");
}

/** "Card 2 in columns 2–4. This pops 4 red for 5 points." */
export const moveAndOutcomeText = (context: TextContext, option: Option) =>
  `${moveText(context.say, option)}. ${outcomeText(context, option)}`;

/** What a person's move does or, if nothing pops, where it lands. */
export function dropText(context: TextContext, option: Option): string {
  const { say } = context;
  const plain = option.columns.length
    ? say("fits", moveValues(say, option))
    : `${moveText(say, option)}.`;
  return outcomeText(context, option) || plain;
}

/** What each player has tipped out, popped and won in `steps`. A quiet turn is left out. */
export function recapText(context: TextContext, steps: Step[]): string {
  const players = [...new Set(steps.map((step) => step.before.current))];
  const sentences = players.flatMap((player) => {
    const ownSteps = steps.filter((step) => step.before.current === player);
    const events = ownSteps.flatMap((step) => step.events);
    const points = ownSteps.reduce((sum, step) => sum + step.points, 0);
    const { kind, ...values } = outcomeValues(context, { events, points });
    return [
      events.some(({ type }) => type === "Tipped") && sayAbout(context, player, "tipped"),
      kind && sayAbout(context, player, `recap_${kind}`, values),
    ];
  });
  return sentences.filter(Boolean).join(" ");
}

/** Where the previous player's card went, for a round in which nothing has popped. */
export function lastDropText(context: TextContext): string {
  const { say, view } = context;
  const step = view.steps.findLast(({ move }) => move.move === "drop");
  if (!step || step.before.current === view.frame.current || isAddressed(view, step.before.current))
    return "";
  return say("dropped", {
    name: playerName(context, step.before.current),
    ...moveValues(say, step),
  });
}

/** The puzzle's goal, or "" in an ordinary game. */
export function goalText({ say, view }: TextContext): string {
  const goal = view.puzzle?.goal;
  return goal ? say(goal === "clear" ? "goalClear" : "goalSets", { n: goal }) : "";
}

/** Whether several bots share the win against a person, for whom that is no tie. */
const botsShareTheWin = ({ winners, seats }: View) =>
  winners.every((player) => seats[player].label) && seats.some(({ label }) => !label);

const winnerNames = (context: TextContext) =>
  formatList(
    context.view,
    context.view.winners.map((player) => playerName(context, player)),
  );

/** How the game or puzzle has ended, such as "You win!" */
export function resultText(context: TextContext): string {
  const { say, view } = context;
  const { winners, solo, puzzle, seats, frame } = view;
  if (puzzle) return say(puzzle.solved ? "solved" : "unsolved");
  if (solo && !winners.length) return say("soloLost");
  if (!solo && seats.length === 1) return say("points", { n: frame.seats[0].score });
  if (winners.length === 1) return sayAbout(context, winners[0], "wins");
  return botsShareTheWin(view) ? say("othersWin", { names: winnerNames(context) }) : say("tie");
}

/** The line under the result: the lead, who shares the win, or how a solo game's goals stand. */
export function marginText(context: TextContext): string {
  const { say, view } = context;
  const { winners, solo, frame } = view;
  const [best, second] = frame.seats.map(({ score }) => score).sort((a, b) => b - a);
  const points = say("points", { n: best });
  if (solo) {
    const cards = { done: frame.soloDone, cards: solo.order.length };
    return say("soloResult", { points, target: solo.target, ...cards });
  }
  if (second === undefined) return say("gameOver");
  if (winners.length === 1) return say("lead", { best, second });
  return say(botsShareTheWin(view) ? "each" : "shareWin", { names: winnerNames(context), points });
}

/** "Turn 4 of 15 · You: 12, Greedy bot: 15" */
export function summaryText(context: TextContext, game: Summary): string {
  const { say } = context;
  const { kind, seats, scores, over, turn, turns } = game;
  if (kind === "puzzle") return say("puzzle");
  const standing = scores.map((score, player) => `${playerName(context, player, seats)}: ${score}`);
  const progress = say(over ? "finished" : "turn", { n: turn, turns });
  return [progress, standing.join(", "), rulesText(say, game.rules)].filter(Boolean).join(" · ");
}
