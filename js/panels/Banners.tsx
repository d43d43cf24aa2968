// The banners: connection issues, errors, notices, and the offer to resume a game.

import { useEffect } from "preact/hooks";
import { isSaved } from "../state/recentGames";
import { summaryText } from "../state/sentences";
import { declineResumeOffer, resumeGame } from "../table/autosave";
import { useTable } from "../table/controller";
import { Button, CloseButton, ConnectionBanner } from "../widget/controls";

export function Banners() {
  const table = useTable();
  const { say, view, transport } = table;
  const { connectionIssue, problem, resumeOffer: offer, panel } = table.state;
  const isLost = connectionIssue === "lost";
  // In a notebook, a panel can be taller than the window, and its error stands below it.
  useEffect(() => {
    if (problem && panel) table.root.find(".failed")?.scrollIntoView({ block: "nearest" });
  }, [problem]);
  return (
    <>
      <ConnectionBanner
        issue={connectionIssue}
        host={transport.host}
        say={say}
        extraText={isLost && isSaved(view) ? say("gameKept") : ""}
      />
      <div class="note problem failed" role="alert">
        {problem && (
          <>
            <span>
              {problem.text} <small>{problem.detail}</small>
            </span>
            <CloseButton label={say("dismiss")} action={() => table.update({ problem: null })} />
          </>
        )}
      </div>
      <div class="note notice" role="status">
        {view.notices.length > 0 && (
          <>
            <span>{view.notices.map(({ text }) => text).join(" ")}</span>
            <CloseButton label={say("dismiss")} action={() => table.request("dismiss")} />
          </>
        )}
      </div>
      {offer && !panel && !isLost && (
        <div class="note offer">
          <span>
            <b>{say(offer.text ? "offerKept" : "offerLeft")}</b> {summaryText(table, offer)}
          </span>
          <Button action={() => resumeGame(table, offer)} class={offer.text && "primary"}>
            {say(offer.text ? "goOn" : "earlierGame")}
          </Button>
          <CloseButton label={say("dismiss")} action={() => declineResumeOffer(table, offer)} />
        </div>
      )}
    </>
  );
}
