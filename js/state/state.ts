// The state of one displayed table, the pure functions that change it, and values derived from it.

import type { ConnectionIssue } from "../transport/client";
import type { AnimationScene } from "./animation";
import { clamp } from "./marbles";
import type { Words } from "./translation";
import { canShowTutorial, type TutorialStep } from "./tutorial";
import type { Color, Frame, History, Option, Problem, Slide, Summary, View } from "./view";

/** The parts of the state that are traits, which Python can read and set too. */
export const SETTING_NAMES = ["speed", "selected_card", "rotation"] as const;
export type Settings = Record<(typeof SETTING_NAMES)[number], number>;

/** The levels of a solo game and of a puzzle, the easiest first. */
export const LEVELS = ["easy", "medium", "hard"];

/** The history and the review open beside the runway. The other panels replace the play area. */
export type Panel = "history" | "review" | "newGame" | "menu" | "help" | "editor";

/** A position to show instead of the current one, optionally with the preview of a move. */
export type Scene = { frame: Frame; option?: Option };

/** A game that Python still holds, or one from localStorage. Only the latter has a `text`. */
export type ResumableGame = Summary & { text?: string };

export type TableState = Settings & {
  view: View;
  words: Words;
  panel: Panel | null;

  /** The token that is selected instead of a card. */
  selectedToken: Color | null;
  /** The column that the pointer or the arrow keys point at. */
  aimedColumn: number | null;
  /** The index of the highlighted option, while the player chooses a set or a point card. */
  choiceIndex: number;
  /** How the player is aiming. With "touch", the first tap previews a move and the second plays. */
  pointer: "mouse" | "touch" | "drag";
  /** The move of a hint, which stays marked on the runway until the position changes. */
  suggestion: Option | null;
  /** How often the player has asked for a hint in this position. Above 0, the hint is open. */
  hintRequests: number;

  /** The current scene of the running animation. */
  animation: AnimationScene | null;
  /** Whether that animation shows earlier moves again. */
  replaying: boolean;
  /** False for a moment after a sudden change of position, so that a stray click plays no move. */
  acceptsMoves: boolean;

  history: History | null;
  /** The number of the move that is selected in the history or the review. */
  cursor: number;
  /** The turn that the player steps through on the main runway, in a hint, analysis or review. */
  slides: Slide[];
  /** At 0 the runway shows the position itself, in which the player can move as usual. */
  slideIndex: number;
  /** The panel and the cursor to go back to when the analysis or the retry ends, by game id. */
  leftAt: Record<string, Pick<TableState, "panel" | "cursor">>;
  /** The seat whose runway the review shows as the main one. */
  reviewedSeat: number | null;

  /** How many requests that change the game Python has not answered yet. */
  pendingCommands: number;
  connectionIssue: ConnectionIssue;
  problem: Problem | null;
  /** The game that a banner offers to resume. */
  resumeOffer: ResumableGame | null;
  tutorialStep: TutorialStep | null;
  sound: boolean;
};

/** A pure function that returns the fields to replace. */
export type Change = (state: TableState) => Partial<TableState>;

/** The fields that are reset whenever the position changes. */
const NEW_POSITION = {
  selectedToken: null,
  choiceIndex: 0,
  suggestion: null,
  hintRequests: 0,
  history: null,
  slideIndex: 0,
  problem: null,
} as const;

export const initialState = (view: View, words: Words, settings: Settings): TableState => ({
  ...settings,
  ...NEW_POSITION,
  view,
  words,
  panel: null,
  aimedColumn: null,
  pointer: "mouse",
  animation: null,
  replaying: false,
  acceptsMoves: true,
  cursor: view.count,
  reviewedSeat: null,
  slides: [],
  leftAt: {},
  pendingCommands: 0,
  connectionIssue: null,
  resumeOffer: null,
  tutorialStep: null,
  sound: false,
});

