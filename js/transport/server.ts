// Python on this computer, for `plopp play`. plopp_widget/local_server.py is the other end.

import type { Connect } from "./port";

export const onServer =
  (language: string): Connect =>
  (events) => {
    const table = `tables/${crypto.randomUUID()}`;
    let queue = Promise.resolve();

    /** The answer is a line for each message, so that a move shows while the bots still think. */
    async function exchange(method: string, body: string): Promise<void> {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(table, { method, headers, body });
      if (!response.ok || !response.body) throw new Error(response.statusText);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        const lines = (rest + part.value).split("\n");
        rest = lines.pop() ?? "";
        lines.forEach(events.heard);
      }
    }

    function inTurn(method: string, body: string): void {
      queue = queue.then(() => exchange(method, body)).catch((error) => events.failed(`${error}`));
    }

    inTurn("PUT", JSON.stringify({ language }));
    return (request) => inTurn("POST", request);
  };
