// Pairs requests with their replies, and judges a silence.

import type { Reply } from "../state/view";
import type { Activity, Transport } from "./transport";

/** "busy" and "waiting" are no alarm: Python is at work, or may be. */
export type Silence = "busy" | "waiting" | "lost" | null;

export function silenceAfter(seconds: number, activity: Activity): Silence {
  if (activity === "gone") return "lost";
  if (seconds < 3) return null;
  if (activity === "busy") return "busy";
  return activity === "idle" || seconds >= 30 ? "lost" : "waiting";
}

export class Line {
  #id = Math.random().toString(36).slice(2);
  #tickets = 0;
  #open = new Map<number, (reply?: Reply) => void>();
  #timer?: ReturnType<typeof setInterval>;
  #silence: Silence = null;

  constructor(
    private transport: Pick<Transport<unknown, unknown>, "send" | "activity">,
    private report: (silence: Silence) => void,
  ) {}

  /** Resolves to nothing if the request was lost with the connection. */
  ask(name: string, details: object = {}): Promise<Reply | undefined> {
    const ticket = ++this.#tickets;
    return new Promise((resolve) => {
      this.#open.set(ticket, resolve);
      if (!this.#timer) this.#watch();
      this.transport.send({ ...details, do: name, from: this.#id, ticket });
    });
  }

  hear(reply: Reply): void {
    if (reply.to !== this.#id) return;
    for (const [ticket, resolve] of this.#open) {
      const lost = this.#silence === "lost" && ticket < (reply.ticket ?? 0);
      if (ticket !== reply.ticket && !lost) continue;
      this.#open.delete(ticket);
      resolve(lost ? undefined : reply);
    }
    this.#stopWatching();
    if (this.#open.size) this.#watch();
    this.#tell(null);
  }

  close(): void {
    this.transport.send({ do: "bye", from: this.#id });
    this.#stopWatching();
  }

  #watch(): void {
    let seconds = 0;
    let idleSeconds = 0; // a kernel is idle for a moment between two cells, which is no loss
    this.#timer = setInterval(() => {
      const activity = this.transport.activity();
      seconds++;
      idleSeconds = activity === "idle" ? idleSeconds + 1 : 0;
      const silence = silenceAfter(idleSeconds || seconds, activity);
      if (silence) this.#tell(silence);
    }, 1000);
  }

  #stopWatching(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #tell(silence: Silence): void {
    this.#silence = silence;
    this.report(silence);
  }
}
