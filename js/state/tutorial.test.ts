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

test("a pop with the first drop does not skip the step that tells the rule", () => {
  equal(stepAfterMoves("drop", view({ steps: [pop] })), "pop");
  equal(stepAfterMoves("pop", view({ steps: [step({ move: { move: "redeem" } })] })), "pop");
});

test("a bot's pop does not complete a step", () => {
  equal(stepAfterMoves("pop", view({ steps: [pop] })), "token");
  const steps = [step(), { ...pop, before: frame({ current: 1 }) }];
  equal(stepAfterMoves("pop", view({ seats: [PERSON, BOT], steps })), "pop");
});
