// Saves a table's games and results, its sound setting and whether the tutorial was seen in
// localStorage, and resumes saved games.

import {
  gameToOffer,
  markDeclined,
  readRecentGames,
  updateRecentGames,
} from "../state/recentGames";
import { updateRecords } from "../state/records";
import type { ResumableGame } from "../state/state";
import { readStored, writeStored } from "../state/storage";
import { canShowTutorial } from "../state/tutorial";
import type { View } from "../state/view";
import type { TableController } from "./controller";

/** Stores what has happened to a table's game between two of its views. */
export function saveProgress(old: View, view: View): void {
  updateRecords(old, view);
  updateRecentGames(old, view);
}

/** Loads the stored values into the table's state, and stores them again whenever they change. */
export function startAutosave(table: TableController): void {
  const { view } = table;
  const offer = view.room ? null : gameToOffer(readRecentGames(), view);
  const otherTables = [...document.querySelectorAll<HTMLElement>(".plopp [data-game]")];
  const isOpenElsewhere = otherTables.some((other) => other.dataset.game === offer?.id);
  const isFirstGame = !readStored("taught") && !offer && view.count < view.seats.length;
  table.update({
    resumeOffer: isOpenElsewhere ? null : offer,
    sound: readStored("sound") === true,
    tutorialStep: isFirstGame && canShowTutorial(view) ? "pick" : null,
  });
  table.subscribe((previous) => {
    const { view, sound, tutorialStep } = table.state;
    if (view !== previous.view) saveProgress(previous.view, view);
    if (sound !== previous.sound) writeStored("sound", sound);
    if (tutorialStep !== previous.tutorialStep) writeStored("taught", true);
  });
}

/** Returns to this table's own copy of the game, or else to the saved memo. */
export function resumeGame(table: TableController, { id, text }: ResumableGame): void {
  const isInPython = table.view.earlier.some((game) => game.id === id);
  if (isInPython || !text) table.command("back", { id });
  else table.command("resume", { memo: text });
}

export function declineResumeOffer(table: TableController, { id }: ResumableGame): void {
  markDeclined(id);
  table.update({ resumeOffer: null });
}
