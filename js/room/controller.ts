// The state of a room's page, the requests that it sends, and the transport for its table.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { initialLanguage, saveLanguage, saveSpeed, storedSpeed } from "../site/session";
import { botName } from "../state/sentences";
import type { Settings } from "../state/state";
import { Store } from "../state/store";
import { createTranslator, type Say, type Words } from "../state/translation";
import type { Reply, View } from "../state/view";
import type { TableTransport } from "../table/controller";
import { RequestClient } from "../transport/client";
import { socketUrl } from "../transport/standalone";
import type { Update } from "../transport/transport";
import { Connection, type ConnectionStatus } from "./connection";
import type { GuestStatus, Invitation, Overview, RoomRequests } from "./messages";

export type Role = "guest" | "host" | "projector";

/** Python writes this into the page. `words` are the room's own, for each language. */
export type RoomConfig = {
  words: Record<string, Words>;
  bots: string[];
  /** Those of the bots that a guest can choose to play. */
  guestsBots: string[];
  levels: string[];
};

/** What the room has sent. Each message holds the fields that have changed. */
type Received = {
  language: string;
  /** The table's words. */
  words?: Words;
  /** Why the room is paused, or null. */
  failure?: string | null;
  guest?: GuestStatus;
  view?: View;
  overview?: Overview;
  invitation?: Invitation;
  projectorKey?: string;
};
type Message = Partial<Received> & { reply?: Reply };

type RoomState = Received & {
  connection: ConnectionStatus;
  /** Why the last request was refused. */
  problem: string | null;
  /** On the host's page, the id of the table that it shows. */
  watched: number | null;
};

export const RoomContext = createContext<RoomController>(undefined as never);

/** Components need not subscribe: the whole page is rendered again whenever its state changes. */
export const useRoom = () => useContext(RoomContext);

export class RoomController extends Store<RoomState> {
  say: Say;
  private readonly connection: Connection<Message>;
  private readonly client: RequestClient;
  private readonly tableListeners = new Set<(update: Update<View, Settings>) => void>();

  constructor(
    readonly config: RoomConfig,
    role: Role,
    secret: string,
  ) {
    const language = initialLanguage(Object.keys(config.words), null);
    super({ language, connection: "connecting", problem: null, watched: null });
    this.say = createTranslator(config.words[language], language);
    this.connection = new Connection({
      url: () => socketUrl({ role, secret, language: this.state.language }),
      onMessage: (message) => this.receive(message),
      onStatus: (status) => this.setConnection(status),
    });
    const send = (request: object) => this.connection.send(request);
    this.client = new RequestClient({ send, pythonStatus: () => "unknown" });
  }

  /** Resolves to whether the request was carried out. A refusal is shown in a banner. */
  async request<Name extends keyof RoomRequests>(
    name: Name,
    args?: RoomRequests[Name],
  ): Promise<boolean> {
    this.update({ problem: null });
    const reply = await this.client.request(name, args);
    if (reply?.problem) this.update({ problem: reply.problem.text });
    return !!reply && !reply.problem && !reply.stale;
  }

  watch(id: number | null): void {
    this.update({ watched: id });
    this.request("watch", { id }).then((worked) => worked || this.update({ watched: null }));
  }

  /** Whether the view of this table has arrived. */
  hasView(id: number | null | undefined): boolean {
    return !!this.state.view && this.state.view.room?.table === id;
  }

  botName(label: string): string {
    return botName({ say: this.say, view: this.config }, label);
  }

  /** The transport for the table whose view has arrived. `leaveTable` is as in `Transport`. */
  tableTransport(leaveTable: () => void): TableTransport {
    const table = this.state.view?.room?.table;
    const settings = { speed: storedSpeed(), selected_card: 0, rotation: 0 };
    return {
      host: "room",
      leaveTable,
      snapshot: () => ({ view: this.state.view as View, words: this.state.words ?? {}, settings }),
      subscribe: (listener) => {
        const ofThisTable = (update: Update<View, Settings>) =>
          this.hasView(table) && listener(update);
        this.tableListeners.add(ofThisTable);
        return () => this.tableListeners.delete(ofThisTable);
      },
      send: (request) => this.connection.send({ ...request, table } as object),
      saveSettings: saveSpeed,
      pythonStatus: () => (this.state.connection === "open" ? "idle" : "gone"),
    };
  }

  private receive({ reply, ...received }: Message): void {
    const { language, words, view } = received;
    // The banner for `failure` says this already, and unlike a refusal's it goes with the pause.
    if (reply?.problem?.key === "room.paused") reply = { ...reply, problem: null, stale: true };
    if (language && words) {
      if (language !== this.state.language) saveLanguage(language);
      this.say = createTranslator({ ...words, ...this.config.words[language] }, language);
    }
    this.update(received);
    if (reply) this.client.handleReply(reply);
    for (const listener of this.tableListeners) listener({ view, words, reply });
  }

  private setConnection(connection: ConnectionStatus): void {
    if (connection === this.state.connection) return;
    this.update(connection === "open" ? { connection } : { connection, failure: null });
    if (connection === "open" && this.state.watched) this.watch(this.state.watched);
    for (const listener of this.tableListeners) listener({ connectionChanged: true });
  }
}
