// What the page's address and the browser's memory say about where to begin.

import { recall, remember } from "../state/storage";

const GAME = "plopp.page.1"; // the number is the format's version

export const linkTo = (code: string) => `${location.origin}${location.pathname}#${code}`;

/** All after the #, which no server gets to see. Python finds the code in it. */
export function codeInLink(): string {
  const text = location.hash.slice(1);
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function forgetLink(): void {
  history.replaceState(null, "", location.pathname + location.search);
}

/** Each tab keeps its own game through a reload. A new tab is offered the last one instead. */
export function gameOfTab(): string | null {
  try {
    return sessionStorage.getItem(GAME);
  } catch {
    return null;
  }
}

export function keepForTab(memo: string): void {
  try {
    sessionStorage.setItem(GAME, memo);
  } catch {
    // Without storage the table works all the same.
  }
}

/** By a link's ?lang=, the last choice, the site's own language, or else the browser's. */
export function firstLanguage(known: string[], ofSite: string | null): string {
  const asked = new URLSearchParams(location.search).get("lang");
  const wishes = [asked, recall("page.language"), ofSite, ...navigator.languages];
  const codes = wishes.map((wish) => String(wish).toLowerCase().split(/[-_]/)[0]);
  return codes.find((code) => known.includes(code)) ?? "en";
}

export function keepLanguage(language: string): void {
  remember("page.language", language);
  const address = new URL(location.href);
  if (!address.searchParams.has("lang")) return;
  address.searchParams.set("lang", language);
  history.replaceState(null, "", address);
}
