import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import type { Reply } from "../state/view";
import { Line, type Silence } from "./line";
import type { Activity } from "./transport";

function connected(activity: Activity) {
  const python = { activity, silence: null as Silence, asked: [] as Record<string, unknown>[] };
  const line = new Line(
    { send: (request) => python.asked.push({ ...request }), activity: () => python.activity },
    (silence) => Object.assign(python, { silence }),
  );
  const reply = (index: number, to = python.asked[index].from) =>
    line.hear({ to, ticket: python.asked[index].ticket, answer: index } as Reply);
  return { python, line, reply };
}

test("each request gets its own reply, in any order, and none of another view's", async () => {
  const { line, reply } = connected("idle");
  const asked = [line.ask("hint"), line.ask("share")];
  reply(0, "another view");
  reply(1);
  reply(0);
  deepEqual(
    (await Promise.all(asked)).map((each) => each?.answer),
    [0, 1],
  );
});

test("a busy kernel is no alarm, nor is its rest between two cells", ({ mock: { timers } }) => {
  timers.enable({ apis: ["setInterval"] });
  const { python, line, reply } = connected("busy");
  const wait = (seconds: number) => {
    for (let second = 0; second < seconds; second++) timers.tick(1000);
    return python.silence;
  };
  line.ask("hello");
  deepEqual([wait(2), wait(100)], [null, "busy"]);
  python.activity = "idle";
  deepEqual([wait(1), wait(2)], ["busy", "lost"]);
  reply(0);
  equal(wait(100), null);
});

test("a request that went down with the connection ends when it is back", async ({ mock }) => {
  mock.timers.enable({ apis: ["setInterval"] });
  const { python, line, reply } = connected("gone");
  const lost = line.ask("play");
  mock.timers.tick(1000);
  equal(python.silence, "lost");
  line.ask("hello");
  reply(1);
  deepEqual([await lost, python.silence], [undefined, null]);
});
