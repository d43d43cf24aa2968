// The script of a room's page. Its file name says whether it is a guest's, the host's or the
// projector's.

import { render } from "preact";
import { readStored, writeStored } from "../state/storage";
import { followSystemTheme } from "../widget/theme";
import { type Role, type RoomConfig, RoomContext, RoomController } from "./controller";
import { GuestPage } from "./Guest";
import { HostPage } from "./Host";
import { ProjectorPage } from "./Projector";
import { PageFrame } from "./parts";

const PAGES = { guest: GuestPage, host: HostPage, projector: ProjectorPage };

/** The secret by which the room knows this browser again. All of its tabs share it. */
function guestSecret(): string {
  const stored = readStored("guest.1");
  if (typeof stored === "string") return stored;
  // `crypto.randomUUID` needs HTTPS, which a room does not have.
  const secret = crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
  writeStored("guest.1", secret);
  return secret;
}

/** Moves the key from the link to the tab's storage, because a class may see the address bar. */
function keyFromLink(role: Role): string {
  const key = location.hash.slice(1);
  if (key && writeStored(`${role}.1`, key, "sessionStorage")) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  addEventListener("hashchange", () => location.reload());
  return key || `${readStored(`${role}.1`, "sessionStorage")}`;
}

function main(): void {
  const config: RoomConfig = JSON.parse(document.getElementById("settings")?.textContent ?? "");
  const role = (/(host|projector)\.html$/.exec(location.pathname)?.[1] ?? "guest") as Role;
  const secret = role === "guest" ? guestSecret() : keyFromLink(role);
  const room = new RoomController(config, role, secret);
  const element = document.getElementById("page") as HTMLElement;
  const Page = PAGES[role];
  const draw = () => {
    const { language, words, connection } = room.state;
    const hasEnded = connection === "wrongKey" || connection === "tooManyPages";
    document.documentElement.lang = language;
    render(
      <RoomContext.Provider value={room}>
        {words && !hasEnded ? <Page /> : <PageFrame class={role} />}
      </RoomContext.Provider>,
      element,
    );
  };
  element.replaceChildren();
  followSystemTheme(element);
  room.subscribe(draw);
  draw();
}

main();
