// Made by scripts/view_types.py from plopp_widget/table/. Do not edit.

/** The fields of each request, besides `do`, `from`, `ticket` and `revision`. */
export type Requests = {
  /** Deal a new game with the same rules, names, variant and fair settings. `seats` and `solo` are as in `new`. By default, the seats and the level stay as they are. */
  again: {
    seats?: (string | null)[] | null;
    solo?: string | null;
  };
  /** Open an analysis at the position before the move with this number. `back` ends it. */
  analyse: {
    number: number;
  };
  /** Return to one of the view's `earlier` games. Without an id, leave a retry or an analysis, or else return to the latest game. */
  back: {
    id?: string | null;
  };
  /** Get the best three ways to finish the turn, or all of them if there are fewer. */
  best_turns: Record<string, never>;
  /** Let the bots move until it is a person's turn. If only bots play, make one move. */
  bot: Record<string, never>;
  /** A page has stopped showing the table. A widget counts its pages; the table ignores this. */
  bye: Record<string, never>;
  /** Tell why no game can start from the draft, or else what would be odd about that game. */
  check_draft: {
    draft: Draft;
  };
  /** Explain why the move with this number was costly, by comparing it with the expert's. */
  compare: {
    number: number;
  };
  /** Clear the notices, which the player has read. */
  dismiss: Record<string, never>;
  /** Get the game as a file, which also names its players and bots. A puzzle is saved unsolved. */
  download: Record<string, never>;
  /** Get the position on the table as a draft, and the pieces that the rules allow. */
  edit: Record<string, never>;
  /** A page has begun to show the table. A bot that was waiting for this now moves. */
  hello: Record<string, never>;
  /** Get a hint. In a puzzle, stage 0 gives a clue and stage 1 gives the whole next move. */
  hint: {
    stage?: number;
  };
  /** Get all moves so far, and the Python code that replays them. */
  history: Record<string, never>;
  /** Search further for a better move than `move`, which a hint with `mayImprove` has named. */
  improve: {
    move: Move;
  };
  /** Change the table's language. */
  language: {
    language: string;
  };
  /** Open a file, given in base64, or a text with a share code. Either may hold a puzzle. */
  load: {
    file?: string | null;
    code?: string | null;
  };
  /** Make the current player's turn in the draft into a puzzle with the draft's goal. */
  make_puzzle: {
    draft: Draft;
  };
  /** Deal a new game. A seat is a bot's label, or null. A fair game has no hints and no undo. `rules` is an index into the view's `ruleChoices`, and `house_rules` change those. */
  new: {
    seats: (string | null)[];
    advanced?: boolean;
    solo?: string | null;
    seed?: string;
    names?: (string | null)[] | null;
    fair?: boolean;
    rules?: number;
    house_rules?: HouseRules | null;
  };
  /** Pause or continue a game in which only bots play. */
  pause: {
    paused: boolean;
  };
  /** Make a person's move, and let the bots reply. A move also clears the notices. */
  play: {
    move: Move;
  };
  /** Generate a puzzle. Without a level, it is the one that follows the puzzle on the table. */
  puzzle: {
    level?: string | null;
    seed?: string;
  };
  /** Play again what the last undo took back. */
  redo: Record<string, never>;
  /** Go back to the start of the game or puzzle, or to the move that a retry began with. */
  restart: Record<string, never>;
  /** Continue a game from the `text` of its autosave, which the view calls `memo`. */
  resume: {
    memo: string;
  };
  /** Try the move with this number again, in a copy. `back` returns to the original game. */
  retry: {
    number: number;
  };
  /** Get the coach's comment on the turn that is being retried. It does not name a better move. There is none before the person has moved, or after they have moved in a later turn. */
  retry_comment: Record<string, never>;
  /** Analyse the next few of a player's moves. Ask again until the answer has `moves`. */
  review: {
    player: number;
  };
  /** Start a game from the draft. The cards and tokens that have not been drawn are shuffled. With `coach`, the page will ask for a hint next, so a person must be to move. */
  set_up: {
    draft: Draft;
    coach?: boolean;
  };
  /** Get the game's code, with its seats and its fair settings. A puzzle is shared unsolved. */
  share: Record<string, never>;
  /** Go back to before a person's last move. If only bots play, undo one move and pause. */
  undo: Record<string, never>;
};

