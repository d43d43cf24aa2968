import { nextToken, optionInHand, picked, shifted, turnedBy } from "../state/hand";
import { botsAlone, type Change, looksBack, movedTo, playable, tipping } from "../state/table";
import type { Table } from "./table";

type Keys = Record<string, () => unknown>;

/** Returns whether the key means something here. */
export function pressed(table: Table, key: string, event: KeyboardEvent): boolean {
  const { state } = table;
  if (key === "?") table.toggle("help");
  else if (key === "escape") goBack(table);
  else {
    const keys = looksBack(state) ? lookingBack(table) : state.panel ? {} : playing(table, event);
    if (!Object.hasOwn(keys, key)) return false;
    keys[key]();
    table.root.element.focus({ preventScroll: true });
  }
  return true;
}

function goBack(table: Table): void {
  if (table.state.panel) table.open(null);
  else table.act({ token: null, hints: 0, marked: null, shown: null });
}

function lookingBack(table: Table): Keys {
  const go = (cursor: number) => () => table.act(movedTo(cursor));
  const { cursor } = table.state;
  return { arrowleft: go(cursor - 1), arrowright: go(cursor + 1), home: go(0), end: go(Infinity) };
}

function playing(table: Table, event: KeyboardEvent): Keys {
  const { view } = table;
  const { wanted } = view.frame;
  const act = (change: Change) => () => table.act(change);
  const confirm = () => event.repeat || enter(table);
  return {
    1: act(picked(0)),
    2: act(picked(1)),
    3: act(picked(2)),
    r: act(turnedBy(event.shiftKey ? 270 : 90)),
    arrowup: act(wanted ? shifted(-1) : turnedBy(270)),
    arrowdown: act(wanted ? shifted(1) : turnedBy(90)),
    arrowleft: act(shifted(-1)),
    arrowright: act(shifted(1)),
    enter: confirm,
    " ": confirm,
    t: act(nextToken),
    u: () => table.wind("undo"),
    y: () => table.wind("redo"),
    h: () => askForHint(table),
  };
}

function enter(table: Table): void {
  const { state, view } = table;
  if (botsAlone(view)) table.ask("pause", { paused: !view.paused });
  else if (state.beat || !state.seen) table.playback.skip();
  else if (view.puzzle && view.frame.over) table.command(view.puzzle.solved ? "puzzle" : "restart");
  else if (playable(state)) {
    const option = (!state.token && tipping(view)) || optionInHand(state);
    if (option) table.play(option);
    else table.update(shifted(0)); // aims, which shows that it does not fit
  }
}

export const canHint = ({ state, view }: Table) => view.allowHints && playable(state);

export function askForHint(table: Table): void {
  if (canHint(table)) table.act(({ hints }) => ({ hints: hints + 1 }));
}