/** Stores a view from Python, and resets whatever belonged to the old position or the old game. */
export const receiveView =
  (view: View): Change =>
  (state) => {
    const old = state.view;
    if (view.revision === old.revision && view.id === old.id) return { view };
    const cursorAtEnd = state.cursor >= Math.min(old.count, view.count);
    const newPosition = {
      ...NEW_POSITION,
      view,
      aimedColumn: state.pointer === "mouse" ? state.aimedColumn : null,
      cursor: cursorAtEnd ? view.count : state.cursor,
    };
    if (view.id === old.id) {
      const closesReview = state.panel === "review" && !view.canReview;
      return closesReview ? { ...newPosition, panel: null } : newPosition;
    }
    const wasPlayed = old.memo || (onlyBots(old) && old.count);
    const wasLeft = ({ id }: Summary) => (wasPlayed && id === old.id) || id in state.leftAt;
    const { panel, cursor } = state;
    const { [view.id]: returnTo, ...leftAt } = state.leftAt;
    return {
      ...newPosition,
      aimedColumn: null,
      tutorialStep: canShowTutorial(view) ? state.tutorialStep : null,
      panel: returnTo?.panel ?? null,
      cursor: Math.min(returnTo?.cursor ?? Infinity, view.count),
      leftAt: isCopy(view) ? { ...leftAt, [old.id]: { panel, cursor } } : {},
      resumeOffer: (!isCopy(view) && view.earlier.find(wasLeft)) || null,
    };
  };

export const setPanel =
  (panel: Panel | null): Change =>
  (state) => ({
    panel,
    cursor: state.view.count,
    aimedColumn: null,
    slideIndex: 0,
    reviewedSeat: null,
    problem: null,
  });

export const setCursor =
  (cursor: number): Change =>
  ({ view }) => ({ cursor: clamp(cursor, 0, view.count), slideIndex: 0 });

export const setSlideIndex =
  (index: number): Change =>
  ({ slides }) => ({ slideIndex: clamp(index, 0, slides.length - 1), aimedColumn: null });

export const isBrowsingMoves = ({ panel }: TableState) => panel === "history" || panel === "review";

/** Whether only bots play, at a pace that this page sets. In a room they need no page for that. */
export const onlyBots = (view: View) => !view.room && view.seats.every((seat) => seat.bot);

/** Whether a person moves for this seat on this page. In a room, that is one seat at most. */
export const isOwnSeat = ({ room, seats }: View, seat: number) =>
  !seats[seat].bot && (!room || room.seat === seat);

export const hasOneCard = (view: View) => view.frame.cards.length === 1;

/** Whether this is an analysis or a retry, from which the player goes back to another game. */
export const isCopy = (view: View) => view.analysis || view.retry !== null;

/** Whether a person is to move, now or as soon as the running animation ends. */
export const canPlay = (state: TableState) =>
  !isBrowsingMoves(state) && !state.slideIndex && state.view.options.length > 0;

export const canHint = (state: TableState) =>
  state.view.allowHints && !state.view.analysis && canPlay({ ...state, slideIndex: 0 });

/** The move that tips the runway. It exists only if no card fits. */
export const tipOption = (view: View) => view.options.find(({ move }) => move.move === "tip");

/** Past the end this is the last slide, since two turns that are compared can differ in length. */
export const slideAt = (slides: Slide[], index: number) =>
  slides[Math.min(index, slides.length - 1)];

/** The position `frame`, with the runway of the player to move replaced by the slide's. */
export function slideScene(frame: Frame, { rows, option }: Slide): Scene {
  const seats = frame.seats.with(frame.current, { ...frame.seats[frame.current], rows });
  return { frame: { ...frame, seats }, option: option ?? undefined };
}

/** The scene of the animation, a slide or the history. Null if the current position is shown. */
export function shownScene(state: TableState): Scene | null {
  const { animation, history, cursor, slides, slideIndex, view } = state;
  if (animation) return animation;
  const step = isBrowsingMoves(state) ? history?.steps[cursor] : undefined;
  if (slideIndex) return slideScene(step?.before ?? view.frame, slideAt(slides, slideIndex));
  return step ? { frame: step.before, option: step } : null;
}

export const shownFrame = (state: TableState) => shownScene(state)?.frame ?? state.view.frame;

/** Whether the final scores have replaced the cards. A puzzle has none. */
export const showsResults = (state: TableState) =>
  !state.panel && !state.view.puzzle && shownFrame(state).over;

/** The seat with the large runway in the middle: a guest's own, or the person who moves next. */
export function mainSeat(state: TableState): number {
  const guestSeat = state.view.room?.seat;
  if (typeof guestSeat === "number") return guestSeat;
  if (state.panel === "review" && state.reviewedSeat !== null) return state.reviewedSeat;
  const people = state.view.seats.flatMap((seat, index) => (seat.bot ? [] : index));
  const { current, over } = shownFrame(state);
  return people.find((seat) => over || seat >= current) ?? people[0] ?? 0;
}
