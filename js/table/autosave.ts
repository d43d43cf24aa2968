// Saves a table's games, its sound setting and whether the tutorial was seen in localStorage, and
// resumes saved games.

import { gameToOffer, markDeclined, readRecentGames, saveRecentGame } from "../state/recentGames";
import { onlyBots, type ResumableGame } from "../state/state";
import { readStored, writeStored } from "../state/storage";
import { canShowTutorial } from "../state/tutorial";
import type { TableController } from "./controller";

/** Loads the stored values into the table's state, and stores them again whenever they change. */
export function startAutosave(table: TableController): void {
  const { view } = table;
  const offer = gameToOffer(readRecentGames(), view);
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
    const old = previous.view;
    // The game that the table opened with is not saved until it changes, or another replaces it.
    if (view.id !== old.id && old.memo && !onlyBots(old)) {
      if (!readRecentGames().some(({ id }) => id === old.id)) saveRecentGame(old.memo);
    }
    if (view.revision !== old.revision && view.memo && !onlyBots(view)) saveRecentGame(view.memo);
    if (sound !== previous.sound) writeStored("sound", sound);
    if (tutorialStep !== previous.tutorialStep) writeStored("taught", true);
  });
}

/** Returns to Python's copy of the game if it still has one, and otherwise to the saved memo. */
export function resumeGame(table: TableController, { id, text }: ResumableGame): void {
  const isInPython = table.view.earlier.some((game) => game.id === id);
  if (isInPython || !text) table.command("back", { id });
  else table.command("resume", { memo: text });
}

export function declineResumeOffer(table: TableController, { id }: ResumableGame): void {
  markDeclined(id);
  table.update({ resumeOffer: null });
}
