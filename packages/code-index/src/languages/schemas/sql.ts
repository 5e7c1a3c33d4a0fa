import { UNKNOWN, wordSet } from "../expressions.ts";
import { matchesIn, type PlainReader, plainReader } from "../extraction/plain-reader.ts";
import type { SymbolKind } from "../facts.ts";
import type { Language } from "../language.ts";
import { blank } from "../syntax/blank.ts";
import { Lines } from "../syntax/lines.ts";
import type { SyntaxNode } from "../syntax/node.ts";

// Dialects differ too much for one grammar, but agree on how a definition begins.

const LINE_COMMENT = /--(?<=^[ \t\ufeff]{0,80}--).*/gm;
const NOT_CODE = /--.*|#\s.*|\/\*[\s\S]*?(?:\*\/|$)|'[^'\n]*'/g;
const PART = String.raw`(?:[\p{L}_][\p{L}\p{N}_$]*|"[^"\n]{1,128}"|\x60[^\x60\n]{1,128}\x60|\[[^\]\n]{1,128}\])`;
const NAME = String.raw`${PART}(?:\.${PART}){0,2}`;
const HEAD = new RegExp(
  String.raw`\b(?:CREATE(?:[ \t]+[^\s;(]+){0,7}?\s+(TABLE|VIEW|INDEX|TRIGGER|FUNCTION|PROC(?:EDURE)?|TYPE|DOMAIN|SEQUENCE|POLICY)|ALTER\s+TABLE)\s+(?:CONCURRENTLY\s+)?(?:IF\s+(?:NOT\s+)?EXISTS\s+)?(?:ONLY\s+)?(${NAME})`,
  "dgiu",
);
const COLUMN = new RegExp(String.raw`^\s*(${PART})`, "du");
const NEW_COLUMN = new RegExp(
  String.raw`\b(?:ADD\s+(?:COLUMN\s+)?(?:IF\s+NOT\s+EXISTS\s+)?|RENAME\s+(?:COLUMN\s+)?${PART}\s+TO\s+|CHANGE\s+(?:COLUMN\s+)?${PART}\s+)(${PART})`,
  "dgiu",
);
const NEW_NAME = new RegExp(String.raw`\bRENAME\s+TO\s+(${PART})`, "dgiu");
const USED = new RegExp(String.raw`\b(?:FROM|JOIN|INTO|UPDATE|REFERENCES|TABLE|ON)\s+(${NAME})`, "dgiu");
const CALLED = new RegExp(String.raw`(?<![\p{L}\p{N}_$.]|\b(?:INTO|REFERENCES|TABLE|ON|EXISTS)\s)(${NAME})\(`, "dgiu");
const CONSTRAINTS = wordSet("constraint primary foreign unique check index fulltext spatial like exclude");

const KINDS: Record<string, SymbolKind> = {
  table: "table",
  view: "view",
  index: "index",
  trigger: "trigger",
  policy: "policy",
  type: "type",
  domain: "type",
  sequence: "variable",
};

