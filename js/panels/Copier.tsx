import { useRef, useState } from "preact/hooks";
import { Button } from "../page/controls";
import { copyText } from "../page/files";
import { useTable } from "./context";

/** A button that copies `text`, and says so only while that is the text which was copied. */
export function Copier({ text, title }: { text: string | undefined; title: string }) {
  const { say } = useTable();
  const field = useRef<HTMLTextAreaElement>(null);
  const [last, setLast] = useState<{ text: string; worked: boolean }>();
  const worked = last?.text === text ? last?.worked : undefined;
  const failed = worked === false;
  const copy = async (text: string) =>
    setLast({ text, worked: await copyText(text, field.current) });
  return (
    <div class="stack">
      <Button action={!!text && (() => copy(text))} data-keeps-focus>
        {worked ? say("copied") : title}
      </Button>
      {failed && <small role="alert">{say("copyByHand")}</small>}
      <textarea
        ref={field}
        class={failed ? "" : "spoken"}
        tabIndex={failed ? 0 : -1}
        aria-hidden={!failed}
        aria-label={title}
        readOnly
        value={text}
      />
    </div>
  );
}
