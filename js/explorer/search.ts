// The code, its variables, and the controls that run it.

import { box, button, h } from "../shared/dom";
import { type Cell, letterOf } from "../shared/marbles";
import type { Explorer } from "./explorer";

const written = (cell: Cell | null) => `(${cell?.join(", ")})`;

export function header(e: Explorer) {
  const { say } = e;
  const orders = ["breadth", "depth"].map((order) =>
    button(say(order), () => e.set("order", order), {
      "aria-pressed": e.model.get("order") === order,
    }),
  );
  return box(
    ".row",
    box("b.title.grow", say("title")),
    orders,
    button(say("clear"), () => e.ask("clear")),
    e.view.hasSource && button(say("fetch"), () => e.ask("fetch")),
  );
}

export function variables(e: Explorer) {
  const { say, now } = e;
  const lines = e.view.code.map((text, line) =>
    h("code", { class: line === now.line && "on" }, text),
  );
  const cells = (list: Cell[], kind: string) =>
    box(
      ".row.cells",
      list.map((cell) => box(`code.${kind}`, written(cell))),
    );
  return box(
    ".stack",
    box(".sheet.lines", lines),
    box(".row", box(".label", say("current")), cells(now.current ? [now.current] : [], "current")),
    box(".label", say(`frontier_${e.model.get("order")}`)),
    cells(now.frontier, "waiting"),
    box(".label", say("visited", { n: now.visited.length })),
    cells(now.visited, "found"),
  );
}

export function controls(e: Explorer) {
  const { say, now, view, step, last } = e;
  const n = now.visited.length;
  const color = say(letterOf(e.model.get("color")));
  const places = {
    start: written(view.start),
    current: written(now.current),
    cell: written(now.cell),
  };
  const verdict = now.what === "end" ? say(n < view.minSize ? "noSet" : "isSet") : "";
  return [
    h(".sheet", { role: "status" }, `${say(`do_${now.what}`, { n, color, ...places })} ${verdict}`),
    box(
      ".row",
      button(say("rewind"), step > 0 && (() => e.go(0))),
      button(say("back"), step > 0 && (() => e.go(step - 1))),
      button(say("step"), step < last && (() => e.go(step + 1)), { class: "main" }),
      button(say(e.playing ? "pause" : "play"), last > 0 && (() => e.toggle())),
      h("input", {
        type: "range",
        max: last,
        value: step,
        "aria-label": say("progress"),
        oninput: (event: Event) => e.go(+(event.target as HTMLInputElement).value),
      }),
    ),
    box("small", say("keys")),
  ];
}
