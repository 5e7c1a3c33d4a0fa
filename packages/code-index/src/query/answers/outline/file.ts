import { estimateTokens } from "@docent/retrieval/tokens";
import type { CodeSymbol, FileFacts } from "../../../languages/facts.ts";
import { languageById } from "../../../languages/registry.ts";
import { type Answer, count, type Hit, named, some } from "../../hit.ts";
import { pageOf, type Question } from "../question.ts";
import { passedOnBy } from "../reach/imports.ts";
import { entriesOf, type OutlineLine } from "./entries.ts";

/** Ten results of this size fill a reply. */
const TOKENS_EACH = 330;
const MAX_PASSED_ON = 100;
const MAX_APART = 10;

interface Part {
  path: string;
  /** The one symbol that is wanted, with its members. */
  within?: CodeSymbol;
}

/** The signatures of some files, a line each. A result holds one top-level symbol, or several where a file has many. */
export async function outlineFiles(parts: Part[], question: Question): Promise<Answer> {
  const { session } = question;
  const hits: Hit[] = [];
  const notes: string[] = [];
  const gaps: string[] = [];
  for (const { path, within } of parts) {
    const facts = (await session.facts([path])).get(path);
    const lines = await session.lines(path);
    const isWanted = ({ line }: OutlineLine) => !within || (within.start <= line && line <= within.end);
    const entries = facts ? entriesOf(facts, lines).filter(isWanted) : [];
    hits.push(...packed(entries).map((group) => hitOf(path, group)));
    gaps.push(...(facts ? gapsOf(path, facts) : []));
    const passedOn = within || !facts ? [] : passedOnNames(path, facts);
    if (passedOn.length > 0) notes.push(`${path} passes on ${some(passedOn, MAX_PASSED_ON)}.`);
    const isData = languageById(facts?.language ?? "")?.isData;
    if (isData && entries.length > 0) notes.push(`${path} holds more than these. The intent "read" shows it all.`);
    if (entries.length + passedOn.length > 0) continue;
    notes.push(
      `${path} has ${count(lines.length, "line")} and no definitions that are read. The intent "read" shows it.`,
    );
  }
  return { intent: "outline", hits: pageOf(hits, question), total: hits.length, notes, gaps, tokensEach: TOKENS_EACH };
}

/** What a file offers of other files, as an index or an `__init__.py` does. */
function passedOnNames(path: string, facts: FileFacts): string[] {
  if (facts.exports.length === 0 && !path.endsWith("__init__.py")) return [];
  const defined = new Set(["", "default", ...facts.symbols.map(({ name }) => name)]);
  return [...passedOnBy(facts).keys()]
    .filter((name) => !defined.has(name))
    .map((name) => name.replace("* ", "all of "));
}

function gapsOf(path: string, { unparsed, damaged }: FileFacts): string[] {
  if (unparsed) return [`${path} was not parsed (${unparsed}).`];
  const spans = damaged?.map(([from, to]) => `${from}-${to}`);
  return spans ? [`Syntax errors may hide definitions in ${path}, in lines ${some(spans)}.`] : [];
}

const textOf = ({ line, depth, text }: OutlineLine) => `${line}: ${"  ".repeat(depth)}${text}`;

function packed(entries: OutlineLine[]): [OutlineLine, ...OutlineLine[]][] {
  const keepsApart = entries.filter(({ depth }) => depth === 0).length <= MAX_APART;
  const groups: [OutlineLine, ...OutlineLine[]][] = [];
  let room = 0;
  for (const entry of entries) {
    const cost = estimateTokens(JSON.stringify(`${textOf(entry)}\n`));
    const last = groups.at(-1);
    if (last && cost <= room && !(keepsApart && entry.depth === 0)) last.push(entry);
    else {
      groups.push([entry]);
      room = TOKENS_EACH;
    }
    room -= cost;
  }
  return groups;
}

function hitOf(file: string, group: [OutlineLine, ...OutlineLine[]]): Hit {
  const [first, ...rest] = group;
  const isOneSymbol = rest.every(({ depth }) => depth > first.depth);
  const end = Math.max(...group.map((entry) => entry.end));
  const heading = named(isOneSymbol ? first.symbol : undefined);
  return { file, start: first.line, end, score: 1, ...heading, content: group.map(textOf), format: "text" };
}
