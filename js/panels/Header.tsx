// The title, the turn counter and the toolbar.

import { useEffect, useState } from "preact/hooks";
import { canHint, type Panel, shownFrame } from "../state/state";
import { useTable } from "../table/controller";
import { Button, Icon, type IconName } from "../widget/controls";

export function Header() {
  const table = useTable();
  const { say, view, state } = table;
  const frame = shownFrame(state);
  const progress = frame.over ? 1 : (frame.turn - 1) / view.turns;
  const mode = state.replaying ? "replay" : view.analysis && "analysis";
  const [isFullScreen, toggleFullScreen] = useFullScreen(table.root.element);
  /** `name` is the button's icon, its CSS class and the key of its text. */
  const toolButton = (name: IconName, action: (() => unknown) | false, expanded?: boolean) => (
    <Button
      action={action}
      class={name}
      title={say(name)}
      aria-label={say(name)}
      aria-expanded={expanded}
    >
      <Icon name={name} />
      <span>{say(name)}</span>
    </Button>
  );
  const panelButton = (panel: Panel & IconName) =>
    toolButton(panel, () => table.togglePanel(panel), state.panel === panel);
  const undoOrRedoButton = (name: "undo" | "redo", possible: boolean) => {
    const showsGame = !state.panel || state.panel === "history";
    return toolButton(name, showsGame && possible && (() => table.undoOrRedo(name)));
  };
  return (
    <div class="table-header">
      {mode ? <b class="chip">{say(mode)}</b> : <b class="title">Plopp</b>}
      {view.puzzle ? (
        <span class="turn-counter">
          {say("puzzle")}
          {view.puzzle.level && `: ${say(view.puzzle.level)}`}
        </span>
      ) : (
        <span class="turn-counter">
          {say("turn", { n: frame.turn, turns: view.turns })}
          <i class="turn-progress" style={`--done:${100 * progress}%`} />
        </span>
      )}
      <div class="tools">
        {view.allowUndo && undoOrRedoButton("undo", view.canUndo)}
        {view.allowUndo && undoOrRedoButton("redo", view.canRedo)}
        {view.allowHints &&
          !view.analysis &&
          toolButton("hint", !state.panel && canHint(state) && (() => table.requestHint()))}
        {panelButton("history")}
        {!view.room && panelButton("newGame")}
        {panelButton("menu")}
        {panelButton("help")}
        {document.fullscreenEnabled &&
          toolButton(isFullScreen ? "leaveFullScreen" : "fullScreen", toggleFullScreen)}
      </div>
    </div>
  );
}

/** Whether `element` has the whole screen, and a function that gives or takes it. */
function useFullScreen(element: HTMLElement) {
  const [isOn, setOn] = useState(false);
  useEffect(() => {
    element.onfullscreenchange = () => setOn(element.matches(":fullscreen"));
  }, []);
  return [isOn, () => (isOn ? document.exitFullscreen() : element.requestFullscreen())] as const;
}
