import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { BOT, frame, PERSON, step, view } from "./testing";
import { lessonAfter, passed } from "./tour";

const pop = step({ events: [{ type: "Popped", color: "red", cells: [], link: 1 }] });

test("a lesson ends with its own deed or a later one, and never comes back", () => {
  const next = [passed("pick", "pick"), passed("pick", "drop"), passed("pop", "turn")];
  deepEqual(next, ["turn", "pop", "pop"]);
  deepEqual([passed("token", "token"), passed(null, "pick")], [null, null]);
});

test("only a person's pop counts", () => {
  equal(lessonAfter("pop", view({ steps: [pop] })), "token");
  const steps = [step(), { ...pop, before: frame({ current: 1 }) }];
  equal(lessonAfter("drop", view({ seats: [PERSON, BOT], steps })), "pop");
});
