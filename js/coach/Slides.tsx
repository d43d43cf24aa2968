// The coach shows a turn as slides, each a runway with a caption. The player steps through them.

import { useLayoutEffect } from "preact/hooks";
import type { Slide } from "../state/view";
import { useTable } from "../table/controller";
import { Button, Icon } from "../widget/controls";

/** `length` exceeds the number of slides if another, longer turn is shown beside this one. */
type Props = { slides: Slide[]; length?: number };

/** The buttons that step through `slides` on the main runway. */
export function SlideStepper({ slides, length = slides.length }: Props) {
  const table = useTable();
  const { say } = table;
  const index = table.state.slideIndex;
  const goTo = (slideIndex: number) => () => table.applyInput({ slides, slideIndex });
  useLayoutEffect(() => () => table.update({ slideIndex: 0 }), [slides]);
  return (
    <div class="row stepper">
      <Button action={index > 0 && goTo(index - 1)} aria-label={say("lineBack")}>
        <Icon name="previous" />
      </Button>
      <small>
        {index + 1}/{length}
      </small>
      <Button action={index < length - 1 && goTo(index + 1)} aria-label={say("lineOn")}>
        <Icon name="next" />
      </Button>
    </div>
  );
}
