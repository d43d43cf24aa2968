// Made by scripts/view_types.py from plopp_widget/table/. Do not edit.

/** What each request takes, beside `do`, `from`, `ticket` and `revision`. */
export type Requests = {
  /** Deal anew, with the same seats, names and variant. */
  again: Record<string, never>;
  /** Return to one of the view's `earlier` games: by default the latest, or the reviewed one in a second try. */
  back: {
    id?: string | null;
  };
  /** Let the bots move. Among bots alone, that is one move. */
  bot: Record<string, never>;
  /** A view has closed. */
  bye: Record<string, never>;
  /** Why the move with this number was costly. */
  compare: {
    number: number;
  };
  /** The notices have been read. */
  dismiss: Record<string, never>;
  download: Record<string, never>;
  /** The position on the table as the editor holds it, and the pieces that the rules allow. */
  edit: Record<string, never>;
  /** A view has opened. Bots that waited for it now move. */
  hello: Record<string, never>;
  /** A puzzle has the stages 0 and 1. */
  hint: {
    stage?: number;
  };
  history: Record<string, never>;
  /** Look more closely at a position whose quick hint was `move`. */
  improve: {
    move: Move;
  };
  language: {
    language: string;
  };
  /** Open a file, given in base64, or a share code. Either may hold a puzzle. */
  load: {
    file?: string | null;
    code?: string | null;
  };
  /** Set the mover's turn as a puzzle with the draft's goal. */
  make_puzzle: {
    draft: Draft;
  };
  /** Deal a new game. A seat is one of the view's `bots`, or None for a person. */
  new: {
    seats: (string | null)[];
    advanced?: boolean;
    solo?: string | null;
    seed?: string;
    names?: (string | null)[] | null;
  };
  pause: {
    paused: boolean;
  };
  /** Make a person's move, and let the bots answer. */
  play: {
    move: Move;
  };
  /** With no level, the puzzle after the one on the table. */
  puzzle: {
    level?: string | null;
    seed?: string;
  };
  redo: Record<string, never>;
  /** Go back to the start of a puzzle, or to the move that is tried again. */
  restart: Record<string, never>;
  /** Go on with a game from the `text` of its memo. */
  resume: {
    memo: string;
  };
  retry: {
    number: number;
  };
  review: {
    player: number;
  };
  /** The coach's word on the turn that is tried again. It does not give the better move away. */
  second_try: Record<string, never>;
  /** Play on from this position. What has not been drawn is shuffled anew. */
  set_up: {
    draft: Draft;
  };
  share: Record<string, never>;
  undo: Record<string, never>;
};

/** The `answer` in the reply to each request. */
export type Answers = {
  again: null;
  back: null;
  bot: null;
  bye: null;
  compare: Comparison;
  dismiss: null;
  download: Download;
  edit: [Draft, Kit];
  hello: null;
  hint: Hint;
  history: History;
  improve: Improvement;
  language: null;
  load: null;
  make_puzzle: null;
  new: null;
  pause: null;
  play: null;
  puzzle: null;
  redo: null;
  restart: null;
  resume: null;
  retry: null;
  review: Review;
  second_try: string | null;
  set_up: null;
  share: Shared;
  undo: null;
};

export type Card = {
  type: "Card";
  rows: string[];
};

export type CardDrawn = {
  type: "CardDrawn";
  slot: number;
  card: Card;
};

export type Cell = [number, number];

export type Color = "blue" | "yellow" | "red" | "purple";

/** The rest of a turn as it was played, and as the expert would have played it. */
export type Comparison = {
  played: Side;
  better: Side;
};

export type Download = {
  name: string;
  text: string;
};

export type Draft = {
  seats: DraftSeat[];
  /** For each slot a square of rows, which is all gaps if the slot is empty. */
  cards: string[][];
  /** By colour, then by column: a value and a tier. */
  board: [number, string][][];
  current: number;
  turn: number;
  turns: number;
  advanced: boolean;
  solo: string | null;
  soloOrder: Color[];
  soloDone: number;
  /** Places in the kit's deck. */
  playedCards: number[];
  /** How many of each colour. */
  spentTokens: number[];
  /** What had left each stack of point cards when the editor opened. */
  gonePoints: number[][];
  goal: number | string;
};

