// Sends requests to Python, matches the replies to them, and reports when a reply is overdue.

import type { Reply } from "../state/view";
import type { PythonStatus, Transport } from "./transport";

/**
 * Why a reply is overdue: Python is running other code ("busy"), the host does not say ("waiting"),
 * or the connection is "lost". Null if no reply is overdue. Only "lost" is an error.
 */
export type ConnectionIssue = "busy" | "waiting" | "lost" | null;

function issueAfter(seconds: number, status: PythonStatus): ConnectionIssue {
  if (status === "gone") return "lost";
  if (seconds < 3) return null;
  if (status === "busy") return "busy";
  return status === "idle" || seconds >= 30 ? "lost" : "waiting";
}

export class RequestClient {
  /** A widget can be displayed several times, and every copy receives every reply. */
  private readonly id = Math.random().toString(36).slice(2);
  private lastTicket = 0;
  /** The `resolve` function of each unanswered request, by ticket. */
  private readonly pending = new Map<number, (reply?: Reply) => void>();
  private timer?: ReturnType<typeof setInterval>;
  private issue: ConnectionIssue = null;

  constructor(
    private transport: Pick<Transport<unknown, unknown>, "send" | "pythonStatus">,
    private onIssue: (issue: ConnectionIssue) => void = () => {},
  ) {}

  /** Resolves to the reply, or to undefined if the request was lost with the connection. */
  request(name: string, args: object = {}): Promise<Reply | undefined> {
    const ticket = ++this.lastTicket;
    return new Promise((resolve) => {
      this.pending.set(ticket, resolve);
      if (!this.timer) this.startTimer();
      this.transport.send({ ...args, do: name, from: this.id, ticket });
    });
  }

  handleReply(reply: Reply): void {
    if (reply.to !== this.id) return;
    for (const [ticket, resolve] of this.pending) {
      // The first reply after a lost connection shows that older requests will get none.
      const lost = this.issue === "lost" && ticket < (reply.ticket ?? 0);
      if (ticket !== reply.ticket && !lost) continue;
      this.pending.delete(ticket);
      resolve(lost ? undefined : reply);
    }
    this.stopTimer();
    if (this.pending.size) this.startTimer();
    this.setIssue(null);
  }

  close(): void {
    this.transport.send({ do: "bye", from: this.id });
    this.stopTimer();
  }

  private startTimer(): void {
    let seconds = 0;
    // A kernel is briefly idle between two cells, so only continuous idle time counts as a loss.
    let idleSeconds = 0;
    this.timer = setInterval(() => {
      const status = this.transport.pythonStatus();
      seconds++;
      idleSeconds = status === "idle" ? idleSeconds + 1 : 0;
      const issue = issueAfter(idleSeconds || seconds, status);
      if (issue) this.setIssue(issue);
    }, 1000);
  }

  private stopTimer(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private setIssue(issue: ConnectionIssue): void {
    this.issue = issue;
    this.onIssue(issue);
  }
}
