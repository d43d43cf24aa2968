import { COLORS } from "./points";
import type { Table } from "./table";

/** Returns whether the key means something here. */
export function pressed(t: Table, key: string, event: KeyboardEvent): boolean {
  const anywhere: Record<string, () => unknown> = {
    "?": () => t.open("help"),
    escape: () => {
      t.token = null;
      t.open(null);
    },
  };
  const keys = t.looksBack ? lookingBack(t) : t.panel ? {} : playing(t, event);
  const action = anywhere[key] ?? keys[key];
  if (!action) return false;
  if (key === " " && t.botsAlone) action();
  else t.act(action)();
  if (!anywhere[key]) t.root.focus({ preventScroll: true });
  return true;
}

function lookingBack(t: Table): Record<string, () => unknown> {
  const go = (to: number) => () => {
    t.cursor = Math.max(0, Math.min(to, t.view.count));
  };
  return { arrowleft: go(t.cursor - 1), arrowright: go(t.cursor + 1), home: go(0), end: go(1e9) };
}

function playing(t: Table, event: KeyboardEvent): Record<string, () => unknown> {
  const { view } = t;
  const { cards, seats, current, wanted, over } = view.frame;
  const width = seats[0].rows[0].length;
  const pick = (slot: number) => () => cards[slot] && t.pick(slot);
  const turn = (by: number) => () => t.turnTo(t.model.get("rotation") + by);
  const shift = (by: number) => () => {
    const options = view.options.length;
    const middle = ((t.shape?.[0].length ?? 1) - 1) >> 1;
    if (wanted && options) t.choice = (t.choice + by + options) % options;
    else t.column = t.leftFor(t.leftFor(t.column ?? width >> 1) + middle + by) + middle;
    t.touching = false;
  };
  const confirm = () => {
    t.column ??= width >> 1;
    if (event.repeat) return;
    if (view.puzzle && over) t.request(view.puzzle.solved ? "puzzle" : "restart");
    else if (t.botsAlone) t.set("_paused", !t.model.get("_paused"));
    else t.play(t.jammed && !t.token ? view.options.at(-1) : t.aim);
  };
  return {
    1: pick(0),
    2: pick(1),
    3: pick(2),
    r: turn(event.shiftKey ? 270 : 90),
    arrowup: wanted ? shift(-1) : turn(270),
    arrowdown: wanted ? shift(1) : turn(90),
    arrowleft: shift(-1),
    arrowright: shift(1),
    enter: confirm,
    " ": confirm,
    t: () => {
      const held = COLORS.filter((color) => seats[current].tokens.includes(color));
      t.token = held[held.indexOf(t.token ?? "") + 1] ?? null;
    },
    u: () => view.canUndo && t.request("undo"),
    y: () => view.canRedo && t.request("redo"),
    h: () => t.playable && t.request("hint"),
  };
}
