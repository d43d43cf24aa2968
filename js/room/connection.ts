// A WebSocket to the room that opens again whenever it is lost, and repeats unanswered requests.

import type { Reply } from "../state/view";

/** The page gives up after the last two. server/room_sockets.py has their close codes. */
export type ConnectionStatus = "connecting" | "open" | "lost" | "wrongKey" | "tooManyPages";
const FINAL_STATUS: Record<number, ConnectionStatus> = { 4403: "wrongKey", 4409: "tooManyPages" };

/** A phone that has slept may hold a dead socket, and only an unanswered message shows that. */
const PING_MS = 10_000;
const ANSWER_MS = 5_000;
const RETRY_MS = 1_000;

type Request = { do?: string; from?: string; ticket?: number };

type Handlers<Message> = {
  url(): string;
  onMessage(message: Message): void;
  onStatus(status: ConnectionStatus): void;
};

export class Connection<Message extends { reply?: Reply }> {
  private socket?: WebSocket;
  /** Whether the room has sent something on this socket. Until then, requests are held back. */
  private isAccepted = false;
  /** Repeating a move is safe, because it names its table and its revision. */
  private readonly unanswered = new Map<string, Request>();
  private deadline?: ReturnType<typeof setTimeout>;

  constructor(private handlers: Handlers<Message>) {
    this.open();
    const ping = () => this.send({ do: "ping" });
    setInterval(ping, PING_MS);
    addEventListener("visibilitychange", ping);
  }

  send(request: Request): void {
    if (request.ticket) this.unanswered.set(`${request.from} ${request.ticket}`, request);
    if (!this.isAccepted) return;
    this.socket?.send(JSON.stringify(request));
    this.expectAnswer();
  }

  private open(): void {
    const socket = new WebSocket(this.handlers.url());
    socket.onmessage = ({ data }) => {
      this.stopWaiting();
      const message: Message = JSON.parse(data);
      if (!this.isAccepted) {
        this.isAccepted = true;
        for (const request of this.unanswered.values()) this.send(request);
        this.handlers.onStatus("open");
      }
      if (message.reply) this.unanswered.delete(`${message.reply.to} ${message.reply.ticket}`);
      this.handlers.onMessage(message);
    };
    socket.onclose = ({ code }) => this.drop(FINAL_STATUS[code] ?? "lost");
    this.socket = socket;
    this.expectAnswer();
  }

  private drop(status: ConnectionStatus): void {
    this.stopWaiting();
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = undefined;
    this.isAccepted = false;
    this.handlers.onStatus(status);
    // The delay varies, so that a class does not come back all in the same instant.
    if (status === "lost") setTimeout(() => this.open(), RETRY_MS * (0.5 + Math.random()));
  }

  private expectAnswer(): void {
    this.deadline ??= setTimeout(() => this.drop("lost"), ANSWER_MS);
  }

  private stopWaiting(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
  }
}
