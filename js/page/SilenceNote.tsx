import type { Say } from "../state/words";
import type { Silence } from "../transport/line";
import type { Host } from "../transport/transport";

type Props = { silence: Silence; host: Host; say: Say; more?: string };

/** Why nothing happens. Only a lost connection is an alarm. */
export const SilenceNote = ({ silence, host, say, more }: Props) => (
  <>
    <div class="note calm" role="status">
      {silence && silence !== "lost" && say(silence)}
    </div>
    <div class="note problem lost" role="alert">
      {silence === "lost" && `${say(`lost_${host}`)} ${more ?? ""}`}
    </div>
  </>
);