/** The `answer` in the reply to each request. */
export type Answers = {
  again: null;
  analyse: null;
  back: null;
  best_turns: BestTurns;
  bot: null;
  bye: null;
  check_draft: DraftReport;
  compare: Comparison;
  dismiss: null;
  download: Download;
  edit: TableDraft;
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
  retry_comment: string | null;
  review: Review;
  set_up: null;
  share: Shared;
  undo: null;
};

/** An autosave. The browser stores it under `id`, and any table can resume the game from it. */
export type Autosave = {
  id: string;
  kind: "game" | "puzzle" | "retry";
  seats: Player[];
  scores: number[];
  turn: number;
  turns: number;
  count: number;
  over: boolean;
  rules?: Record<string, number>;
  /** The text to send with the request `resume`. */
  text: string;
  /** Whether a person has made one of the moves on a page, and not by a script, file or code. */
  played: boolean;
  /** Whether that is true of the latest move in a person's seat. */
  playedLast: boolean;
};

/** One way to finish the turn, with the final score that the mover can then expect. */
export type BestTurn = {
  expected: number;
  /** The turn's first move, and its name. */
  move: Move;
  text: string;
  /** What the whole turn scores. A point card that is not drawn yet counts with its lowest value. */
  points: number;
  slides: Slide[];
};

export type BestTurns = {
  /** The best first. */
  turns: BestTurn[];
  /** What the move before this position has cost: 0 if too little to point out. Null at the start. */
  lastLoss: number | null;
  /** As in `Review`. */
  shortened: boolean;
  /** Whether the search is being compiled, so that a later answer will be better. */
  compiling: boolean;
};

