// What a table leaves in the browser, and takes from it: its games, the sound, the first lessons.

import { decline, gameToOffer, keep, recentGames } from "../state/recent";
import { recall, remember } from "../state/storage";
import { botsAlone, type Offer } from "../state/table";
import { canTeach } from "../state/tour";
import type { Table } from "./table";

export function connectMemory(table: Table): void {
  const { view } = table;
  const onPage = [...document.querySelectorAll<HTMLElement>(".plopp [data-game]")];
  const offer = gameToOffer(recentGames(), view);
  const isNew = !recall("taught") && !offer && view.count < view.seats.length;
  table.update({
    offer: onPage.some((other) => other.dataset.game === offer?.id) ? null : offer,
    sound: recall("sound") === true,
    lesson: isNew && canTeach(view) ? "pick" : null,
  });
  table.subscribe((before) => {
    const { view, sound, lesson } = table.state;
    const changed = view.revision !== before.view.revision;
    // A game that nobody has touched is kept only when something takes its place.
    if (view.id !== before.view.id && before.view.memo && !botsAlone(before.view)) {
      if (!recentGames().some(({ id }) => id === before.view.id)) keep(before.view.memo);
    }
    if (changed && view.memo && !botsAlone(view)) keep(view.memo);
    if (sound !== before.sound) remember("sound", sound);
    if (lesson !== before.lesson) remember("taught", true);
  });
}

export function returnTo(table: Table, { id, text }: Offer): void {
  const held = table.view.earlier.some((game) => game.id === id);
  if (held || !text) table.command("back", { id });
  else table.command("resume", { memo: text });
}

export function closeOffer(table: Table, { id }: Offer): void {
  decline(id);
  table.update({ offer: null });
}
