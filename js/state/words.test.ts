import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { speaker } from "./words";

test("a plural form is chosen by the rules of the language", () => {
  const say = speaker(
    { marbles: { one: "{n} kulka", few: "{n} kulki", other: "{n} kulek" } },
    "pl",
  );
  deepEqual(
    [1, 22, 5].map((n) => say("marbles", { n })),
    ["1 kulka", "22 kulki", "5 kulek"],
  );
});

test("a value is not read as a text with places of its own", () => {
  equal(speaker({ wins: "{name} wins" }, "en")("wins", { name: "{name} $&" }), "{name} $& wins");
});
