import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Table } from "../table/table";

export const TableContext = createContext<Table>(undefined as never);

/** Every panel is drawn again whenever the table's state changes. */
export const useTable = () => useContext(TableContext);
