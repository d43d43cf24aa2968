import { useRef, useState } from "preact/hooks";
import { useTable } from "../table/controller";
import { Button } from "../widget/controls";

/**
 * Copies `text` to the clipboard, and then reads "Copied" until `text` changes. If the browser
 * refuses, the text is shown in a field from which the user can copy it.
 */
export function CopyButton({ text, label }: { text: string | undefined; label: string }) {
  const { say } = useTable();
  const field = useRef<HTMLTextAreaElement>(null);
  const [lastCopy, setLastCopy] = useState<{ text: string; succeeded: boolean }>();
  const succeeded = lastCopy?.text === text ? lastCopy?.succeeded : undefined;
  const failed = succeeded === false;
  const copy = async (text: string) =>
    setLastCopy({ text, succeeded: await copyToClipboard(text, field.current) });
  return (
    <div class="stack">
      <Button action={!!text && (() => copy(text))} data-keeps-focus>
        {succeeded ? say("copied") : label}
      </Button>
      {failed && <small role="alert">{say("copyByHand")}</small>}
      <textarea
        ref={field}
        class={failed ? "" : "offscreen"}
        tabIndex={failed ? 0 : -1}
        aria-hidden={!failed}
        aria-label={label}
        readOnly
        value={text}
      />
    </div>
  );
}

/** Resolves to true on success. The Clipboard API needs HTTPS, so `field` is the fallback. */
async function copyToClipboard(text: string, field: HTMLTextAreaElement | null): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    field?.focus({ preventScroll: true });
    field?.select();
    const succeeded = document.execCommand("copy");
    if (succeeded) field?.closest<HTMLElement>(".plopp")?.focus({ preventScroll: true });
    return succeeded;
  }
}
