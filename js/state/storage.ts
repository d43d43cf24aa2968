// What the browser remembers. It may refuse, be full, or hold anything: none of that is an error.

export function recall(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`plopp.${name}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(`plopp.${name}`, JSON.stringify(value));
  } catch {
    // The table works all the same, and only forgets.
  }
}
