import { posix } from "node:path";
import { matchesIn, type PlainReader, plainReader } from "../extraction/plain-reader.ts";
import type { Language } from "../language.ts";
import { folderOf } from "../path-index.ts";
import { blank } from "../syntax/blank.ts";
import { Lines } from "../syntax/lines.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const COMMENT = /#(?<=^\ufeff? {0,80}#).*/gm;
/** A line with those that continue it, and with the recipe below it. */
const STATEMENT =
  /^[ \ufeff]*(?:(?:export |override )*define\s[\s\S]*?(?:^endef|$(?![\s\S]))|[^\s#](?:.*\\\r?\n)*.*(?:(?:\r?\n(?:#.*|[ \t]*|(?:ifn?(?:eq|def)|else|endif)\b.*)(?=\r?\n))*\r?\n\t(?:.*\\\r?\n)*.*)*)/gm;
const VARIABLE = /^\s*(?:(?:export|override) +)*(?:define +([\w.-]+)|([\w.-]+)[ \t]*(?:[?+!]|:{1,3})?=)/d;
const RULE = /^([^:=#\n]+)::?(?!=)((?:[^\n#;\\]|\\\r?\n|\\)*)/d;
const WORD = /(?<![^\s\\|])([^\s\\|$()%=]+)(?![^\s\\|])/dg;
const EXPANSION = /\$[({](?:call )?([\w.-]+)(?=[)}:,])/dg;
const SUB_MAKE = /(?:\$[({]MAKE[)}]|\bmake\b)((?:[ \t]+[^\s;&|]+)+)/dg;

function readRule(node: SyntaxNode, head: RegExpExecArray, reader: PlainReader): void {
  const { out, at } = reader;
  const [, targets = [0, 0], needs = [0, 0]] = head.indices ?? [];
  const wordsIn = (part: SyntaxNode) => matchesIn(part, WORD, reader).filter(({ text }) => !text.startsWith("-"));
  const within = ([start, end]: [number, number]) => at(node.start + start, node.start + end);
  // With `-C` or `-f`, the targets are another file's.
  const subMakes = matchesIn(node, SUB_MAKE, reader).filter(({ text }) => !/\s-[Cf]/.test(text));
  const called = [within(needs), ...subMakes].flatMap(wordsIn);
  const names = wordsIn(within(targets)).filter(({ text }) => !/^\.[A-Z_]+$/.test(text));
  const readBody = () => {
    for (const name of called) out.as("call", () => out.name(name));
    for (const name of matchesIn(node, EXPANSION, reader)) out.name(name);
  };
  const doc = /##\s*(.+)/.exec(node.text.split("\n", 1)[0] ?? "")?.[1];
  for (const name of names)
    out.define({ kind: "target", node, name, body: { start: within(needs).end }, doc }, readBody);
  // `.PHONY` lists targets, and runs none.
  if (names.length === 0 && !/^\s*\./.test(node.text)) readBody();
}

export const makefile: Language = {
  id: "make",
  extensions: ["mk", "mak"],
  fileNames: ["Makefile", "GNUmakefile", "Makefile.*"],
  isData: true,
  unfoundNames: "anything",
  mention: { after: String.raw`\b(?:g?make|MAKE)\b.*` },
  findModule: (module, from, paths) => paths.firstOf([posix.join(folderOf(from), module), module]),
  extract(text) {
    const reader = plainReader(new Lines(text), COMMENT);
    const { out, at } = reader;
    for (const { 0: statement, index } of text.matchAll(STATEMENT)) {
      const node = at(index, index + statement.length);
      const variable = VARIABLE.exec(statement);
      const name = variable?.indices?.[1] ?? variable?.indices?.[2];
      const rule = RULE.exec(statement.replace(/\$[({][^()\n{}]*[)}]/g, blank));
      const readUses = () => {
        for (const used of matchesIn(node, EXPANSION, reader)) out.name(used);
      };
      if (name) out.define({ kind: "variable", node, name: at(index + name[0], index + name[1]) }, readUses);
      else if (/^[-s]?include\s/.test(statement)) {
        for (const module of statement.split(/\s+/).slice(1)) out.import({ module, all: true });
      } else if (rule && !/^\s*(?:ifn?eq|else)\b/.test(statement) && !rule[2]?.includes("="))
        readRule(node, rule, reader);
      else readUses();
    }
    return out.facts();
  },
};
