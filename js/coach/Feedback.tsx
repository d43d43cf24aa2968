import { useTable } from "../panels/context";
import { useAnswers } from "./asking";

/** A line of the prompt, for the coach's word on a second try. */
export function Feedback() {
  const table = useTable();
  const { retry, count, id, revision, language } = table.view;
  const text = useAnswers(
    async function* () {
      if (retry !== null && count > retry) yield (await table.ask("second_try")) ?? undefined;
    },
    [id, revision, language],
  );
  return retry === null ? null : (
    <p class="feedback" role="status">
      {text}
    </p>
  );
}
