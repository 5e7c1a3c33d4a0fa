import { type JSONPath, visit } from "jsonc-parser";
import type { Span } from "./host-program.ts";

export interface Cell {
  type: string;
  /** The strings of its source, each with where it stands in the file. Most are one line. */
  source: (Span & { text: string })[];
}

export interface Notebook {
  cells: Cell[];
  language: string | undefined;
  /** Where the JSON is broken. */
  faults: number[];
}

/** Reads as many cells as a notebook's JSON allows, in format 3 or 4. */
export function readNotebook(json: string): Notebook {
  const notebook: Notebook = { cells: [], language: undefined, faults: [] };
  let cell: Cell = { type: "code", source: [] };
  const isCell = (path: JSONPath) => path.at(-2) === "cells" && (path.length === 2 || path[0] === "worksheets");
  visit(json, {
    onObjectBegin(_offset, _length, _line, _column, pathOf) {
      if (!isCell(pathOf())) return;
      cell = { type: "code", source: [] };
      notebook.cells.push(cell);
    },
    onLiteralValue(text: unknown, start, length, _line, _column, pathOf) {
      if (typeof text !== "string") return;
      const path = pathOf();
      if (typeof path.at(-1) === "number") path.pop();
      if (/^metadata\.(?:kernelspec\.language|language_info\.name)$/.test(path.join("."))) notebook.language = text;
      const key = path.pop();
      if (!isCell(path)) return;
      if (key === "cell_type") cell.type = text;
      if (key === "source" || key === "input") cell.source.push({ text, start, end: start + length });
    },
    onError: (_error, offset) => void notebook.faults.push(offset),
  });
  return notebook;
}
