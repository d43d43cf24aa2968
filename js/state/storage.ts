// JSON values in the browser's storage. The browser may block the storage, it may be full, and it
// may hold damaged data. None of these is treated as an error.

/** All tabs share localStorage. Each has its own sessionStorage, which survives a reload. */
type Area = "localStorage" | "sessionStorage";

/** Returns null if the value is missing or unreadable. The caller must check its type. */
export function readStored(name: string, area: Area = "localStorage"): unknown {
  try {
    return JSON.parse(globalThis[area].getItem(`plopp.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether the value was stored. */
export function writeStored(name: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    globalThis[area].setItem(`plopp.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
