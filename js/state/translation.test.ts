import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { createTranslator } from "./translation";

test("a plural form is chosen by the rules of the language", () => {
  const say = createTranslator(
    { marbles: { one: "{n} kulka", few: "{n} kulki", other: "{n} kulek" } },
    "pl",
  );
  deepEqual(
    [1, 22, 5].map((n) => say("marbles", { n })),
    ["1 kulka", "22 kulki", "5 kulek"],
  );
});

test("placeholders inside a value are not expanded", () => {
  equal(
    createTranslator({ wins: "{name} wins" }, "en")("wins", { name: "{name} $&" }),
    "{name} $& wins",
  );
});
