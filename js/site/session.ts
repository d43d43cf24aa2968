// Reads and writes the game, language and speed that a page opens with, in the URL and in storage.

import { readStored, writeStored } from "../state/storage";

/**
 * The number is the format's version. The key depends on the page's rules, so that a reload after
 * they were changed starts a game under the new ones.
 */
const tabGameKey = (rulesId: string) => `plopp.page.1${rulesId && `.${rulesId}`}`;

export const shareLink = (code: string) => `${location.origin}${location.pathname}#${code}`;

/** The URL's fragment, which browsers do not send to the server. Python finds the code in it. */
export function codeInUrl(): string {
  const text = location.hash.slice(1);
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function removeCodeFromUrl(): void {
  history.replaceState(null, "", location.pathname + location.search);
}

/** The memo of this tab's game, which survives a reload. A new tab has none. */
export function readTabGame(rulesId: string): string | null {
  try {
    return sessionStorage.getItem(tabGameKey(rulesId));
  } catch {
    return null;
  }
}

export function saveTabGame(rulesId: string, memo: string): void {
  try {
    sessionStorage.setItem(tabGameKey(rulesId), memo);
  } catch {
    // The table works without storage.
  }
}

/** Tries `?lang=` in the URL, the last choice, the site's language, and then the browser's. */
export function initialLanguage(known: string[], siteLanguage: string | null): string {
  const inUrl = new URLSearchParams(location.search).get("lang");
  const candidates = [inUrl, readStored("page.language"), siteLanguage, ...navigator.languages];
  const codes = candidates.map((candidate) => String(candidate).toLowerCase().split(/[-_]/)[0]);
  return codes.find((code) => known.includes(code)) ?? "en";
}

export function saveLanguage(language: string): void {
  writeStored("page.language", language);
  const url = new URL(location.href);
  if (!url.searchParams.has("lang")) return;
  url.searchParams.set("lang", language);
  history.replaceState(null, "", url);
}

export function storedSpeed(): number {
  const speed = readStored("page.speed");
  return typeof speed === "number" && speed >= 0 && speed <= 10 ? speed : 1;
}

export function saveSpeed({ speed }: { speed?: number }): void {
  if (speed !== undefined) writeStored("page.speed", speed);
}
