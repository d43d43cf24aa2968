// The guests' link with its QR code, and advice for when nobody gets in.

import { useEffect, useState } from "preact/hooks";
import { useRoom } from "./controller";

/** How long the room may be empty before the page says what can cause that. */
const PATIENCE_MS = 60_000;

export function Invitation() {
  const { say, state } = useRoom();
  const { invitation, overview } = state;
  const isEmpty = !overview?.guests.some(({ present }) => present);
  const [hasWaited, setHasWaited] = useState(false);
  useEffect(() => {
    setHasWaited(false);
    if (!isEmpty) return;
    const timer = setTimeout(() => setHasWaited(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [isEmpty]);
  if (!invitation) return null;
  const { url, qrCode, otherUrls, reach } = invitation;
  const keyStart = url.search(/[^/]+\/$/); // the line may break before the key, but not inside it
  return (
    <div class="invitation stack">
      <img src={qrCode} alt={say("qrCode")} />
      <b class="link">
        {url.slice(0, keyStart)}
        <span>{url.slice(keyStart)}</span>
      </b>
      <small>{say(`reach_${reach}`)}</small>
      {overview?.locked && <b>{say("isLocked")}</b>}
      {hasWaited && reach === "network" && (
        <p class="note" role="status">
          {say("isolated")}{" "}
          {otherUrls.length > 0 && say("otherUrls", { urls: otherUrls.join(", ") })}
        </p>
      )}
    </div>
  );
}
