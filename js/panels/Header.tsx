import { Button, Icon } from "../page/controls";
import { frameOf, type Panel } from "../state/table";
import { askForHint, canHint } from "../table/keys";
import { useTable } from "./context";

const ICONS = {
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 000 10h3",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  history: "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 3",
  newGame: "M12 5v14M5 12h14",
  menu: "M4 6h16M4 12h16M4 18h16",
  help: "M8 8a4 4 0 116 3.5c-1.5 1-2 1.5-2 3.5M12 20v.1",
};

export function Header() {
  const table = useTable();
  const { say, view, state } = table;
  const frame = frameOf(state);
  const done = frame.over ? 1 : (frame.turn - 1) / view.turns;
  const tool = (name: keyof typeof ICONS, action: (() => unknown) | false, open?: boolean) => (
    <Button
      action={action}
      class={name}
      title={say(name)}
      aria-label={say(name)}
      aria-expanded={open}
    >
      <Icon path={ICONS[name]} />
      <span>{say(name)}</span>
    </Button>
  );
  const toggle = (panel: Panel & keyof typeof ICONS) =>
    tool(panel, () => table.toggle(panel), state.panel === panel);
  const inSight = !state.panel || state.panel === "history";
  return (
    <div class="top">
      <b class="title">Plopp</b>
      {view.puzzle ? (
        <span class="stand">
          {say("puzzle")}
          {view.puzzle.level && `: ${say(view.puzzle.level)}`}
        </span>
      ) : (
        <span class="stand">
          {say("turn", { n: frame.turn, turns: view.turns })}
          <i class="bar" style={`--done:${100 * done}%`} />
        </span>
      )}
      <div class="tools">
        {view.allowUndo && tool("undo", inSight && view.canUndo && (() => table.wind("undo")))}
        {view.allowUndo && tool("redo", inSight && view.canRedo && (() => table.wind("redo")))}
        {view.allowHints &&
          tool("hint", !state.panel && canHint(table) && (() => askForHint(table)))}
        {toggle("history")}
        {toggle("newGame")}
        {toggle("menu")}
        {toggle("help")}
      </div>
    </div>
  );
}
