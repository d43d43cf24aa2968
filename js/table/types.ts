// What Python sends. plopp_widget/widgets/snapshot.py makes these shapes.

import type { Cell } from "../shared/marbles";

export type Group = { color: string; cells: Cell[] };
export type PointCard = [value: number, tier: string];
export type Wanted = { type: "PopWanted"; sets: Group[] } | { type: "TakeWanted"; column: number };

export type GameEvent =
  | { type: "Dropped"; marbles: [Cell, string][] }
  | ({ type: "Popped"; link: number } & Group)
  | { type: "Fell"; falls: [Cell, Cell][] }
  | { type: "Scored"; color: string; column: number; points: number; hidden: boolean }
  | { type: "Refilled"; column: number; value: number; tier: string }
  | { type: "TokenWon"; color: string }
  | { type: "Tipped"; cell: Cell }
  | { type: "CardDrawn"; slot: number }
  | { type: "StarWon" | "SoloCardDone" | "GameEnded" }
  | Wanted;

export type Move = {
  move: "drop" | "redeem" | "pop" | "take" | "tip";
  card?: number;
  rotation?: number;
  column?: number;
  color?: string;
  cell?: Cell;
};

export type Seat = {
  rows: string[];
  tokens: string[];
  stars: number;
  parts: number[];
  score: number;
};

export type Frame = {
  turn: number;
  current: number;
  over: boolean;
  /** For each slot, the rows of its four rotations. */
  cards: (string[][] | null)[];
  /** By column, then by colour. */
  board: PointCard[][];
  seats: Seat[];
  soloDone: number;
  wanted: Wanted | null;
};

/** A move with what it does. `group` is the largest one that its marbles join. */
export type Option = { move: Move; events: GameEvent[]; group?: Group };
export type Step = Option & { number: number; before: Frame; code?: string };

export type View = {
  revision: number;
  /** Changes when the game does not go on from where it was. */
  epoch: number;
  seats: { name: string | null; label: string | null; bot: boolean }[];
  bots: string[];
  seed: string | null;
  turns: number;
  minSize: number;
  awards: number[];
  divisor: number;
  starPoints: number;
  advanced: boolean;
  solo: { level: string; target: number; order: string[] } | null;
  puzzle: { goal: number | "clear"; level: string | null; solved: boolean } | null;
  retry: number | null;
  frame: Frame;
  winners: number[];
  count: number;
  /** The moves since a person last decided. */
  steps: Step[];
  options: Option[];
  canUndo: boolean;
  canRedo: boolean;
  canReturn: boolean;
};

export type Review = {
  player: number;
  done: number;
  moves?: { number: number; turn: number; expected: number; loss: number; luck: number }[];
  costly: { number: number; loss: number; before: Frame; played: Option; better: Option }[];
};

/** Answers to this view's requests. They hold until the game changes. */
export type Answers = {
  hint?: Option | null;
  history?: Step[];
  script?: string;
  review?: Review;
  loss?: number;
  code?: string;
  file?: string;
};
