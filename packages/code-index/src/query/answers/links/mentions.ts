import { roleOf } from "@docent/common/file-role";
import { type Definition, type Edge, parseName } from "../../../graph/graph.ts";
import { isCodeLanguage, languageById, languageOf } from "../../../languages/registry.ts";
import { count, some } from "../../hit.ts";
import type { Relation } from "../../intents/intent.ts";
import type { Question } from "../question.ts";
import { findUnreadName, type NameMatch } from "./find-name.ts";
import type { Finding } from "./finding.ts";
import { findInStrings } from "./in-strings.ts";
import type { Row } from "./rows.ts";

const PROSE = /\.(?:txt|text|rdoc|tex|org|pod?|pot|log|patch|diff|snap|man|\d)$|(?:^|\/)[A-Z][A-Z_-]+$/;
const DATA =
  /\.(?:json[5cl]?|ndjson|ya?ml|toml|xml|csv|tsv|ini|cfg|conf|properties|lock|sum|mod|svg|resx|plist|api|map|s?css|less|\w+proj|sln)$|(?:^|\/)\.[^/.]+$/i;
const MAX_NAMED_FILES = 3;

/** What a file that the graph cannot read holds. Only code can call or define something, and data can name it. */
export function contentOf(path: string): "code" | "data" | "prose" {
  const language = languageOf(path);
  if (isCodeLanguage(language)) return "code";
  const isPage = /\.html?$/.test(path) && roleOf(path) === "docs";
  if (language === "markdown" || isPage || PROSE.test(path)) return "prose";
  return languageById(language) || DATA.test(path) ? "data" : "code";
}

const isPartlyRead = (path: string) => ["sql", "make", "docker"].includes(languageOf(path));

/**
 * Where a name stands in text that the graph cannot read: in a language with no grammar, in a file that failed to
 * parse, or in lines with syntax errors. `edges` are the links that the graph did find.
 */
export async function findMentions(
  relation: Relation,
  written: string,
  definitions: Definition[],
  edges: Edge[],
  question: Question,
): Promise<Pick<Finding, "rows" | "notes" | "gaps">> {
  const typed = parseName(written).parts.at(-1);
  const defined = definitions[0]?.symbol.name ?? typed;
  if (defined === undefined) return { rows: [], notes: [], gaps: [] };
  // A definition in another case must not hide the name as it was typed.
  const names = new Set(typed?.toLowerCase() === defined.toLowerCase() ? [defined, typed] : [defined]);
  const found = await Promise.all([...names].map((name) => mentionsOf(name, relation, definitions, edges, question)));
  return {
    rows: found.flatMap(({ rows }) => rows),
    notes: found.flatMap(({ notes }) => notes),
    gaps: found.flatMap(({ gaps }) => gaps),
  };
}

async function mentionsOf(
  name: string,
  relation: Relation,
  definitions: Definition[],
  edges: Edge[],
  question: Question,
): Promise<Pick<Finding, "rows" | "notes" | "gaps">> {
  const listsLinks = relation === "callers" || relation === "references";
  const known = new Set([
    ...edges.map(({ path, line }) => `${line} ${path}`),
    ...definitions.map(({ path, symbol }) => `${symbol.line} ${path}`),
  ]);
  // A schema or a task file may define the name in a way that is not read.
  const isCode = (path: string) => contentOf(path) === "code" || (definitions.length === 0 && isPartlyRead(path));
  const matches = await unreadLines(name, question, (path) => listsLinks || isCode(path));
  const isNew = ({ file, line }: NameMatch) => !known.has(`${line} ${file}`);
  const inStrings = listsLinks ? await findInStrings(name, definitions, question) : [];
  const named = inStrings.filter((match) => isNew(match) && contentOf(match.file) !== "prose");
  for (const { file, line } of named) known.add(`${line} ${file}`);
  const fresh = matches.filter(isNew);
  const code = fresh.filter(({ file }) => isCode(file));
  const data = relation === "references" ? fresh.filter(({ file }) => contentOf(file) === "data" && !isCode(file)) : [];
  const listed = new Set([...code, ...data]);
  const others = filesOf(fresh.filter((match) => !listed.has(match)));

  const notes: string[] = [];
  if (others.length > 0) {
    const files = some(others, MAX_NAMED_FILES);
    notes.push(`${name} also stands in documents or data (${files}); the intent "text" shows those lines.`);
  }
  const gaps: string[] = [];
  if (code.length > 0) {
    const files = filesOf(code);
    const remedy =
      relation === "definition" ? 'The intent "text" shows those lines.' : "Those lines are among the results.";
    const where = `${count(files.length, "file")} (${some(files, MAX_NAMED_FILES)})`;
    gaps.push(`${name} stands in code that is not parsed, in ${where}. ${remedy}`);
  }
  // A data file gets one row, however often it has the name.
  const rows = [
    ...rowsOf(name, [...named, ...code], ({ file, line }) => `${line} ${file}`),
    ...rowsOf(name, data, ({ file }) => file),
  ];
  return { rows, notes, gaps };
}

async function unreadLines(name: string, question: Question, isWanted: (path: string) => boolean) {
  const { session } = question;
  const faulty = new Set(await session.graph.faultyFiles(session.signal));
  const matches = await findUnreadName(name, question, isWanted);
  const facts = await session.facts(filesOf(matches).filter((path) => faulty.has(path)));
  return matches.filter(({ file, line }) => {
    const { unparsed, damaged } = facts.get(file) ?? {};
    return unparsed !== undefined || !damaged || damaged.some(([from, to]) => from <= line && line <= to);
  });
}

const filesOf = (matches: NameMatch[]) => [...new Set(matches.map(({ file }) => file))];

function rowsOf(name: string, matches: NameMatch[], keyOf: (match: NameMatch) => string): Row[] {
  const rows = new Map<string, Extract<Row, { type: "mention" }>>();
  for (const match of matches) {
    const key = `mention ${name} ${keyOf(match)}`;
    const row = rows.get(key);
    if (row) row.lines.push(match.line);
    else rows.set(key, { key, type: "mention", name, file: match.file, lines: [match.line] });
  }
  return [...rows.values()];
}