export type DraftSeat = {
  rows: string[];
  /** How many of each colour. */
  tokens: number[];
  points: number;
  stars: number;
};

export type Dropped = {
  type: "Dropped";
  marbles: [Cell, string][];
};

export type Fell = {
  type: "Fell";
  falls: [Cell, Cell][];
};

/** All that lies open at one moment. */
export type Frame = {
  turn: number;
  current: number;
  over: boolean;
  /** For each slot, the rows of its card's four rotations. */
  cards: (string[][] | null)[];
  /** Each point card's value and tier, by column and then by colour. */
  board: [number, string][][];
  seats: Seat[];
  soloDone: number;
  wanted: PopWanted | TakeWanted | null;
};

export type GameEnded = {
  type: "GameEnded";
};

export type GameEvent =
  | Dropped
  | Popped
  | Fell
  | Scored
  | Refilled
  | TokenWon
  | StarWon
  | SoloCardDone
  | PopWanted
  | TakeWanted
  | Tipped
  | CardDrawn
  | GameEnded;

export type Hint = {
  text: string;
  /** The move to mark on the runway. */
  move: Move | null;
  /** A card or token to take up, from a puzzle's first hint, which does not say where it goes. */
  hold: Move | null;
  slides: Slide[];
  /** It is a quick one, so that `improve` is worth asking. */
  mayImprove: boolean;
};

export type History = {
  steps: PastStep[];
  script: string;
};

export type Improvement = {
  /** The expert is still being compiled. Ask again. */
  waiting: boolean;
  /** None unless it is clearly better. */
  hint: Hint | null;
};

/** A row of `review`. */
export type Judged = {
  number: number;
  turn: number;
  expected: number;
  loss: number;
  luck: number;
  costly: boolean;
};

/** What a position under these rules is made of. */
export type Kit = {
  freshRows: string[];
  deck: string[][];
  /** For each column of the board: the teal values, and the orange ones. */
  values: number[][][];
  /** By the number of players. */
  turns: number[];
  minSize: number;
};

export type MarbleSet = {
  type: "MarbleSet";
  color: Color;
  cells: Cell[];
};

/** What a browser stores under `id`, to go on with the game at any table. */
export type Memo = {
  id: string;
  kind: "game" | "puzzle" | "retry";
  seats: Player[];
  scores: number[];
  turn: number;
  turns: number;
  count: number;
  over: boolean;
  /** For the request `resume`. The page does not read it. */
  text: string;
};

/** A move as in a saved game. To play one, send back the `move` of an option. */
export type Move = {
  move: "drop" | "redeem" | "pop" | "take" | "tip";
  card?: number;
  rotation?: number;
  column?: number;
  color?: Color;
  cell?: Cell;
};

/** Something to tell the player, in the table's language. */
export type Notice = {
  key: string;
  text: string;
};

/** A move with what it does. For a move not yet made, that is as far as a player can foresee. */
export type Option = {
  move: Move;
  /** The runway's columns that the card or token covers, from 0. Empty for other moves. */
  columns: number[];
  events: GameEvent[];
  /** The sum of the point cards in `events`. */
  points: number;
};

export type PastStep = {
  move: Move;
  columns: number[];
  events: GameEvent[];
  points: number;
  number: number;
  before: Frame;
  scores: number[];
  /** The line of Python that makes the move. */
  code: string;
};

export type Player = {
  name: string | null;
  /** The name of the bot that sits here, or that sat here when a saved game was played. */
  label: string | null;
  /** Whether a bot plays this seat now. */
  bot: boolean;
};

export type PopWanted = {
  type: "PopWanted";
  sets: MarbleSet[];
};

export type Popped = {
  type: "Popped";
  color: Color;
  cells: Cell[];
  link: number;
};

/** Why a request failed, in a player's words and the table's language. */
export type Problem = {
  key: string;
  text: string;
  /** A technical cause, perhaps in English, for small print. */
  detail: string | null;
};

