// The code, its variables, and the controls that run it.

import { box, button, h } from "../shared/dom";
import { type Cell, letterOf } from "../shared/marbles";
import type { Explorer } from "./explorer";

const written = (cell: Cell | null) => `(${cell?.join(",\u00a0")})`;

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
    h("code", { class: line === now.line && "on", style: `--in:${text.search(/\S/)}ch` }, text),
  );
  const cells = (list: Cell[], kind: string) =>
    box(
      ".row.cells",
      list.map((cell) => box(`code.${kind}`, written(cell))),
    );
  const one = (kind: string, cell: Cell | null) =>
    box(".row", box(".label", say(kind)), cells(cell ? [cell] : [], kind));
  return [
    box(".sheet.lines", lines),
    box(".both", one("current", now.current), one("looked", now.cell)),
    box(".label", say(`frontier_${e.model.get("order")}`)),
    cells(now.frontier, "waiting"),
    box(".label", say("visited", { n: now.visited.length })),
    cells(now.visited, "found"),
  ];
}

export function status(e: Explorer) {
  const { say, now, view } = e;
  const n = now.visited.length;
  const color = say(letterOf(e.model.get("color")));
  const places = {
    start: written(view.start),
    current: written(now.current),
    cell: written(now.cell),
  };
  const verdict = now.what === "end" ? say(n < view.minSize ? "noSet" : "isSet") : "";
  const text = say(`do_${now.what}`, { n, color, ...places });
  return h(".sheet.told", { role: "status" }, `${text} ${verdict}`);
}

/** They stand right under the runway, above all that grows. */
export function controls(e: Explorer) {
  const { say, step, last } = e;
  return box(
    ".row",
    button("«", step > 0 && (() => e.go(0)), { "aria-label": say("rewind") }),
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
  );
}