const partsOf = ({ text }: SyntaxNode) =>
  text.match(new RegExp(PART, "gu"))?.map((part) => part.replace(/^["`[]|["`\]]$/g, "")) ?? [];

/** A routine's body holds semicolons, so it ends at its closing quote, or else where the next statement begins. */
function lengthOf(statement: string, isRoutine: boolean): number {
  const quote = isRoutine ? /\$\w*\$/.exec(statement) : undefined;
  const closing = quote ? statement.indexOf(quote[0], quote.index + 1) : 0;
  const lastEnd = isRoutine && closing <= 0 ? [...statement.matchAll(/\bEND\b/gi)].at(-1)?.index : undefined;
  const from = Math.max(closing, lastEnd ?? 0);
  const end = statement.slice(from).search(/;|^GO\b/m);
  return statement.slice(0, end < 0 ? undefined : from + end + 1).trimEnd().length;
}

/** The parts between the commas of the first pair of brackets. */
function listIn(code: string, start: number, end: number): [number, number][] {
  const parts: [number, number][] = [];
  let depth = 0;
  let from = start;
  for (let at = start; at < end; at++) {
    const sign = code[at];
    if (depth === 0 && sign !== "(" && /\S/.test(sign ?? "")) break;
    if (sign === "(" && ++depth === 1) from = at + 1;
    if (depth === 1 && (sign === "," || sign === ")")) {
      parts.push([from, at]);
      from = at + 1;
    }
    if (sign === ")" && --depth === 0) break;
  }
  return parts;
}

function defineColumn(node: SyntaxNode, name: SyntaxNode, { out }: PlainReader, qualifier?: string): void {
  const isKey =
    CONSTRAINTS.has(name.text.toLowerCase()) || /^(?:key\s*[^\s(]*\s*\([^\d]|period\s+for\b)/i.test(node.text);
  if (!isKey) out.define({ kind: "field", node, name, text: partsOf(name)[0], qualifier, body: out.endOf(node) });
}

function readUses(node: SyntaxNode, code: string, reader: PlainReader): void {
  const { out } = reader;
  const text = code.slice(node.start, node.end);
  const read = (name: SyntaxNode) => {
    const [first, ...rest] = partsOf(name);
    return first ? rest.reduce((outer, inner) => out.member(outer, name, inner), out.name(name, first)) : UNKNOWN;
  };
  for (const name of matchesIn(node, USED, reader, text)) read(name);
  for (const name of matchesIn(node, CALLED, reader, text)) out.as("call", () => read(name));
}

export const sql: Language = {
  id: "sql",
  extensions: ["sql", "ddl", "pgsql", "psql"],
  isData: true,
  unfoundNames: "anything",
  mention: { ignoreCase: true },
  extract(text) {
    const reader = plainReader(new Lines(text), LINE_COMMENT);
    const { out, at } = reader;
    const code = text.replace(NOT_CODE, blank);
    const heads = [...code.matchAll(HEAD)];
    let unread = 0;
    for (const [position, head] of heads.entries()) {
      const keyword = head[1]?.toLowerCase();
      const kind = keyword && (KINDS[keyword] ?? "function");
      const statement = code.slice(head.index, heads[position + 1]?.index);
      const node = at(head.index, head.index + lengthOf(statement, kind === "function" || kind === "trigger"));
      const name = at(...(head.indices?.[2] ?? [0, 0]));
      const rest = at(name.end, Math.max(name.end, node.end));
      const path = partsOf(name);
      readUses(at(unread, node.start), code, reader);
      unread = node.end;
      if (!kind) {
        for (const column of matchesIn(node, NEW_COLUMN, reader, statement.slice(0, node.end - node.start))) {
          const lineEnd = out.lines.startOf(out.lines.at(column.start) + 1);
          defineColumn(at(column.start, Math.min(node.end, lineEnd)), column, reader, path.join("."));
        }
        for (const renamed of matchesIn(node, NEW_NAME, reader, statement.slice(0, node.end - node.start))) {
          out.define({
            kind: "table",
            node,
            name: renamed,
            text: partsOf(renamed)[0],
            qualifier: path.slice(0, -1).join("."),
          });
        }
        readUses(node, code, reader);
        // An index may be left without a name.
      } else if (name.text.toLowerCase() !== "on") {
        out.define({ kind, node, name, text: path.pop(), qualifier: path.join(".") }, () => {
          for (const [start, end] of kind === "table" ? listIn(code, name.end, node.end) : []) {
            const part = code.slice(start, end);
            const [from = 0, to = 0] = COLUMN.exec(part)?.indices?.[1] ?? [];
            if (to > 0)
              defineColumn(at(start + from, start + part.trimEnd().length), at(start + from, start + to), reader);
          }
          readUses(rest, code, reader);
        });
      }
    }
    readUses(at(unread, text.length), code, reader);
    return out.facts();
  },
};
