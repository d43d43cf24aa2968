// The coach shows a turn as slides, each a runway with a caption. The player steps through them.

import { SeatRunway } from "../panels/SeatRunway";
import type { Scene } from "../state/state";
import type { Frame, Slide } from "../state/view";
import { useTable } from "../table/controller";
import { Button, Icon } from "../widget/controls";

/** Past the end this is the last slide, since two turns that are compared can differ in length. */
export const slideAt = (slides: Slide[], index: number) =>
  slides[Math.min(index, slides.length - 1)];

/** The position `frame`, with the runway of the player to move replaced by the slide's. */
export function slideScene(frame: Frame, { rows, option }: Slide): Scene {
  const seats = frame.seats.with(frame.current, { ...frame.seats[frame.current], rows });
  return { frame: { ...frame, seats }, option: option ?? undefined };
}

/** A second runway beside the main one, which shows a slide. */
export const SlideRunway = ({ frame, slide }: { frame: Frame; slide: Slide }) => (
  <div class="other-runway">
    <SeatRunway seat={frame.current} scene={slideScene(frame, slide)} />
  </div>
);

type StepperProps = { index: number; length: number; onChange(index: number): void };

export function SlideStepper({ index, length, onChange }: StepperProps) {
  const { say } = useTable();
  return (
    <div class="row stepper">
      <Button action={index > 0 && (() => onChange(index - 1))} aria-label={say("lineBack")}>
        <Icon name="previous" />
      </Button>
      <small>
        {index + 1}/{length}
      </small>
      <Button action={index < length - 1 && (() => onChange(index + 1))}>{say("lineOn")}</Button>
    </div>
  );
}
