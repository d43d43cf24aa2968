import { Button } from "../page/controls";
import { useTable } from "../panels/context";

/** In place of the table. */
export function Editor() {
  const table = useTable();
  return <Button action={() => table.open(null)}>{table.say("close")}</Button>;
}
