import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseFile } from "../../packages/code-index/src/languages/parse.ts";
import { isCodeLanguage, languageOf } from "../../packages/code-index/src/languages/registry.ts";
import { roleOf } from "../../packages/common/src/file-role.ts";

/** The functions, methods and constructors of a project's product code, without those inside other functions. */
export async function functionsOf(folder) {
  const paths = execFileSync("git", ["ls-files"], { cwd: folder, encoding: "utf8" }).split("\n");
  const found = [];
  for (const path of paths.filter((one) => roleOf(one) === "source" && isCodeLanguage(languageOf(one)))) {
    const { symbols } = await parseFile(languageOf(path), readFileSync(join(folder, path), "utf8"));
    const isFunction = (symbol) => ["function", "method", "constructor"].includes(symbol?.kind);
    const isWanted = (symbol) => isFunction(symbol) && !symbol.scope && !isFunction(symbols[symbol.parent]);
    found.push(...symbols.filter(isWanted).map((symbol) => ({ path, ...symbol })));
  }
  return found;
}

export function evenSample(items, size) {
  const count = Math.min(size, items.length);
  return Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)]);
}

/** The results of every page, with the first page's `complete`. */
export async function allResults(service, folder, query, intent) {
  const results = [];
  let complete: boolean | undefined;
  for (let offset = 0; offset !== undefined; ) {
    const { data } = await service.query(folder, query, { intent, offset, maxResults: 100 });
    results.push(...data.results);
    complete ??= data.complete;
    offset = data.nextOffset;
  }
  return { results, complete };
}

export function holdsLine({ file, lines }, path, line) {
  const [start, end] = lines.split("-").map(Number);
  return file === path && start <= line && line <= end;
}

export const mean = (numbers) => Number((numbers.reduce((sum, one) => sum + one, 0) / numbers.length).toFixed(3));
