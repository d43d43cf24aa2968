// Questions to the coach that last as long as a component wants their answer.

import { useEffect, useState } from "preact/hooks";

/** The latest value that `answers` has yielded. It starts anew when one of `inputs` changes. */
export function useAnswers<T>(answers: () => AsyncIterable<T | undefined>, inputs: unknown[]) {
  const question = JSON.stringify(inputs);
  const [latest, setLatest] = useState<[string, T | undefined]>();
  useEffect(() => {
    let wanted = true;
    (async () => {
      for await (const answer of answers()) {
        if (!wanted) return;
        setLatest([question, answer]);
      }
    })();
    return () => {
      wanted = false;
    };
  }, [question]);
  return latest?.[0] === question ? latest[1] : undefined;
}
