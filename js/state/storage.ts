// JSON values in localStorage. The browser may block the storage, it may be full, and it may hold
// damaged data. None of these is treated as an error.

/** Returns null if the value is missing or unreadable. The caller must check its type. */
export function readStored(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`plopp.${name}`) ?? "null");
  } catch {
    return null;
  }
}

export function writeStored(name: string, value: unknown): void {
  try {
    localStorage.setItem(`plopp.${name}`, JSON.stringify(value));
  } catch {
    // The table works without storage.
  }
}
