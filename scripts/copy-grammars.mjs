// The grammars' packages hold native code, install scripts and many unused files, so users get only these copies.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

const SOURCES = "packages/code-index/src/languages/syntax/grammar-sources.json";

/** Writes each grammar's compressed WebAssembly, and the licences of all, into `dist/grammars/`. */
export async function copyGrammars(root) {
  const target = join(root, "dist", "grammars");
  await mkdir(target, { recursive: true });
  const licences = [];
  for (const source of JSON.parse(await readFile(join(root, SOURCES), "utf8"))) {
    const folder = join(root, "node_modules", source.package);
    for (const name of source.grammars) {
      const wasm = await readFile(join(folder, source.file.replaceAll("*", name)));
      await writeFile(join(target, `${name}.wasm.gz`), await promisify(gzip)(wasm, { level: 3 }));
    }
    const heading = `# ${source.grammars.join(", ")}: from ${source.package}`;
    licences.push(heading, ...(source.credits ?? []), await readFile(join(folder, source.licence), "utf8"));
  }
  await writeFile(join(target, "LICENSES.txt"), licences.join("\n\n"));
}
