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
/** Each repair parses the text again, so large files get fewer. */
const REPAIR_CHARACTERS = 30_000_000;

export function parseYaml(original: string): Parsed {
  const cleaned = original.replace(UNPRINTABLE, " ");
  let text = cleaned;
  const warnings: string[] = [];
  let lastKeyWins = false;
  for (let repairs = Math.min(300, 2 + REPAIR_CHARACTERS / text.length); ; repairs--) {
    try {
      const options = { schema, json: lastKeyWins, maxDepth: MAX_DEPTH, maxTotalMergeKeys: MAX_ALIASED_VALUES };
      const documents = loadAll(text, options).filter((document) => document !== null);
      const value = documents.find((each) => isObject(each) && (each.openapi ?? each.swagger)) ?? documents[0];
      if (/[\s[,]\*\S/.test(text) && text.includes("&")) tameAliases(value);
      return { value, warnings };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const { reason, mark } = error;
      const line = mark && mark.line + 1;
      if (/maxDepth/.test(reason)) throw tooDeep(line);
      if (/maxTotalMergeKeys/.test(reason)) throw tooManyAliases();
      if (/duplicated mapping key/.test(reason) && !lastKeyWins) {
        warnings.push(`line ${line}: a key is repeated; the last one counts`);
        lastKeyWins = true;
        continue;
      }
      const repaired = repairs > 0 && mark ? repair(text, reason, mark.line) : undefined;
      if (repaired === undefined || repaired === text) throw firstFault(cleaned, error);
      text = repaired;
    }
  }
}

/** Most tools accept a wrapped string or a closing bracket that is indented less than the standard asks. */
function repair(text: string, reason: string, line: number): string | undefined {
  if (/tab/.test(reason)) return text.replace(/^[ \t]*\t[ \t]*/gm, (indent) => indent.replaceAll("\t", "  "));
  if (!/deficient indentation/.test(reason)) return undefined;
  const lines = text.split(/\r\n?|\n/);
  const widest = Math.max(0, ...lines.slice(Math.max(0, line - 50), line).map((each) => each.search(/\S/)));
  lines[line] = " ".repeat(widest + 2) + lines[line];
  return lines.join("\n");
}

/** A repair that did not help moves the error away from its cause, so the untouched text is blamed. */
function firstFault(original: string, last: YAMLException): Unreadable {
  let { reason, mark } = last;
  try {
    loadAll(original, { schema, json: true, maxDepth: MAX_DEPTH });
  } catch (error) {
    if (error instanceof YAMLException) ({ reason, mark } = error);
  }
  const hint = /deficient indentation/.test(reason) ? " (is a bracket or quote left open above?)" : "";
  return new Unreadable(`invalid YAML: ${reason}${hint}`, mark && mark.line + 1);
}
