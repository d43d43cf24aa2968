// The editor's drafts in localStorage, the latest first. docs/protocol.md describes the format.

import { isTime, readStored, writeStored } from "../state/storage";
import type { Draft, Kit, View } from "../state/view";
import { isDraft } from "./draftShape";

/** `rules` is the kit's checksum, and `source` is where the table stood at the last change. */
export type StoredDraft = { rules: string; source: string; time: number; draft: Draft };

const STORAGE_KEY = "drafts.1"; // the number is the format's version
export const MAX_DRAFTS = 10;

/** Holds the list while the browser's storage is blocked or full. */
let unstored: StoredDraft[] | null = null;

export const canStoreDrafts = () => !unstored;

const isEqual = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

export const isSameDraft = (one: StoredDraft, other?: StoredDraft) =>
  one.rules === other?.rules && isEqual(one.draft, other.draft);

function isEntry(entry: Partial<StoredDraft> | null): entry is StoredDraft {
  const { rules, source, time } = entry ?? {};
  return typeof rules === "string" && typeof source === "string" && isTime(time);
}

/** The drafts for all rules. Only `draftsFor` checks the drafts themselves. */
export function readDrafts(): StoredDraft[] {
  const stored = unstored ?? readStored(STORAGE_KEY);
  return Array.isArray(stored) ? stored.filter(isEntry) : [];
}

export const isForRules = ({ rules }: StoredDraft, kit: Kit) =>
  rules === kit.rules || rules === kit.allRules;

/** The entries that open under the kit's rules. */
export const draftsFor = (entries: StoredDraft[], kit: Kit) =>
  entries.filter((entry) => isForRules(entry, kit) && isDraft(entry.draft, kit));

/**
 * Puts `entry` first, and removes the version of it that it `replaces`. If another tab has changed
 * that version in the meantime, no entry equals it any more, and so the work of both tabs stays.
 */
export function saveDraft(entry: StoredDraft, replaces?: StoredDraft): void {
  const others = readDrafts().filter(
    (other) => !isSameDraft(other, entry) && !isSameDraft(other, replaces),
  );
  const entries = [entry, ...others].slice(0, MAX_DRAFTS);
  unstored = writeStored(STORAGE_KEY, entries) ? null : entries;
}

export const sourceOf = (view: View) => `${view.id} ${view.count}`;

/**
 * The draft with which the editor opens: the one that was painted at this position of this game,
 * or else the latest if the game has no moves yet. Without one it opens the table's position.
 */
export const draftToOpen = (drafts: StoredDraft[], view: View): StoredDraft | undefined =>
  drafts.find(({ source }) => source === sourceOf(view)) ?? (view.count ? undefined : drafts[0]);
