// A student's own function at one step: its variables on the runway, and in a list.

import type { Cell } from "../state/marbles";
import { colorName } from "../state/sentences";
import { Code } from "./Code";
import type { ExplorerController } from "./controller";
import { type CellLook, Grid } from "./Grid";
import { formatCell, keyOf, type RecordingState } from "./view";

type Props = { explorer: ExplorerController; recording: RecordingState };

const MAX_LISTED_READS = 8;

const keepPairsTogether = (text: string) => text.replace(/(\d,) (-?\d+\))/g, "$1\u00a0$2");

/** Python puts backticks around the line of code that it quotes. */
const withCode = (text: string) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part));

const isOn = (rows: string[], [row, column]: Cell) => Boolean(rows[row]?.[column]);

export function RecordingGrid({ explorer, recording }: Props) {
  const { say, state } = explorer;
  const { variables, numbered, reads } = recording;
  const marked = variables
    .filter(({ mark }) => mark)
    .map(({ name, mark, cells }) => ({ name, mark, keys: new Set(cells.map(keyOf)) }));
  const numbers = new Map(numbered?.cells.map((cell, i) => [keyOf(cell), numbered.numbers[i]]));
  const readKeys = new Set(reads.map(keyOf));

  function lookOf(cell: Cell): CellLook {
    const key = keyOf(cell);
    const holders = marked.filter(({ keys }) => keys.has(key));
    const classes = readKeys.has(key) ? ["looked"] : [];
    const words = [...classes.map((name) => say(name)), ...holders.map(({ name }) => name)];
    const isStart = key === keyOf(state.view.start);
    if (isStart) words.unshift(say("start"));
    if (numbers.has(key)) words.push(`${numbered?.name}: ${numbers.get(key)}`);
    const badge = numbers.get(key) ?? (isStart ? "⚑" : null);
    const content = (
      <>
        {holders.map(({ mark }) => (
          <i class={`mark mark-${mark}`} />
        ))}
        {badge !== null && <b>{badge}</b>}
      </>
    );
    return { classes, words, content };
  }

  return <Grid explorer={explorer} lookOf={lookOf} />;
}

export function RecordingDetails({ explorer, recording }: Props) {
  const { say } = explorer;
  const { code, line, depth, variables, numbered } = recording;
  const offRunway = (name: string, cells: Cell[]) => {
    const outside = cells.filter((cell) => !isOn(explorer.state.view.rows, cell));
    const values = { name, n: outside.length, cell: formatCell(outside[0] ?? null) };
    return outside.length > 0 && <b class="off-runway">{say("offRunway", values)}</b>;
  };
  return (
    <>
      <div class="sheet step-description" role="status">
        {withCode(describe(explorer, recording).join(" "))}
      </div>
      <Code explorer={explorer} code={code} line={line} />
      {variables.length > 0 && (
        <span class="label">
          {say("variables", { name: recording.name })}
          {depth > 1 && ` · ${say("openCalls", { n: depth })}`}
        </span>
      )}
      <div class="variables">
        {variables.map(({ name, text, cells, size, mark, isChanged }) => (
          <div class={`variable ${isChanged ? "changed" : ""}`}>
            <span class={mark && "swatch"}>{mark && <i class={`mark mark-${mark}`} />}</span>
            <code>
              <b>{name}</b> = {keepPairsTogether(text)}
            </code>
            {size !== null && <small>len: {size}</small>}
            {mark && offRunway(name, cells)}
          </div>
        ))}
      </div>
      {numbered && <small>{say("numbersFrom", { name: numbered.name })}</small>}
      <small>{say("whatIsShown")}</small>
    </>
  );
}

function describe({ say, state }: ExplorerController, recording: RecordingState): string[] {
  const { action, name, reads, variables, ending } = recording;
  const { rows, start } = state.view;
  if (action === "none") return [say("do_none")];
  const sentences = [];
  const listed = (cells: Cell[]) =>
    cells.slice(0, MAX_LISTED_READS).map(formatCell).join(", ") +
    (cells.length > MAX_LISTED_READS ? ", …" : "");
  const isInside = (cell: Cell) => isOn(rows, cell);
  const [inside, outside] = [reads.filter(isInside), reads.filter((cell) => !isInside(cell))];
  if (inside.length) sentences.push(say("own_read", { cells: listed(inside) }));
  if (outside.length) sentences.push(say("own_outside", { cells: listed(outside) }));
  const changed = variables.filter(({ isChanged }) => isChanged).map(({ name }) => name);
  if (changed.length) sentences.push(say("own_changed", { names: changed.join(", ") }));
  if (action === "end") sentences.push(ending);
  else if (action !== "line") {
    const color = colorName(say, state.color);
    sentences.push(say(`own_${action}`, { name, color, start: formatCell(start) }));
  }
  if (state.diagonals && ["begin", "end"].includes(action)) sentences.push(say("ownWithCorners"));
  return sentences;
}
