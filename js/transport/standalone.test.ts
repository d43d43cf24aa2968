import { equal } from "node:assert/strict";
import { test } from "node:test";
import { connectToServer } from "./standalone";

test("a response that ends before its reply means that the server has stopped", async () => {
  const bodies = ['{"view":1}\n', '{"view":2}\n{"reply":{}}\n', '{"view":3}\n'];
  globalThis.fetch = async () => new Response(bodies.shift());
  const messages: string[] = [];
  const cause = await new Promise<string>((onFailure) => {
    const send = connectToServer("en")({ onMessage: (json) => messages.push(json), onFailure });
    send("{}");
    send("{}");
  });
  equal(cause, "Error: the server stopped");
  equal(messages.at(-1), '{"view":3}');
});
