import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { BOT, frame, PERSON, step, view } from "./fixtures";
import { completeStep, stepAfterMoves } from "./tutorial";

const pop = step({ events: [{ type: "Popped", color: "red", cells: [], link: 1 }] });

test("a step is completed by its own action or a later step's, and is not shown again", () => {
  const next = [
    completeStep("pick", "pick"),
    completeStep("pick", "drop"),
    completeStep("pop", "turn"),
  ];
  deepEqual(next, ["turn", "pop", "pop"]);
  deepEqual([completeStep("token", "token"), completeStep(null, "pick")], [null, null]);
});

test("a bot's pop does not complete a step", () => {
  equal(stepAfterMoves("pop", view({ steps: [pop] })), "token");
  const steps = [step(), { ...pop, before: frame({ current: 1 }) }];
  equal(stepAfterMoves("drop", view({ seats: [PERSON, BOT], steps })), "pop");
});