/** How a person's game against one bot has ended. */
export type BotResult = {
  /** Identifies the game, also after `resume`. */
  game: string;
  bot: string;
  outcome: "won" | "drawn" | "lost";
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

/** A file for the browser to save. */
export type Download = {
  name: string;
  text: string;
};

/** A position as the editor holds it. It may be impossible under the rules. */
export type Draft = {
  players: number;
  /** Always four. Those beyond `players` are kept, in case that number rises again. */
  seats: DraftSeat[];
  /** For each slot, the rows of a square that holds its card. An empty slot is all gaps. */
  cards: string[][];
  /** Each point card's value and tier, by colour and then by column. A value may be typed text. */
  board: (([number | string, string])[])[];
  current: number;
  turn: number;
  /** Null for the usual length, which the kit gives for each number of players. */
  turns: number | null;
  advanced: boolean;
  solo: string | null;
  soloOrder: Color[];
  soloDone: number;
  /** The cards that have been played, as indices into the kit's `deck`. */
  playedCards: number[];
  /** The count of spent tokens of each colour, as it was typed. */
  spentTokens: string[];
  /** For each stack of point cards, the values that had been drawn on the table. */
  gonePoints: number[][];
  /** The goal, in case the position is made into a puzzle. */
  goal: number | string;
};

/** What the editor says about a draft, in the table's language. */
export type DraftReport = {
  /** Why no game can start from the draft, or null. */
  problem: string | null;
  /** What the game would leave out, and what is odd about it. Empty if there is a problem. */
  remarks: string[];
  /** How many cards each stack of point cards has left. Empty if the point board is impossible. */
  stacks: number[];
};

/** One seat of a draft. A count is the text that was typed, and an empty one means 0. */
export type DraftSeat = {
  rows: string[];
  /** The count of tokens of each colour. */
  tokens: string[];
  points: string;
  stars: string;
  /** The person's name. It is not used while a bot has the seat. */
  name: string;
  /** The label of the bot that sits here, or null for a person. */
  bot: string | null;
};

export type Dropped = {
  type: "Dropped";
  marbles: [Cell, string][];
};

export type Fell = {
  type: "Fell";
  falls: [Cell, Cell][];
};

/** Everything that the players can see between two moves. */
export type Frame = {
  turn: number;
  current: number;
  over: boolean;
  /** For each slot, the rows of its card in all four rotations. Null for an empty slot. */
  cards: (string[][] | null)[];
  /** Each point card's value and tier, by column and then by colour. */
  board: [number, string][][];
  seats: Seat[];
  soloDone: number;
  /** The choice that the current player has to make, if there is one. */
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
  /** The first sentence, which says why. */
  point: string;
  /** The rest of the hint. It may be empty. */
  text: string;
  /** The move to mark on the runway. */
  move: Move | null;
  /** The card or token to select. A puzzle's first hint names it, but no rotation or column. */
  hold: Move | null;
  slides: Slide[];
  /** Whether the hint comes from a shortened search, so that `improve` may find a better one. */
  mayImprove: boolean;
};

export type History = {
  steps: PastStep[];
  /** A Python program that replays the game. */
  script: string;
};

/** The rules that the form for a new game can change. */
export type HouseRules = {
  diagonals: boolean;
  pop_together: boolean;
  face_up: number;
};

export type Improvement = {
  /** Whether the expert's search is still being compiled. If so, the page asks again later. */
  waiting: boolean;
  /** A clearly better hint, or null if there is none. */
  hint: Hint | null;
};

/** The pieces and limits that the rules give the editor. */
export type Kit = {
  /** A checksum of the rules but for the point cards. A stored draft opens where it is the same. */
  rules: string;
  /** The checksum of all the rules, under which earlier releases have stored their drafts. */
  allRules: string;
  /** The runway at the start of a game. */
  freshRows: string[];
  deck: string[][];
  faceUp: number;
  /** The length of a game for each number of players. */
  turns: number[];
  minSize: number;
};

/** What the form for a new game starts with: the latest real game that is no puzzle. */
export type LastGame = {
  seats: Player[];
  fair: boolean;
  /** The rules that a new game can be based on, the default first. */
  ruleChoices: Record<string, number>[];
};

export type MarbleSet = {
  type: "MarbleSet";
  color: Color;
  cells: Cell[];
};

/** A move, written as in a saved game. To play a move, send back the `move` of an option. */
export type Move = {
  move: "drop" | "redeem" | "pop" | "take" | "tip";
  card?: number;
  rotation?: number;
  column?: number;
  color?: Color;
  cell?: Cell;
};

/** A message for the player, in the table's language. */
export type Notice = {
  key: string;
  text: string;
};

/** A move and its events. A move not yet made has only the events that a player can foresee. */
export type Option = {
  move: Move;
  /** The runway's columns that the card or token covers, from 0. Empty for other moves. */
  columns: number[];
  events: GameEvent[];
  /** The sum of the point cards in `events`. */
  points: number;
};

/** A move in the history. */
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

/** Who plays a seat. */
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

/** Why a request failed, in a player's words and in the table's language. */
export type Problem = {
  key: string;
  text: string;
  /** The technical cause, to be shown in small print. It may be in English. */
  detail: string | null;
};

export type PuzzleState = {
  goal: number | "clear";
  /** The difficulty of a generated puzzle. Null for a puzzle that somebody built. */
  level: string | null;
  solved: boolean;
};

export type Refilled = {
  type: "Refilled";
  column: number;
  value: number;
  tier: string;
};

/** The reply to a request. It is sent after any views that the request caused. */
export type Reply = {
  /** The request's `from`. */
  to: string | null;
  /** The request's `ticket`. */
  ticket: number | null;
  /** The table's revision after the request. The answer refers to this revision. */
  revision: number;
  /** Whether the request was ignored, because it named another revision than the table's. */
  stale: boolean;
  answer: unknown;
  problem: Problem | null;
};

export type Review = {
  /** The fraction of the moves that has been analysed, from 0 to 1. */
  done: number;
  /** Null until all moves have been analysed. The page asks again until then. */
  moves: ReviewRow[] | null;
  /** Whether the expert's search was shortened, because it is not compiled, or not yet. */
  shortened: boolean;
  /** Whether the expert has not learnt the game's rules. */
  standIn: boolean;
};

/** One move of a review. The numbers are those of Python's `review`. */
export type ReviewRow = {
  number: number;
  turn: number;
  expected: number;
  loss: number;
  luck: number;
  /** Whether the loss is large enough to point out. */
  costly: boolean;
};

/** A page's place at a table in a room. */
export type RoomSeat = {
  /** The table's number in the room. Each request must name it. */
  table: number;
  /** The seat of the page's guest. Null for the host, who only watches. */
  seat: number | null;
  /** Whether the game may be saved, which gives its deal away. */
  canSave: boolean;
};

export type Scored = {
  type: "Scored";
  color: Color;
  column: number;
  points: number;
  tier: string;
  hidden: boolean;
};

/** One player's runway, tokens and score. */
export type Seat = {
  rows: string[];
  tokens: Color[];
  stars: number;
  /** The parts of the score: point cards, leftovers and stars. */
  parts: [number, number, number];
  score: number;
};

/** A game's share code, with its seats. */
export type Shared = {
  code: string;
};

/** One way to finish a turn, with the coach's comment. */
export type Side = {
  /** The first sentence, which says what is good or bad about it. */
  point: string;
  /** The rest of the comment. It may be empty. */
  text: string;
  slides: Slide[];
};

/** The mover's runway at one point in a turn. It reveals no card or token drawn in that turn. */
export type Slide = {
  rows: string[];
  /** The marbles that are about to fall or to pop. Null at the end of the turn. */
  option: Option | null;
  text: string;
};

/** The goal of a solo game. */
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
  /** The mover's score to show after each event. The last one is the true score after the move. */
  scores: number[];
};

