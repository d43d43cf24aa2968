// A line of moves to step through, as Python has drawn it.

import { Button, Icon } from "../page/controls";
import { useTable } from "../panels/context";
import { Field } from "../panels/Field";
import type { Scene } from "../state/table";
import type { Frame, Slide } from "../state/view";

/** A line that has ended stays on its last slide, while a longer one beside it goes on. */
export const slideAt = (slides: Slide[], index: number) =>
  slides[Math.min(index, slides.length - 1)];

/** The position in which the line begins, with the mover's runway as on the slide. */
export function sceneFor(frame: Frame, { rows, option }: Slide): Scene {
  const seats = frame.seats.map((seat, at) => (at === frame.current ? { ...seat, rows } : seat));
  return { frame: { ...frame, seats }, option: option ?? undefined };
}

export const OtherRunway = ({ frame, slide }: { frame: Frame; slide: Slide }) => (
  <div class="other-runway">
    <Field seat={frame.current} scene={sceneFor(frame, slide)} />
  </div>
);

type Props = { index: number; length: number; go(index: number): void };

export function Stepper({ index, length, go }: Props) {
  const { say } = useTable();
  return (
    <div class="row stepper">
      <Button action={index > 0 && (() => go(index - 1))} aria-label={say("lineBack")}>
        <Icon path="M15 5l-7 7 7 7" />
      </Button>
      <small>
        {index + 1}/{length}
      </small>
      <Button action={index < length - 1 && (() => go(index + 1))}>{say("lineOn")}</Button>
    </div>
  );
}
