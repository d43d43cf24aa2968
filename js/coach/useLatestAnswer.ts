import { useEffect, useState } from "preact/hooks";

/**
 * Runs an async generator that sends requests to the coach, and returns the latest value that it
 * has yielded. The generator starts again when one of `inputs` changes. The old one then stops at
 * its next `yield`, as it does when the component is removed.
 */
export function useLatestAnswer<T>(
  generate: () => AsyncIterable<T | undefined>,
  inputs: unknown[],
) {
  const key = JSON.stringify(inputs);
  const [latest, setLatest] = useState<{ key: string; answer: T | undefined }>();
  useEffect(() => {
    let cancelled = false;
    (async () => {
      for await (const answer of generate()) {
        if (cancelled) return;
        setLatest({ key, answer });
      }
    })();
    return () => {
      cancelled = true;
    };
  }, [key]);
  return latest?.key === key ? latest.answer : undefined;
}
