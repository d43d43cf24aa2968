import { box, button, h, range } from "../shared/dom";
import { field, form, select, typed } from "./menu";
import type { Table } from "./table";
import { botName } from "./words";

export function newGame(t: Table) {
  const { say, view, mode } = t;
  const named = (keys: string[]) => keys.map((key) => [key, say(key)]);
  const bots = view.bots.map((label, index) => {
    const name = botName(t, label);
    return [`:${label}`, name === label ? name : say("rung", { n: index + 1, name })];
  });
  const seat = (index: number) => {
    const now = view.seats[index];
    const chosen = now ? (now.bot ? `:${now.label}` : "person") : "nobody";
    const options = [...named(index ? ["nobody", "person"] : ["person"]), ...bots];
    return field(say("player", { n: index + 1 }), select(`seat${index}`, options, chosen));
  };
  const levels = named(["easy", "medium", "hard"]);
  const level = field(say("level"), select("level", levels, (view.solo ?? view.puzzle)?.level));
  const seed = field(say("seed"), h("input", { name: "seed", placeholder: say("anySeed") }));
  const advanced = box(
    "label.row",
    h("input", { type: "checkbox", name: "advanced", checked: view.advanced }),
    say("advanced"),
  );
  const goals = [
    ...[1, 2, 3, 4].map((n) => [n, say("goalSets", { n })]),
    ["clear", say("goalClear")],
  ];
  const fields = {
    game: [range(4).map(seat), seed],
    solo: [seat(0), level, seed],
    puzzle: [level, seed],
    own: [
      field(say("typeRunway"), h("textarea", { name: "runway", rows: 4, value: ".R...\nRY.R." })),
      field(say("typeCards"), h("input", { name: "cards", value: "YYR" })),
      field(say("goal"), select("goal", goals, "clear")),
    ],
  };
  const start = ({ level, seed, runway, cards, goal, ...rest }: Record<string, string>) => {
    const seats = range(4)
      .map((index) => rest[`seat${index}`] ?? "nobody")
      .filter((who) => who !== "nobody")
      .map((who) => (who === "person" ? null : who.slice(1)));
    if (mode === "own") t.request("own", { runway, cards, goal: +goal || goal });
    else if (mode === "puzzle") t.request("puzzle", { level, seed });
    else t.request("new", { seats, advanced: !!rest.advanced, solo: level ?? null, seed });
  };
  const onchange = (event: Event) => {
    t.mode = typed(event);
    t.paint();
  };
  return form(
    start,
    field(
      say("mode"),
      select("mode", named(Object.keys(fields)), mode, { onchange, autofocus: true }),
    ),
    box(".fields", fields[mode as keyof typeof fields]),
    (mode === "game" || mode === "solo") && advanced,
    box(
      ".row",
      h("button.main", {}, say("start")),
      button(
        say("close"),
        t.act(() => t.open(null)),
      ),
      view.seed && !view.puzzle && box("small", say("thisSeed", { seed: view.seed })),
    ),
  );
}
