// Compares Docent's vectors with those of Python's model2vec, on real weights.
// Usage: npx tsx bench/retrieval/parity.ts <model folder> <source folder> <python with model2vec[quantization]>
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { StaticModel } from "../../packages/retrieval/src/static/model.ts";
import { fromBlob } from "../../packages/retrieval/src/vectors.ts";
import { readChunks } from "./chunks.ts";

const [modelFolder, sources, python = "python3"] = process.argv.slice(2);
const awkward = [
  ...[
    "",
    " \n\t",
    "🙂🙂",
    "[PAD] [UNK] [pad] x[PAD]y",
    "Café ÅNGSTRÖM İstanbul ΟΔΟΣ straße",
    "用户列表 を取得 한국어 a𠀀b",
  ],
  ...["a\0b\u200bc\u00a0d\ufffde\u0085f\u2028g", "x".repeat(101), "🙂 ".repeat(600) + "word ".repeat(600)],
  ...["a.".repeat(2000), `${" ".repeat(4000)}late`, "🙂 , ".repeat(400) + "; ".repeat(400)],
];
const texts = [...readChunks(sources, 3000), ...awkward];
const out = mkdtempSync(join(tmpdir(), "docent-parity-"));
try {
  writeFileSync(join(out, "texts.json"), JSON.stringify(texts));
  execFileSync(python, [join(import.meta.dirname, "reference.py"), modelFolder, out], { stdio: "inherit" });
  for (const form of ["float32", "float16", "int8", "weights+mapping"]) {
    const model = new StaticModel(join(out, form));
    const expected = fromBlob(readFileSync(join(out, form, "vectors.bin")));
    const gaps = (await model.embed(texts)).map((vector, row) =>
      Math.max(...vector.map((value, i) => Math.abs(value - expected[row * model.dimensions + i]))),
    );
    // model2vec rounds the vectors of a float16 model to float16.
    const differing = texts.filter((_, row) => !(gaps[row] < (form === "float16" ? 1e-3 : 1e-5)));
    const largest = Math.max(...gaps).toExponential(1);
    console.log(`${form}: ${differing.length} of ${texts.length} texts differ; largest gap in a component ${largest}`);
    for (const text of differing.slice(0, 5)) console.log(`  ${JSON.stringify(text.slice(0, 60))}`);
    if (differing.length > 0) process.exitCode = 1;
    model.close();
  }
} finally {
  rmSync(out, { recursive: true });
}
