// What must not be missed, at the top of the table: trouble, news, and a game to return to.

import { Button, CROSS, Icon } from "../page/controls";
import { SilenceNote } from "../page/SilenceNote";
import { isKept } from "../state/recent";
import { gameText } from "../state/sentences";
import { closeOffer, returnTo } from "../table/memory";
import { useTable } from "./context";

export function Notes() {
  const table = useTable();
  const { say, view, transport } = table;
  const { silence, problem, offer, panel } = table.state;
  const kept = silence === "lost" && isKept(view) ? say("gameKept") : "";
  const close = (action: () => unknown) => (
    <Button action={action} class="quiet" aria-label={say("dismiss")}>
      <Icon path={CROSS} />
    </Button>
  );
  return (
    <div class="notes">
      <SilenceNote silence={silence} host={transport.host} say={say} more={kept} />
      <div class="note problem failed" role="alert">
        {problem && (
          <>
            <span>
              {problem.text} <small>{problem.detail}</small>
            </span>
            {close(() => table.update({ problem: null }))}
          </>
        )}
      </div>
      <div class="note notice" role="status">
        {view.notices.length > 0 && (
          <>
            <span>{view.notices.map(({ text }) => text).join(" ")}</span>
            {close(() => table.ask("dismiss"))}
          </>
        )}
      </div>
      {offer && !panel && silence !== "lost" && (
        <div class="note offer">
          <span>
            <b>{say(offer.text ? "offerKept" : "offerLeft")}</b> {gameText(table, offer)}
          </span>
          <Button action={() => returnTo(table, offer)} class={offer.text && "main"}>
            {say(offer.text ? "goOn" : "earlierGame")}
          </Button>
          {close(() => closeOffer(table, offer))}
        </div>
      )}
    </div>
  );
}
