import { useTable } from "../panels/context";

/** Beside the runway, once a hint has been asked for in this position. */
export function Hint() {
  return <div class="sheet">{useTable().say("hint")}</div>;
}
