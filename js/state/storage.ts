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

/** Whether a stored value is a time in milliseconds that a `Date` can hold. */
export const isTime = (value: unknown) =>
  typeof value === "number" && !Number.isNaN(new Date(value).getTime());

/** Returns whether the value was stored. */
export function writeStored(name: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    globalThis[area].setItem(`plopp.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
