// What a player picks from: cards, rotations and tokens, or the sets that stand.

import { box, button, type Child, h } from "../shared/dom";
import { describeColumns, letterOf, marble, pattern } from "../shared/marbles";
import { COLORS } from "./points";
import type { Table } from "./table";
import { colorName, moveText, outcome, pointsIn } from "./words";

const group = (title: string, kind: string, ...children: Child[]) =>
  h(".stack", { role: "group", "aria-label": title }, box(".label", title), box(kind, children));

export function hand(t: Table) {
  const { say, frame, held } = t;
  const live = (change: () => unknown) => t.playable && t.act(change);
  const { wanted } = frame;
  if (!t.step && t.playable && wanted) {
    const popping = wanted.type === "PopWanted";
    const labels = popping
      ? wanted.sets.map(({ cells }, index) => [
          cells.map(([row, column]) => marble(frame.seats[t.player].rows[row][column])),
          `+${pointsIn(t.view.options[index].events)}`,
        ])
      : frame.board[wanted.column].map(([value], row) => [
          marble(letterOf(COLORS[row])),
          `+${value}`,
        ]);
    const choices = labels.map((label, index) => choice(t, index, box("b.row", label)));
    return box(".hand", group(say(popping ? "whichSet" : "whichCard"), ".stack.sets", choices));
  }
  const cards = frame.cards.map((turns, slot) =>
    button(
      [box("small", slot + 1), turns && pattern(turns[0])],
      !!turns && live(() => t.pick(slot)),
      {
        class: turns ? "card" : "card gone",
        "aria-pressed": held?.card === slot,
        "aria-label": `${say("card", { n: slot + 1 })}. ${turns ? describeColumns(say, turns[0]) : ""}`,
      },
    ),
  );
  const turns = frame.cards[held?.card ?? t.model.get("selected_card")];
  const rotations = [0, 90, 180, 270].map((rotation, index) =>
    box(
      "",
      button(turns && pattern(turns[index]), !!turns && live(() => t.turnTo(rotation)), {
        class: "turn",
        "aria-pressed": held?.rotation === rotation,
        "aria-label": `${rotation}°. ${turns ? describeColumns(say, turns[index]) : ""}`,
      }),
      box("small", `${rotation}°`),
    ),
  );
  const owned = frame.seats[t.player].tokens;
  const tokens = COLORS.filter((color) => owned.includes(color)).map((color) => {
    const n = owned.filter((each) => each === color).length;
    const toggle = () => {
      t.token = t.token === color ? null : color;
    };
    return button([marble(letterOf(color)), n > 1 && box("b", n)], live(toggle), {
      class: "token",
      "aria-pressed": held?.move === "redeem" && held.color === color,
      "aria-label": say("token", { n, color: colorName(t, color) }),
    });
  });
  const none = !t.view.puzzle && box("small", say("noTokens", { n: t.view.minSize + 1 }));
  return box(
    ".hand",
    group(say("pickCard"), ".cards", cards),
    group(say("turnIt"), ".turns", rotations),
    (owned.length > 0 || none) && group(say("tokens"), ".row", owned.length ? tokens : none),
  );
}

/** A button for one of the options while a choice is open. Pointing at it previews it. */
export function choice(t: Table, index: number, label: Child, kind = "") {
  const option = t.view.options[index];
  const point = () => {
    t.choice = index;
    t.paint();
  };
  return button(label, (event) => event.detail < 2 && t.act(() => t.play(option))(), {
    class: kind,
    onpointerenter: point,
    onfocus: point,
    "aria-current": t.choice === index,
    "aria-label": `${moveText(t, option.move)}: ${outcome(t, option)}`,
  });
}
