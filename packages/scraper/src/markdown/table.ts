import { type Element, find, findAll, HEADINGS, Holds, isElement, type Node } from "../html/tree.ts";
import { blocksOf, type Item } from "../model/draft.ts";
import { block, type FlowContext, flow } from "./blocks.ts";
import { codeBlocks } from "./code.ts";
import { inline } from "./inline.ts";

const MAX_COLUMNS = 200;

interface Row {
  element: Element;
  cells: Element[];
}

/** Data becomes a pipe table. A table that lays out a page, or a signature, becomes its cells one after another. */
export function table(target: Element, context: FlowContext, items: Item[]): void {
  const isCell = ({ tag }: Element) => tag === "td" || tag === "th";
  const rows = findAll(target, ({ tag }) => tag === "tr").map((element) => {
    return { element, cells: findAll(element, isCell) };
  });
  if (isLayout(target, rows)) {
    flow(target.children, context, items);
    return;
  }
  flow(target.children.filter(isOutsideRows), context, items);

  // A row that is just a heading divides the table.
  let part: Row[] = [];
  for (const row of rows) {
    if (isHeadingRow(row)) {
      grid(part, context, items);
      flow(row.cells, context, items);
      part = [];
    } else part.push(row);
  }
  grid(part, context, items);
}

function isOutsideRows(node: Node): boolean {
  return !isElement(node) || (node.tag !== "tr" && !find(node, ({ tag }) => tag === "tr"));
}

const isHeadingRow = ({ element, cells }: Row) => cells.length === 1 && (element.holds & Holds.heading) !== 0;

function isLayout(target: Element, rows: Row[]): boolean {
  const cells = rows.flatMap((row) => row.cells);
  if (target.attrs.role === "presentation" || target.holds & Holds.main || cells.length <= 1) return true;
  if (rows.some(({ cells }) => cells.length > MAX_COLUMNS)) return true;
  const isLoose = ({ tag }: Element) => tag === "td" || tag === "th";
  if (target.children.some((child) => isElement(child) && isLoose(child))) return true;
  const oneColumn = rows.every(({ cells }) => cells.length <= 1);
  if (oneColumn && target.holds & Holds.code) return true;
  if (cells.some(({ tag, chars }) => tag === "th" && chars > 0) && !(target.holds & Holds.title)) return false;
  if (rows.some((row) => !isHeadingRow(row) && row.element.holds & (Holds.heading | Holds.table))) return true;
  if (oneColumn) return true;
  const holdsBlocks = (cell: Element) => cell.children.some((child) => isElement(child) && child.holds & Holds.block);
  return rows.length === 1 && cells.some(holdsBlocks);
}

function grid(rows: Row[], context: FlowContext, items: Item[]): void {
  const below: string[] = [];
  const lines: string[][] = [];
  const spanning: { text: string; rows: number }[] = [];
  const size = { chars: 0, linkChars: 0 };
  for (const { element, cells } of rows) {
    const line: string[] = [];
    // A cell that spans rows is repeated, so that each row can be read alone.
    const fillSpanned = () => {
      for (let above = spanning[line.length]; above && above.rows > 0; above = spanning[line.length]) {
        above.rows--;
        line.push(above.text);
      }
    };
    for (const cell of cells) {
      fillSpanned();
      const text = cellText(cell, context, below);
      const columns = Math.max(1, Math.min(Number(cell.attrs.colspan) || 1, MAX_COLUMNS - line.length));
      for (let column = 0; column < columns; column++) {
        const shown = column === 0 ? text : "";
        spanning[line.length] = { text: shown.length > 200 ? "" : shown, rows: (Number(cell.attrs.rowspan) || 1) - 1 };
        line.push(shown);
      }
    }
    fillSpanned();
    if (line.some((text) => text !== "")) lines.push(line);
    size.chars += element.chars;
    size.linkChars += element.linkChars;
  }
  if (lines.length === 0) return;

  const width = lines.reduce((most, line) => Math.max(most, line.findLastIndex((text) => text !== "") + 1), 1);
  const first = rows.find(({ element }) => element.chars > 0);
  const headed =
    first?.element.parent?.tag === "thead" || first?.cells.every(({ tag, chars }) => tag === "th" || chars === 0);
  const header = (headed || lines.length === 1 ? lines.shift() : undefined) ?? [];
  const write = (line: string[]) => `| ${Array.from({ length: width }, (_, at) => line[at] ?? "").join(" | ")} |`;
  const markdown = [write(header), `|${" --- |".repeat(width)}`, ...lines.map(write)].join("\n");
  for (const { element } of rows) if (element.attrs.id) context.ids?.push(element.attrs.id);
  items.push(block(below.length > 0 ? "code" : "table", [markdown, ...below].join("\n\n"), size, context));
}

/** A cell is one line, which cannot hold a code block or a table. Those follow the table, under a number. */
function cellText(cell: Element, context: FlowContext, below: string[]): string {
  const moved = (markdown: string) => {
    below.push(`(${below.length + 1})\n\n${markdown}`);
    return `(see ${below.length} below)`;
  };
  const lines = (nodes: Node[]): string[] => {
    const found: string[] = [];
    let running: Node[] = [];
    const flush = () => {
      if (running.length > 0) found.push(...inline(running, context).split("\n"));
      running = [];
    };
    for (const node of nodes) {
      if (!isElement(node) || !(node.holds & Holds.block)) {
        running.push(node);
        continue;
      }
      flush();
      if (node.tag === "pre") found.push(...codeBlocks(node).map(moved));
      else if (node.tag === "table") {
        const blocks = blocksOf({ key: "", items: flow([node], context) });
        if (blocks.length > 0) found.push(moved(blocks.map(({ markdown }) => markdown).join("\n\n")));
      } else if (HEADINGS.has(node.tag))
        found.push(inline(node.children, context, { mark: "**" }).replaceAll("\n", " "));
      else
        for (const [at, line] of lines(node.children).entries())
          found.push(node.tag === "li" && at === 0 ? `• ${line}` : line);
    }
    flush();
    return found.flatMap((line) => line.trim() || []);
  };
  return lines(cell.children).join(" <br>").replaceAll("|", "\\|");
}
