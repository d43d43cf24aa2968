// Tells a file that the server refuses from a failed connection. Only an error's text leaves a worker.

export const missingFile = (url: string, { status }: Response) =>
  new Error(`HTTP ${status} for ${url.split("/").slice(-2).join("/")}`);

/** The key of the text that explains why Python could not start. */
export const startFailure = (cause: string) =>
  /\bHTTP \d+ for /.test(cause) ? "missingFile" : "failedToStart";
