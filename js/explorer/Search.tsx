// One built-in search at one step: on the runway, and in words.

import { type Cell, widthOf } from "../state/marbles";
import { colorName } from "../state/sentences";
import { Code } from "./Code";
import type { ExplorerController } from "./controller";
import { type CellLook, Grid } from "./Grid";
import { formatCell, keyOf, type SearchState } from "./view";

type Props = { explorer: ExplorerController; search: SearchState };

export function SearchGrid({ explorer, search }: Props) {
  const { say, state, showsWays } = explorer;
  const { rows, start } = state.view;
  const onWay = new Set(search.wayBack.map(keyOf));
  const [startKey, goalKey] = [start, state.goal].map(keyOf);
  const [currentKey, examinedKey] = [search.current, search.examined].map(keyOf);

  function lookOf(cell: Cell): CellLook {
    const key = keyOf(cell);
    const visit = search.visitAt.get(key);
    // Each name is both a CSS class and the key of a text.
    const classes = [
      visit && "found",
      visit?.inFrontier && "inFrontier",
      key === currentKey && "current",
      key === examinedKey && "looked",
      onWay.has(key) && "onWay",
      key === goalKey && "goal",
    ].filter((name) => typeof name === "string");
    const words = classes.map((name) => say(name));
    if (key === startKey) return { classes, words: [say("start"), ...words], content: <b>⚑</b> };
    if (!visit?.cameFrom || !showsWays) {
      return { classes, words, content: visit && <b>{visit.number}</b> };
    }
    const { cameFrom, wayLength } = visit;
    const angle = Math.atan2(cameFrom[0] - cell[0], cameFrom[1] - cell[1]);
    words.push(say("stepsBack", { n: wayLength, cell: formatCell(cameFrom) }));
    const content = (
      <>
        <i class="arrow" style={`rotate:${angle}rad`} />
        <b>{wayLength}</b>
      </>
    );
    return { classes, words, content };
  }

  const points = search.wayBack.map(([row, column]) => `${column + 0.5},${row + 0.5}`);
  return (
    <Grid explorer={explorer} label={say(search.order)} lookOf={lookOf}>
      {points.length > 1 && (
        <svg class="way-back" viewBox={`0 0 ${widthOf(rows)} ${rows.length}`} aria-hidden="true">
          <polyline points={points.join(" ")} />
        </svg>
      )}
    </Grid>
  );
}

/** How long the way back is, and what the numbers on the cells mean in this order. */
export function WayBack({ explorer, search }: Props) {
  const { say, state } = explorer;
  const { wayBack, isFinished, order } = search;
  const missing = isFinished ? "way_none" : "way_unknown";
  const key = !state.goal ? "way_noGoal" : wayBack.length ? "way_found" : missing;
  return (
    <>
      <b class="way-length" role="status">
        {say(key, { goal: formatCell(state.goal), n: wayBack.length - 1 })}
      </b>
      <small>{say(order === "breadth" ? "numbersAreDistances" : "numbersAreWays")}</small>
    </>
  );
}

export function SearchDetails({ explorer, search }: Props) {
  const { say, state, showsWays } = explorer;
  const { action, current, examined, frontier, visited } = search;
  const text = say(`do_${action}`, {
    n: visited.length,
    color: colorName(say, state.color),
    start: formatCell(state.view.start),
    current: formatCell(current),
    cell: formatCell(examined),
  });
  const variable = (label: string, className: string, cells: (Cell | null)[], layout = "stack") => (
    <div class={layout}>
      <span class="label">{label}</span>
      <div class="row cells">
        {cells.map((cell) => cell && <code class={className}>{formatCell(cell)}</code>)}
      </div>
    </div>
  );
  const pops = visited.length < state.view.minSize ? "noSet" : "isSet";
  return (
    <>
      <div class="sheet step-description" role="status">
        {text} {search.isFinished && !showsWays && say(pops)}
        {state.diagonals && ["begin", "first_call"].includes(action) && say("withCorners")}
      </div>
      <Code explorer={explorer} code={search.code} line={search.line} />
      {!state.compare && (
        <>
          <div class="two-columns">
            {variable(say("current"), "current", [current], "row")}
            {variable(say("looked"), "looked", [examined], "row")}
          </div>
          {variable(say(`frontier_${search.order}`), "inFrontier", frontier)}
          {variable(say("visited", { n: visited.length }), "found", showsWays ? [] : visited)}
        </>
      )}
    </>
  );
}