export type PuzzleState = {
  goal: number | "clear";
  /** None for a puzzle that somebody built. */
  level: string | null;
  solved: boolean;
};

export type Refilled = {
  type: "Refilled";
  column: number;
  value: number;
  tier: string;
};

/** Every request gets one, after any view that it caused. */
export type Reply = {
  /** The request's `from` and `ticket`. */
  to: string | null;
  ticket: number | null;
  /** The table's revision, which the answer is true of. */
  revision: number;
  /** The request named another revision, so nothing was done. */
  stale: boolean;
  answer: unknown;
  problem: Problem | null;
};

export type Review = {
  /** The share of the moves that is judged. */
  done: number;
  /** None until all are judged. Ask again. */
  moves: Judged[] | null;
  /** The expert looked less far ahead, because its search is not compiled, or not yet. */
  hasty: boolean;
};

export type Scored = {
  type: "Scored";
  color: Color;
  column: number;
  points: number;
  tier: string;
  hidden: boolean;
};

export type Seat = {
  rows: string[];
  tokens: Color[];
  stars: number;
  /** The score's parts: point cards, leftovers and stars. */
  parts: [number, number, number];
  score: number;
};

export type Shared = {
  code: string;
};

export type Side = {
  text: string;
  slides: Slide[];
};

/** The mover's runway at one moment of a turn. It shows nothing that is drawn in that turn. */
export type Slide = {
  rows: string[];
  /** What is about to fall or to pop. */
  option: Option | null;
  text: string;
};

export type Solo = {
  level: string;
  target: number;
  order: Color[];
};

export type SoloCardDone = {
  type: "SoloCardDone";
  color: Color;
};

export type StarWon = {
  type: "StarWon";
};

/** A move that was made. The frame after it is the next step's `before`, or the view's frame. */
export type Step = {
  move: Move;
  columns: number[];
  events: GameEvent[];
  points: number;
  number: number;
  before: Frame;
  /** For each event, the mover's score to show once it has played. The last is the true score. */
  scores: number[];
};

/** Enough to name a game in a list. */
export type Summary = {
  /** It stays the same through moves, undo, `back` and `resume`. */
  id: string;
  kind: "game" | "puzzle" | "retry";
  seats: Player[];
  scores: number[];
  turn: number;
  turns: number;
  count: number;
  over: boolean;
};

export type TakeWanted = {
  type: "TakeWanted";
  column: number;
};

export type Tipped = {
  type: "Tipped";
  cell: Cell;
};

export type TokenWon = {
  type: "TokenWon";
  color: Color | null;
};

/** All that a page draws. */
export type View = {
  /** Rises with every change of the game. A request names the one that its sender saw. */
  revision: number;
  /** Rises when the game does not go on from where it was, so that nothing is to be animated. */
  epoch: number;
  /** As in `Summary`. */
  id: string;
  language: string;
  /** Each language's code and its own name for itself. */
  languages: [string, string][];
  seats: Player[];
  /** The bots that a new game can seat. */
  bots: string[];
  seed: string | null;
  turns: number;
  minSize: number;
  awards: number[];
  divisor: number;
  starPoints: number;
  advanced: boolean;
  solo: Solo | null;
  puzzle: PuzzleState | null;
  /** The number of the move that is being tried again. */
  retry: number | null;
  frame: Frame;
  winners: number[];
  /** How many moves have been made. */
  count: number;
  /** The moves from the start of the turn in which a person last decided. */
  steps: Step[];
  /** The legal moves, if a person is to move. */
  options: Option[];
  /** Whether a table of bots alone waits. */
  paused: boolean;
  allowHints: boolean;
  allowUndo: boolean;
  canUndo: boolean;
  canRedo: boolean;
  canReview: boolean;
  /** The games that this one replaced, the latest first. The request `back` returns to one. */
  earlier: Summary[];
  /** None while there is nothing to lose, and in a second try. */
  memo: Memo | null;
  /** Each is said once: it stands until the page sends a move or `dismiss`. */
  notices: Notice[];
};
