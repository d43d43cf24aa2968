import { useTable } from "../panels/context";
import { verdict } from "../state/sentences";

/** In place of the cards, when a puzzle's turn is over. */
export function PuzzleResult() {
  const table = useTable();
  const solved = table.view.puzzle?.solved;
  return (
    <b class={solved ? "verdict point" : "verdict point orange"}>
      {solved ? "✓" : "✕"} {verdict(table)}
    </b>
  );
}
