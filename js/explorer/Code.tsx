// The code of a search, with the line that has just run.

import type { ExplorerController } from "./controller";

type Props = { explorer: ExplorerController; code: string[]; line: number };

export const Code = ({ explorer, code, line }: Props) =>
  explorer.state.showsCode && code.length > 0 ? (
    <div class="sheet code-lines">
      {code.map((text, index) => (
        <code
          class={index === line ? "current-line" : ""}
          style={`--indent:${text.search(/\S|$/)}ch`}
        >
          {text || " "}
        </code>
      ))}
    </div>
  ) : null;
