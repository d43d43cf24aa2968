// The explorer's runway with its axes, and the tools for pressing on its cells.

import type { ComponentChildren } from "preact";
import { Brushes, CellButtons } from "../board/Painting";
import { Marble, Runway } from "../board/Runway";
import { type Cell, letterOf, range, widthOf } from "../state/marbles";
import { colorName, marbleName } from "../state/sentences";
import { Button } from "../widget/controls";
import type { ExplorerController } from "./controller";

/** What is drawn on one cell, and the same in words for screen readers. */
export type CellLook = { classes: string[]; words: string[]; content: ComponentChildren };

type GridProps = {
  explorer: ExplorerController;
  label?: string;
  lookOf(cell: Cell): CellLook;
  /** Further elements on the runway. */
  children?: ComponentChildren;
};

export function Grid({ explorer, label, lookOf, children }: GridProps) {
  const { say, state, showsWays } = explorer;
  const { rows, start } = state.view;
  const looks = rows.map((letters, row) => [...letters].map((_, column) => lookOf([row, column])));
  const cellLabel = ([row, column]: Cell, letter: string) => {
    const text = say("cellAt", { row, column, marble: marbleName(say, letter) });
    return [text, ...looks[row][column].words].join(", ");
  };
  const axis = (className: string, length: number) => (
    <div class={className} aria-hidden="true">
      {range(length).map((index) => (
        <small>{index}</small>
      ))}
    </div>
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be laid out as a grid everywhere
    <div
      class={`board ${showsWays ? "ways" : ""}`}
      style={`--columns:${widthOf(rows)};--rows:${rows.length}`}
      data-color={letterOf(state.color)}
      role="group"
      aria-label={label}
    >
      {axis("row-axis", rows.length)}
      <Runway rows={rows}>
        <CellButtons
          rows={rows}
          initialCell={state.goal ?? start}
          labelFor={cellLabel}
          classFor={([row, column]) => looks[row][column].classes.join(" ")}
          contentFor={([row, column]) => looks[row][column].content}
          onPress={(cell) => explorer.pressCell(cell)}
        />
        {children}
      </Runway>
      {axis("column-axis", widthOf(rows))}
    </div>
  );
}

export function Tools({ explorer }: { explorer: ExplorerController }) {
  const { say, showsWays, tool } = explorer;
  const select = (tool: string) => explorer.update({ tool });
  const toolButton = (name: string, symbol: string) => (
    <Button
      class="brush"
      action={() => select(name)}
      aria-pressed={tool === name}
      aria-label={say(`pick_${name}`)}
      title={say(`pick_${name}`)}
    >
      {symbol}
    </Button>
  );
  return (
    <div class="stack">
      <span class="label">{say(showsWays ? "toolsWithGoal" : "tools")}</span>
      <div class="row">
        {showsWays && toolButton("goal", "◎")}
        {toolButton("start", "⚑")}
        <Brushes say={say} brush={tool} onSelect={select} />
      </div>
    </div>
  );
}

/** The choice of a colour, if the search starts on a joker. */
export function JokerColors({ explorer }: { explorer: ExplorerController }) {
  const { say, state } = explorer;
  const sizes = Object.entries(state.view.sizes);
  if (sizes.length < 2) return null;
  return (
    <div class="stack">
      <span class="label">{say("searchAs")}</span>
      <div class="row">
        {sizes.map(([color, n]) => (
          <Button
            class="inline-row"
            action={() => explorer.changeSettings({ color })}
            aria-label={say("asColor", { color: colorName(say, color), n })}
            aria-pressed={color === state.color}
          >
            <Marble letter={letterOf(color)} />
            {n}
          </Button>
        ))}
      </div>
    </div>
  );
}
