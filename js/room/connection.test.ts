import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { Connection, type ConnectionStatus } from "./connection";

type Timers = Parameters<Parameters<typeof test>[1]>[0]["mock"]["timers"];

class FakeSocket {
  static all: FakeSocket[] = [];
  onmessage: ((event: { data: string }) => void) | null = null;
  onclose: ((event: { code: number }) => void) | null = null;
  readonly sent: (string | undefined)[] = [];
  isClosed = false;

  constructor() {
    FakeSocket.all.push(this);
  }
  send(text: string): void {
    this.sent.push(JSON.parse(text).do);
  }
  close(): void {
    this.isClosed = true;
  }
  receive(message: object = {}): void {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
}

function connect(timers: Timers) {
  timers.enable({ apis: ["setInterval", "setTimeout"] });
  const [sockets, statuses]: [FakeSocket[], ConnectionStatus[]] = [[], []];
  const window = new EventTarget();
  FakeSocket.all = sockets;
  Object.assign(globalThis, {
    WebSocket: FakeSocket,
    addEventListener: window.addEventListener.bind(window),
  });
  const connection = new Connection({
    url: () => "",
    onMessage: () => {},
    onStatus: (status) => statuses.push(status),
  });
  return {
    sockets,
    statuses,
    ask: (name: string, ticket: number, from = "page") =>
      connection.send({ do: name, from, ticket }),
    wake: () => window.dispatchEvent(new Event("visibilitychange")),
    wait(seconds: number) {
      for (let tenth = 0; tenth < 10 * seconds; tenth++) timers.tick(100);
    },
  };
}

test("a socket that answers its pings is kept, and a dead one is replaced", ({ mock }) => {
  const { sockets, statuses, wait } = connect(mock.timers);
  sockets[0].receive();
  wait(11);
  deepEqual(sockets[0].sent, ["ping"]);
  sockets[0].receive();
  wait(13);
  deepEqual(statuses, ["open"]);
  wait(3);
  deepEqual(statuses, ["open", "lost"]);
  equal(sockets[0].isClosed, true);
  sockets[0].receive(); // too late
  equal(statuses.length, 2);
  sockets[1].receive();
  deepEqual(statuses, ["open", "lost", "open"]);
});

test("a phone that wakes up tries its socket at once", ({ mock }) => {
  const { sockets, wake, wait } = connect(mock.timers);
  sockets[0].receive();
  wake();
  deepEqual(sockets[0].sent, ["ping"]);
  wait(7);
  equal(sockets.length, 2);
});

test("a socket that never opens is replaced", ({ mock }) => {
  const { sockets, statuses, wait } = connect(mock.timers);
  wait(7);
  deepEqual([statuses, sockets.length], [["lost"], 2]);
});

test("each unanswered request is sent once on the next socket, in order", ({ mock }) => {
  const { sockets, ask, wait } = connect(mock.timers);
  sockets[0].receive();
  ask("answered", 1);
  ask("unanswered", 1, "table");
  sockets[0].receive({ reply: { to: "page", ticket: 1 } });
  sockets[0].onclose?.({ code: 1006 });
  ask("while lost", 2);
  wait(2);
  ask("while opening", 3);
  sockets[1].receive();
  sockets[1].receive();
  deepEqual(sockets[0].sent, ["answered", "unanswered"]);
  deepEqual(sockets[1].sent, ["unanswered", "while lost", "while opening"]);
});

for (const [code, status] of [
  [4403, "wrongKey"],
  [4409, "tooManyPages"],
] as const) {
  test(`the close code ${code} ends all attempts`, ({ mock }) => {
    const { sockets, statuses, ask, wake, wait } = connect(mock.timers);
    sockets[0].onclose?.({ code });
    ask("join", 1);
    wake();
    wait(60);
    deepEqual([statuses, sockets.length, sockets[0].sent], [[status], 1, []]);
  });
}
