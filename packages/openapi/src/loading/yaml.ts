import { setImmediate } from "node:timers/promises";
import { isObject } from "@docent/common/json";
import {
  CORE_SCHEMA,
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  loadAll,
  mapTag,
  mergeTag,
  seqTag,
  YAMLException,
} from "js-yaml";
import { MAX_ALIASED_VALUES, MAX_DEPTH, tooDeep, tooManyAliases, Unreadable } from "./limits.ts";
import type { Parsed } from "./parse.ts";
import { tameAliases } from "./yaml-aliases.ts";

// A tag that we do not know, such as CloudFormation's `!Sub`, leaves its value as plain data.
const anyTag = { matchByTagPrefix: true, identify: () => false };
const schema = CORE_SCHEMA.withTags(
  mergeTag,
  ["!", "tag:"].flatMap((prefix) => [
    defineScalarTag(prefix, { ...anyTag, resolve: (source) => source }),
    defineSequenceTag(prefix, { ...anyTag, create: seqTag.create, addItem: seqTag.addItem }),
    defineMappingTag(prefix, { ...mapTag, ...anyTag }),
  ]),
);

// biome-ignore lint/suspicious/noControlCharactersInRegex: pasted text holds these, which YAML forbids, and no-break spaces
const UNPRINTABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\xa0\ufffe\uffff]/g;
const UNDER_INDENTED = /deficient indentation/;
const MAX_REPAIRS = 300;
/** Each repair parses the text again, so large files get fewer. */
const REPAIR_CHARACTERS = 30_000_000;

interface SyntaxFault {
  reason: string;
  line?: number;
}

/**
 * Published specs break three of YAML's rules, which older parsers overlook: they repeat a key, indent with tabs, or
 * leave a wrapped line at the margin. The parser has no setting for the last two, so the text is mended where it stops.
 */
export async function parseYaml(original: string): Promise<Parsed> {
  const cleaned = original.replace(UNPRINTABLE, " ");
  const maxRepairs = Math.min(MAX_REPAIRS, 2 + REPAIR_CHARACTERS / cleaned.length);
  const warnings: string[] = [];
  let text = cleaned;
  let lastKeyWins = false;
  for (let repairs = 0; ; repairs++) {
    const outcome = load(text, lastKeyWins);
    if (!("reason" in outcome)) return { value: outcome.value, warnings };
    const { reason, line } = outcome;
    if (/duplicated mapping key/.test(reason) && !lastKeyWins) {
      warnings.push(`line ${line}: a key is repeated; the last one counts`);
      lastKeyWins = true;
      continue;
    }
    const repaired = repairs < maxRepairs ? repair(text, outcome) : text;
    if (repaired === text) throw firstFault(cleaned, outcome);
    if (UNDER_INDENTED.test(reason)) warnings.push(`line ${line}: it is indented too little, and is read as wrapped`);
    text = repaired;
    // The daemon's other projects get a turn.
    await setImmediate();
  }
}

function load(text: string, lastKeyWins: boolean): { value: unknown } | SyntaxFault {
  try {
    const options = { schema, json: lastKeyWins, maxDepth: MAX_DEPTH, maxTotalMergeKeys: MAX_ALIASED_VALUES };
    const documents = loadAll(text, options).filter((document) => document !== null);
    const value = documents.find((each) => isObject(each) && (each.openapi ?? each.swagger)) ?? documents[0];
    if (/[\s[,]\*\S/.test(text) && text.includes("&")) tameAliases(value);
    return { value };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark && error.mark.line + 1;
    if (/maxDepth/.test(error.reason)) throw tooDeep(line);
    if (/maxTotalMergeKeys/.test(error.reason)) throw tooManyAliases();
    return { reason: error.reason, line };
  }
}

function repair(text: string, { reason, line }: SyntaxFault): string {
  if (/tab/.test(reason)) return text.replace(/^[ \t]*\t[ \t]*/gm, (indent) => indent.replaceAll("\t", "  "));
  if (!line || !UNDER_INDENTED.test(reason)) return text;
  const lines = text.split(/\r\n?|\n/);
  const above = lines.slice(Math.max(0, line - 51), line - 1);
  const widest = Math.max(0, ...above.map((each) => each.search(/\S/)));
  lines[line - 1] = " ".repeat(widest + 2) + lines[line - 1];
  return lines.join("\n");
}

/** A repair that did not help moves the error away from its cause, so the untouched text is blamed. */
function firstFault(original: string, last: SyntaxFault): Unreadable {
  const first = load(original, true);
  const { reason, line } = "reason" in first ? first : last;
  const hint = UNDER_INDENTED.test(reason) ? " (is a bracket or quote left open above?)" : "";
  return new Unreadable(`invalid YAML: ${reason}${hint}`, line);
}
