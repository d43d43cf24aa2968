// Dragging by mouse or finger. It knows where the pointer is, and nothing of what is carried.

export type DragHandlers = {
  /** The pointer has gone far enough for this to be no click. */
  lift(): void;
  move(x: number, y: number): void;
  turn(degrees: number): void;
  /** `released` is false if the browser or the Escape key has ended it. */
  end(released: boolean): void;
};

const THRESHOLD = 7; // pixels
const WHEEL_REST = 220; // milliseconds between two turns, since a touchpad sends a stream

/** The button is still down after Escape, and letting go of it must not count as a click. */
function ignoreRelease(): void {
  const stop = (event: Event) => event.stopPropagation();
  const forget = () => setTimeout(() => removeEventListener("click", stop, true));
  addEventListener("click", stop, true);
  addEventListener("pointerup", forget, { capture: true, once: true });
}

/** Follows the pointer that went down until it is released. Returns the function that cancels. */
export function followDrag(down: PointerEvent, handlers: DragHandlers): () => void {
  const listening = new AbortController();
  let lifted = false;
  let lastWheel = -Infinity;

  function on<Name extends keyof WindowEventMap>(
    name: Name,
    handler: (event: WindowEventMap[Name]) => void,
  ) {
    addEventListener(name, handler, { capture: true, passive: false, signal: listening.signal });
  }
  function end(released: boolean) {
    if (listening.signal.aborted) return;
    listening.abort();
    if (lifted) handlers.end(released);
  }
  const isOurs = (event: PointerEvent) => event.pointerId === down.pointerId;

  on("pointermove", (event) => {
    if (!isOurs(event)) return;
    if (!lifted && Math.hypot(event.x - down.x, event.y - down.y) < THRESHOLD) return;
    if (!lifted) handlers.lift();
    lifted = true;
    handlers.move(event.x, event.y);
  });
  on("pointerup", (event) => isOurs(event) && end(true));
  on("pointercancel", (event) => isOurs(event) && end(false));
  on("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (lifted) ignoreRelease();
    end(false);
  });
  on("pointerdown", (event) => {
    if (!lifted || isOurs(event)) return;
    event.stopPropagation();
    handlers.turn(90); // a second finger
  });
  on("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (lifted && down.pointerType === "mouse") handlers.turn(90);
  });
  on("wheel", (event) => {
    if (!lifted) return;
    event.preventDefault();
    if (event.timeStamp - lastWheel < WHEEL_REST) return;
    lastWheel = event.timeStamp;
    handlers.turn(event.deltaY < 0 ? 270 : 90);
  });
  return () => end(false);
}
