// Made by scripts/view_types.py from plopp_widget/rooms/. Do not edit.

export type RoomRequests = {
  /** End the challenge, and stop the games that the guests have not finished. */
  end_challenge: Record<string, never>;
  /** Play the guest who is waiting for an opponent, or else wait for one. */
  find_opponent: Record<string, never>;
  /** Become a guest under this name. */
  join: {
    name: string;
  };
  /** Change this page's language. */
  language: {
    language: string;
  };
  /** Free this browser for another name. The name is deleted unless it has a finished game. */
  leave: Record<string, never>;
  /** Refuse new guests, or let them in again. */
  lock: {
    locked: boolean;
  };
  /** Begin a game. A seat is a guest's id or a bot's label. */
  open_table: {
    seats: (number | string)[];
    advanced: boolean;
    house_rules: HouseRules;
  };
  /** Seat these guests at random, at tables of this size. The bot takes the seats left over. */
  pair: {
    guests: number[];
    size: number;
    bot: string;
    advanced: boolean;
    house_rules: HouseRules;
  };
  /** Begin a game against a bot. */
  practise: {
    bot: string;
  };
  /** Stop the guest's game against a bot. */
  quit_practice: Record<string, never>;
  /** Let the next device that gives this guest's name take their place. */
  release: {
    guest: number;
  };
  /** Remove a guest and delete their name. At a table with others, the bot takes their seat. */
  remove: {
    guest: number;
    bot: string;
  };
  /** Let a bot play in a guest's seat, until they take it back. */
  seat_bot: {
    guest: number;
    bot: string;
  };
  /** Stop all games, and give everyone the same deal. Without a seed, it is a new one. */
  start_challenge: {
    advanced: boolean;
    house_rules: HouseRules;
    solo?: string | null;
    seed?: string;
  };
  /** Stop a game before its end. */
  stop_table: {
    id: number;
  };
  /** Stop waiting for an opponent. */
  stop_waiting: Record<string, never>;
  /** Play again in the seat that the host has given to a bot. */
  take_seat_back: Record<string, never>;
  /** Get the views of this table from now on. With null, stop watching. */
  watch: {
    id: number | null;
  };
};

export type Challenge = {
  number: number;
  running: boolean;
  advanced: boolean;
  solo: string | null;
  rules: Record<string, number>;
  /** The labels of the bots that have not learnt these rules. */
  standIns: string[];
  /** A game for each bot and each guest, the highest score first. */
  games: TableRow[];
};

export type GuestRow = {
  id: number;
  name: string;
  present: boolean;
  /** Whether the next device to give this name becomes this guest. */
  released: boolean;
  /** Whether the guest has left the room, and cannot come back until they are released. */
  left: boolean;
  /** The running game in which the guest sits. */
  table: number | null;
};

/** What a guest's page knows about the room. */
export type GuestStatus = {
  /** Null until the guest has joined. */
  name: string | null;
  place: Place | null;
  /** Whether the guest is waiting for an opponent. */
  waiting: boolean;
  /** The name of another guest who is. */
  otherWaiting: string | null;
  challengeRunning: boolean;
};

/** The rules that the form for a new game can change. */
export type HouseRules = {
  diagonals: boolean;
  pop_together: boolean;
  face_up: number;
};

/** How guests reach the room. */
export type Invitation = {
  /** The guests' link, and its QR code as a data URL. */
  url: string;
  qrCode: string;
  /** The link by way of each other network that the computer is in. */
  otherUrls: string[];
  /** Who can reach the room: the local "network", this "computer" alone because the host has chosen so, or nobody else because the computer is "offline". */
  reach: "network" | "computer" | "offline";
};

/** What the host's page and the projector's show. It holds no card, and no seed. */
export type Overview = {
  guests: GuestRow[];
  /** The current games outside challenges, the latest first. */
  tables: TableRow[];
  /** The latest challenge. */
  challenge: Challenge | null;
  locked: boolean;
  /** The room's own rules, on which new games are based. */
  rules: Record<string, number>;
};

/** A guest's latest game. */
export type Place = {
  table: number;
  kind: "table" | "practice" | "challenge";
  status: "running" | "finished" | "stopped";
  /** The label of the bot that plays in the guest's seat. */
  bot: string | null;
  /** The names of those at the running table who have no page open, and no bot in their place. */
  away: string[];
};

export type SeatRow = {
  /** The id of the guest, unless they have been removed. With `bot`, that plays in their place. */
  guest: number | null;
  bot: string | null;
  score: number;
};

export type TableRow = {
  id: number;
  kind: "table" | "practice" | "challenge";
  status: "running" | "finished" | "stopped";
  seats: SeatRow[];
  current: number;
  turn: number;
  turns: number;
};
