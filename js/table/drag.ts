// Dragging a card or a token to a column of the runway, by mouse or by touch.

import { previewedOption, rotateBy, runwayWidth } from "../state/selection";
import { type Change, canPlay } from "../state/state";
import type { TableController } from "./controller";

/** A pointer that moves fewer pixels than this is clicking, not dragging. */
const DRAG_THRESHOLD = 7;
/** The least time between two rotations by the wheel, since a touchpad sends many events. */
const WHEEL_INTERVAL_MS = 220;
/** The time between two rotations while the card is held over the rotate icon. */
const AUTO_ROTATE_INTERVAL_MS = 700;

/** Call this on pointerdown. If a drag follows, `select` selects the card or token to drag. */
export function dragSelection(
  table: TableController,
  down: PointerEvent,
  select: Change = () => ({}),
): void {
  if (down.button || !down.isPrimary || !canPlay(table.state)) return;
  const { root } = table;
  const { revision } = table.view;
  const pointer = down.pointerType === "mouse" ? "mouse" : "touch";
  let rotateTimer: ReturnType<typeof setInterval> | undefined;

  function rotate(degrees = 90) {
    table.update(rotateBy(degrees));
  }

  function setAutoRotate(on: boolean) {
    if (on === !!rotateTimer) return;
    clearInterval(rotateTimer);
    rotateTimer = on ? setInterval(rotate, AUTO_ROTATE_INTERVAL_MS) : undefined;
    if (on) rotate();
  }

  function onStart() {
    table.applyInput((state) => ({ ...select(state), pointer: "drag" }));
    root.focus();
  }

  function onMove(x: number, y: number) {
    if (table.view.revision !== revision || !root.element.isConnected) return cancel();
    const boxUnderPointer = (selector: string) => {
      const box = root.find(selector)?.getBoundingClientRect();
      return box && x >= box.left && x < box.right && y >= box.top && y < box.bottom ? box : null;
    };
    const overRotateIcon = !!boxUnderPointer(".rotate-target");
    const columns = overRotateIcon ? null : boxUnderPointer(".columns");
    const width = runwayWidth(table.state);
    setAutoRotate(overRotateIcon);
    table.update({
      aimedColumn: columns && Math.floor((width * (x - columns.left)) / columns.width),
    });
    // The pointer's position is not in the state, so that following it needs no render.
    const origin = root.find(".table")?.getBoundingClientRect();
    const offset = origin ? `${x - origin.x}px ${y - origin.y}px` : null;
    table.rendered.then(() => root.find(".dragged")?.style.setProperty("translate", offset));
  }

  function onEnd(released: boolean) {
    setAutoRotate(false);
    if (released && table.view.revision === revision && table.state.aimedColumn !== null) {
      table.play(previewedOption(table.state));
    }
    table.update({ pointer, aimedColumn: null });
  }

  const cancel = trackDrag(down, { onStart, onMove, onRotate: rotate, onEnd });
}

type DragHandlers = {
  onStart(): void;
  onMove(x: number, y: number): void;
  /** Called for the wheel, the right mouse button, and a second finger. */
  onRotate(degrees: number): void;
  /** `released` is false if the drag was cancelled, for example with Escape. */
  onEnd(released: boolean): void;
};

/** Follows the pointer of `down` until it is released. Returns a function that cancels the drag. */
function trackDrag(down: PointerEvent, handlers: DragHandlers): () => void {
  const listeners = new AbortController();
  let started = false;
  let lastWheelTime = -Infinity;

  function on<Name extends keyof WindowEventMap>(
    name: Name,
    handler: (event: WindowEventMap[Name]) => void,
  ) {
    addEventListener(name, handler, { capture: true, passive: false, signal: listeners.signal });
  }
  function end(released: boolean) {
    if (listeners.signal.aborted) return;
    listeners.abort();
    if (started) handlers.onEnd(released);
  }
  const isSamePointer = (event: PointerEvent) => event.pointerId === down.pointerId;

  on("pointermove", (event) => {
    if (!isSamePointer(event)) return;
    if (!started && Math.hypot(event.x - down.x, event.y - down.y) < DRAG_THRESHOLD) return;
    if (!started) handlers.onStart();
    started = true;
    handlers.onMove(event.x, event.y);
  });
  on("pointerup", (event) => isSamePointer(event) && end(true));
  on("pointercancel", (event) => isSamePointer(event) && end(false));
  on("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (started) suppressClickOnRelease();
    end(false);
  });
  on("pointerdown", (event) => {
    if (!started || isSamePointer(event)) return;
    event.stopPropagation();
    handlers.onRotate(90);
  });
  on("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (started && down.pointerType === "mouse") handlers.onRotate(90);
  });
  on("wheel", (event) => {
    if (!started) return;
    event.preventDefault();
    if (event.timeStamp - lastWheelTime < WHEEL_INTERVAL_MS) return;
    lastWheelTime = event.timeStamp;
    handlers.onRotate(event.deltaY < 0 ? 270 : 90);
  });
  return () => end(false);
}

/** The button is still down after Escape, and releasing it must not count as a click. */
function suppressClickOnRelease(): void {
  const stopClick = (event: Event) => event.stopPropagation();
  const cleanUp = () => setTimeout(() => removeEventListener("click", stopClick, true));
  addEventListener("click", stopClick, true);
  addEventListener("pointerup", cleanUp, { capture: true, once: true });
}
