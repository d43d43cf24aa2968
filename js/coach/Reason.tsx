// The coach's words in a hint and in the review.

import type { ComponentChildren } from "preact";

/** A reason, with its point in bold. */
export const Reason = ({ point, text }: { point: string; text: string }) => (
  <>
    <b>{point}</b> {text}
  </>
);

/** Text that screen readers announce, and that scrolls if its place is too small. */
export const ScrollingText = ({ children }: { children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
  <div class="scrolling-text" role="status" tabIndex={0}>
    {children}
  </div>
);
