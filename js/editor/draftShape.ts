// Checks that a value from the browser's storage is a draft that the editor can show.

import { COLORS, widthOf } from "../state/marbles";
import { LEVELS } from "../state/state";
import type { Draft, DraftSeat, Kit } from "../state/view";
import { TIERS } from "./draft";

type Check = (value: unknown) => boolean;

const MAX_NUMBER = 1000; // Python's limit for every number in the rules
const MAX_CARD_SIDE = 8;
const BOARD_COLUMNS = 3;

const isText: Check = (value) => typeof value === "string";

const integer =
  (low: number, high: number): Check =>
  (value) =>
    Number.isInteger(value) && low <= Number(value) && Number(value) <= high;

const oneOf =
  (...options: unknown[]): Check =>
  (value) =>
    options.includes(value);

const either =
  (...checks: Check[]): Check =>
  (value) =>
    checks.some((check) => check(value));

const list =
  (check: Check, length?: number): Check =>
  (value) =>
    Array.isArray(value) && value.length === (length ?? value.length) && value.every(check);

const tuple =
  (...checks: Check[]): Check =>
  (value) =>
    Array.isArray(value) &&
    value.length === checks.length &&
    checks.every((check, index) => check(value[index]));

const object =
  <Shape>(checks: Record<keyof Shape, Check>): Check =>
  (value) =>
    Object.keys(value ?? {}).length === Object.keys(checks).length &&
    Object.entries<Check>(checks).every(([key, check]) => check(Object(value)[key]));

const grid = (width: number, height: number) =>
  list((row) => typeof row === "string" && row.length === width && /^[.BYRPW]+$/.test(row), height);

const isSquare: Check = (rows) =>
  Array.isArray(rows) &&
  integer(1, MAX_CARD_SIDE)(rows.length) &&
  grid(rows.length, rows.length)(rows);

export function isDraft(value: unknown, kit: Kit): value is Draft {
  const maxPlayers = kit.turns.length;
  const tokenCounts = list(isText, COLORS.length);
  const seat = object<DraftSeat>({
    rows: grid(widthOf(kit.freshRows), kit.freshRows.length),
    tokens: tokenCounts,
    points: isText,
    stars: isText,
    name: isText,
    bot: either(oneOf(null), isText),
  });
  const pointCard = tuple(either(integer(0, MAX_NUMBER), isText), oneOf(...TIERS));
  return object<Draft>({
    players: integer(1, maxPlayers),
    seats: list(seat, maxPlayers),
    cards: list(isSquare, kit.faceUp),
    board: list(list(pointCard, BOARD_COLUMNS), COLORS.length),
    current: integer(0, maxPlayers - 1),
    turn: integer(1, MAX_NUMBER),
    turns: either(oneOf(null), integer(1, MAX_NUMBER)),
    advanced: oneOf(true, false),
    solo: oneOf(null, ...LEVELS),
    soloOrder: (order) =>
      list(oneOf(...COLORS), COLORS.length)(order) && new Set(order as []).size === COLORS.length,
    soloDone: integer(0, COLORS.length),
    playedCards: list(integer(0, kit.deck.length - 1)),
    spentTokens: tokenCounts,
    gonePoints: list(list(integer(0, MAX_NUMBER)), BOARD_COLUMNS),
    goal: either(oneOf("clear"), integer(1, MAX_NUMBER)),
  })(value);
}
