import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import sources from "./grammar-sources.json" with { type: "json" };

const IS_BUILT = !import.meta.url.endsWith(".ts");

/** A grammar's WebAssembly: the compressed copy that the build made, or from source the file in its package. */
export async function readGrammar(name: string): Promise<Uint8Array> {
  if (IS_BUILT) return gunzipSync(await readFile(new URL(`grammars/${name}.wasm.gz`, import.meta.url)));
  const source = sources.find(({ grammars }) => grammars.includes(name));
  if (!source) throw new Error(`grammar-sources.json does not list ${name}.`);
  const file = source.file.replaceAll("*", name);
  return readFile(new URL(`../../../../../node_modules/${source.package}/${file}`, import.meta.url));
}
