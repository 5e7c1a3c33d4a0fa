import { escapeRegExp } from "@docent/common/text";
import type { Definition } from "../../../graph/graph.ts";
import { referencesOf } from "../../../languages/facts.ts";
import { isCodeLanguage, languageById, languageOf } from "../../../languages/registry.ts";
import type { Question } from "../question.ts";
import { findName, type NameMatch } from "./find-name.ts";

/** The lines of any file that name a table, a target or the like in a string or a command, which the graph cannot read. */
export async function findInStrings(name: string, definitions: Definition[], question: Question): Promise<NameMatch[]> {
  const { session, pathFilter } = question;
  const languages = definitions.map(({ path, symbol }) => languageById(symbol.graphql ? "graphql" : languageOf(path)));
  const matches: NameMatch[] = [];
  for (const mention of new Set(languages.map((language) => language?.mention))) {
    if (!mention) continue;
    const { after = "", before = "", ignoreCase } = mention;
    const word = new RegExp(
      `(?<![\\w$-])${escapeRegExp(name)}(?![\\w$-]|:\\w)(?<=${after}.{${name.length}})(?=${before})`,
      ignoreCase ? "gi" : "g",
    );
    matches.push(...(await findName(name, word, session.scopeOf(pathFilter), question)));
  }
  const parsed = [...new Set(matches.map(({ file }) => file))].filter((file) => isCodeLanguage(languageOf(file)));
  const facts = await session.facts(parsed);
  return matches.filter(({ file, line }) => {
    const ofFile = facts.get(file);
    // In a shell script, a command's arguments are read as names too.
    if (!ofFile || ofFile.language === "shell") return true;
    const named = [
      ...referencesOf(ofFile, undefined, [line, line]),
      ...ofFile.symbols.filter((symbol) => symbol.line === line),
    ];
    return !named.some((one) => one.name.toLowerCase() === name.toLowerCase());
  });
}