/** What a list of games shows about one game. */
export type Summary = {
  /** Identifies one table's copy of a game. Moves, undo and `back` keep it, and `resume` does not. */
  id: string;
  kind: "game" | "puzzle" | "retry";
  seats: Player[];
  scores: number[];
  turn: number;
  turns: number;
  /** How many moves have been made. */
  count: number;
  over: boolean;
  /** As in `View`. A game that an earlier release has stored lacks it. */
  rules?: Record<string, number>;
};

/** The position on the table as a draft. */
export type TableDraft = {
  draft: Draft;
  /** Unless it is "now", why the draft differs from the table: the game is "over", a "choice" is open, moves were made in a "puzzle", or the game has had no move since such a "start". */
  origin: "now" | "over" | "choice" | "puzzle" | "start";
  kit: Kit;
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

/** Everything that a page draws. */
export type View = {
  /** Rises with every change of the game. A request names the revision that its sender saw. */
  revision: number;
  /** Rises when moves are taken back or the game is replaced. The page then animates nothing. */
  epoch: number;
  /** As in `Summary`. */
  id: string;
  language: string;
  /** The code and the native name of each language. */
  languages: [string, string][];
  seats: Player[];
  /** The labels of the bots that can play in a new game, besides the levels. */
  bots: string[];
  /** The labels of the levels, the weakest first. */
  levels: string[];
  /** The labels of the seated bots that have not learnt the game's rules. */
  standIns: string[];
  /** The seed is text, because it can be too large for a JavaScript number. */
  seed: string | null;
  /** The rules that differ from the standard, by name. A rule that is no number has the value 1. */
  rules: Record<string, number>;
  turns: number;
  minSize: number;
  awards: number[];
  divisor: number;
  starPoints: number;
  advanced: boolean;
  solo: Solo | null;
  puzzle: PuzzleState | null;
  /** In a retry, the number of the move that is being tried again. */
  retry: number | null;
  /** Whether this is an analysis: a copy of a game, in which a person moves for every seat. */
  analysis: boolean;
  frame: Frame;
  winners: number[];
  /** What a finished game adds to the browser's record. Empty if the game does not count. */
  botResults: BotResult[];
  /** How many moves have been made. */
  count: number;
  /** The moves to animate: those since the start of the turn in which a person last moved. */
  steps: Step[];
  /** The legal moves, if a person is to move. */
  options: Option[];
  /** Whether a game in which only bots play is paused. */
  paused: boolean;
  allowHints: boolean;
  allowUndo: boolean;
  lastGame: LastGame;
  /** Whether the table itself forbids both hints and undo, in every game. */
  alwaysFair: boolean;
  canUndo: boolean;
  canRedo: boolean;
  canReview: boolean;
  /** The games that were on the table before, the latest first. `back` returns to one of them. */
  earlier: Summary[];
  /** The autosave. Null in a retry or an analysis, and until a person has moved or has set up the position. */
  memo: Autosave | null;
  /** Messages for the player. They stay until the page sends a move or `dismiss`. */
  notices: Notice[];
  /** Only in a room. The page then moves for one seat at most, and cannot change the game. */
  room?: RoomSeat;
};
