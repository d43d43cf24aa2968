// All that one view of a table knows, and what it shows of it.

import type { Silence } from "../transport/line";
import type { Beat } from "./beats";
import { canTeach, type Lesson } from "./tour";
import type { Color, Frame, History, Option, Problem, Summary, View } from "./view";
import type { Words } from "./words";

/** What Python can read and set as well. */
export type Settings = { speed: number; selected_card: number; rotation: number };

/** The first two lie beside the runway, and the others take the table's place. */
export type Panel = "history" | "review" | "newGame" | "menu" | "help" | "editor";

/** A position other than the present one, perhaps with a move previewed in it. */
export type Scene = { frame: Frame; option?: Option };

/** A game to return to: one that Python still holds, or one from the browser's memory. */
export type Offer = Summary & { text?: string };

export type State = Settings & {
  view: View;
  words: Words;
  panel: Panel | null;

  /** The token in hand, in place of the selected card. */
  token: Color | null;
  /** The column under the pointer or the arrow keys. */
  column: number | null;
  /** The option that is pointed at, while a set or a point card is to be chosen. */
  choice: number;
  /** What the column was aimed with. A finger's first tap only aims. */
  pointer: "mouse" | "finger" | "drag";
  /** A suggested move. It stays on the runway until the game changes. */
  marked: Option | null;
  /** How often a hint has been asked for in this position. Above 0, it lies beside the runway. */
  hints: number;

  /** The moment of a move that is in motion. */
  beat: Beat | null;
  /** Whether the mover has had time to see the position. */
  seen: boolean;

  history: History | null;
  /** The number of the move that the history or the review points at. */
  cursor: number;
  /** What the coach shows in place of that move, or of the present. */
  shown: Scene | null;
  /** The seat that the review puts in the middle. */
  reviewed: number | null;

  /** How many requests for a move Python has not answered yet. */
  waiting: number;
  silence: Silence;
  problem: Problem | null;
  offer: Offer | null;
  lesson: Lesson | null;
  sound: boolean;
};

export type Change = (state: State) => Partial<State>;

/** What lasts only as long as one position. */
const FRESH = {
  token: null,
  choice: 0,
  marked: null,
  hints: 0,
  history: null,
  shown: null,
  problem: null,
} as const;

export const initial = (view: View, words: Words, settings: Settings): State => ({
  ...settings,
  ...FRESH,
  view,
  words,
  panel: null,
  column: null,
  pointer: "mouse",
  beat: null,
  seen: true,
  cursor: view.count,
  reviewed: null,
  waiting: 0,
  silence: null,
  offer: null,
  lesson: null,
  sound: false,
});

export const received =
  (view: View): Change =>
  (state) => {
    const old = state.view;
    if (view.revision === old.revision && view.id === old.id) return { view };
    const atEnd = state.cursor >= Math.min(old.count, view.count);
    const moved = {
      ...FRESH,
      view,
      column: state.pointer === "mouse" ? state.column : null,
      cursor: atEnd ? view.count : state.cursor,
    };
    if (view.id === old.id) {
      return state.panel === "review" && !view.canReview ? { ...moved, panel: null } : moved;
    }
    const backInReview = old.retry !== null && view.retry === null && view.frame.over;
    const missed = (old.memo || (botsAlone(old) && old.count)) && view.retry === null;
    return {
      ...moved,
      column: null,
      lesson: canTeach(view) ? state.lesson : null,
      panel: backInReview ? "review" : null,
      cursor: backInReview ? Math.min(old.retry ?? 0, view.count) : view.count,
      offer: (missed && view.earlier.find(({ id }) => id === old.id)) || null,
    };
  };

export const opened =
  (panel: Panel | null): Change =>
  (state) => ({
    panel,
    cursor: state.view.count,
    column: null,
    shown: null,
    reviewed: null,
    problem: null,
  });

export const movedTo =
  (cursor: number): Change =>
  ({ view }) => ({ cursor: Math.max(0, Math.min(cursor, view.count)), shown: null });

export const looksBack = ({ panel }: State) => panel === "history" || panel === "review";

export const botsAlone = (view: View) => view.seats.every((seat) => seat.bot);

/** Whether a person is to move, in the position on show or right after the motion. */
export const playable = (state: State) =>
  !looksBack(state) && !state.shown && state.view.options.length > 0;

/** The move that tips the runway, if no card fits. */
export const tipping = (view: View) => view.options.find(({ move }) => move.move === "tip");

/** What is on show in place of the present, if anything. */
export function sceneOf(state: State): Scene | null {
  const step = looksBack(state) ? state.history?.steps[state.cursor] : undefined;
  return state.beat ?? state.shown ?? (step ? { frame: step.before, option: step } : null);
}

export const frameOf = (state: State) => sceneOf(state)?.frame ?? state.view.frame;

/** The seat whose runway is in the middle: the person who moves, or who moves next. */
export function middleSeat(state: State): number {
  if (state.panel === "review" && state.reviewed !== null) return state.reviewed;
  const people = state.view.seats.flatMap((seat, index) => (seat.bot ? [] : index));
  const { current, over } = frameOf(state);
  return people.find((seat) => over || seat >= current) ?? people[0] ?? 0;
}
