// Word splitting beside a regular expression, and the token estimate beside the real o200k count.
// Usage: npx tsx bench/retrieval/text.ts <source folder>
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { estimateTokens } from "../../packages/retrieval/src/tokens.ts";
import { splitWords, stem } from "../../packages/retrieval/src/words.ts";
import { readChunks } from "./chunks.ts";

const [sources] = process.argv.slice(2);
const chunks = readChunks(sources, 10_000);
const megabytes = chunks.reduce((sum, chunk) => sum + chunk.length, 0) / 1e6;
const contenders = {
  splitWords,
  "splitWords and stem": (text) => splitWords(text).map(stem),
  "a regular expression": (text) =>
    text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{N}+/gu)?.map((w) => w.toLowerCase()),
  estimateTokens,
};
for (const [name, work] of Object.entries(contenders)) {
  const before = process.cpuUsage();
  for (const chunk of chunks) work(chunk);
  console.log(`${name}: ${(megabytes / (process.cpuUsage(before).user / 1e6)).toFixed(0)} MB a CPU second`);
}

for (const names of [/\.py$/, /\.[jt]s$/, /\.(go|java|cs)$/, /\.md$/, /\.(json|ya?ml)$/]) {
  const ratios = readChunks(sources, 1000, names)
    .filter((text) => text.length > 200 && text.length < 20_000)
    .map((text) => estimateTokens(text) / countTokens(text, { disallowedSpecial: new Set() }))
    .sort((a, b) => a - b);
  const [low, median, high] = [0.05, 0.5, 0.95].map((share) => ratios[Math.floor(share * ratios.length)]?.toFixed(2));
  console.log(`estimate over count, ${names}: p5 ${low}, median ${median}, p95 ${high} (${ratios.length} texts)`);
}
