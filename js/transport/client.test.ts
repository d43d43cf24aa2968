import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import type { Reply } from "../state/view";
import { type ConnectionIssue, RequestClient } from "./client";
import type { PythonStatus } from "./transport";

/** A client with a fake Python. `reply(n)` answers the nth request with the answer n. */
function connect(status: PythonStatus) {
  const fake = { status, issue: null as ConnectionIssue, sent: [] as Record<string, unknown>[] };
  const client = new RequestClient(
    { send: (request) => fake.sent.push({ ...request }), pythonStatus: () => fake.status },
    (issue) => Object.assign(fake, { issue }),
  );
  const reply = (index: number, to = fake.sent[index].from, answer: unknown = index) =>
    client.handleReply({ to, ticket: fake.sent[index].ticket, answer } as Reply);
  return { fake, client, reply };
}

test("replies are matched to requests in any order, and another client's are ignored", async () => {
  const { client, reply } = connect("idle");
  const requests = [client.request("hint"), client.request("share")];
  reply(0, "another client", "another answer");
  reply(1);
  reply(0);
  deepEqual(
    (await Promise.all(requests)).map((each) => each?.answer),
    [0, 1],
  );
});

test("the connection counts as lost only after 3 idle seconds without a reply", ({ mock }) => {
  mock.timers.enable({ apis: ["setInterval"] });
  const { fake, client, reply } = connect("busy");
  const wait = (seconds: number) => {
    for (let second = 0; second < seconds; second++) mock.timers.tick(1000);
    return fake.issue;
  };
  client.request("hello");
  deepEqual([wait(2), wait(100)], [null, "busy"]);
  fake.status = "idle";
  deepEqual([wait(1), wait(2)], ["busy", "lost"]);
  reply(0);
  equal(wait(100), null);
});

test("a lost request resolves to undefined when a later one is answered", async ({ mock }) => {
  mock.timers.enable({ apis: ["setInterval"] });
  const { fake, client, reply } = connect("gone");
  const lost = client.request("play");
  mock.timers.tick(1000);
  equal(fake.issue, "lost");
  client.request("hello");
  reply(1);
  deepEqual([await lost, fake.issue], [undefined, null]);
});
