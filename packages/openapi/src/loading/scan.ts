import { isObject, type JsonObject } from "@docent/common/json";
import { MAX_DEPTH, tooDeep } from "./limits.ts";
import { type References, splitRef } from "./references.ts";

/** The keys of these maps are the author's names, so `example` is no keyword in them. */
const NAME_MAPS = new Set(["properties", "schemas", "definitions", "$defs", "parameters", "responses", "headers"]);
const DATA_KEYS = new Set(["example", "default", "enum", "const", "value", "x-example", "x-examples"]);
const CODE_SAMPLES = /^x-code-?samples$/i;

/**
 * One pass over a document: checks its depth, makes each `$ref` independent of the file that holds it,
 * and returns the other documents that it names.
 */
export function scanDocument(document: unknown, url: string, isFirst: boolean, refs: References): Set<string> {
  const wanted = new Set<string>();
  const home = isFirst ? "" : url;

  function anchor(node: JsonObject, written: string): void {
    let ref = home + written;
    if (!written.startsWith("#")) {
      const { url: file } = splitRef(written);
      const tidy = file.trim().replaceAll("\\", "/");
      const absolute = URL.canParse(tidy, url) ? new URL(tidy, url).href : file;
      ref = absolute + written.slice(file.length);
      wanted.add(absolute);
    }
    if (ref !== written) node.$ref = ref;
    if (!refs.written.has(ref)) refs.written.set(ref, written);
  }

  function visit(node: unknown, depth: number, inData: boolean, inNames: boolean): void {
    if (depth > MAX_DEPTH) throw tooDeep();
    if (Array.isArray(node)) {
      for (const item of node) if (typeof item === "object") visit(item, depth + 1, inData, false);
      return;
    }
    if (!isObject(node)) return;
    for (const key in node) {
      const child = node[key];
      if (typeof child === "object") {
        const isData = inData || (!inNames && (DATA_KEYS.has(key) || holdsSamples(key, child)));
        visit(child, depth + 1, isData, !inNames && NAME_MAPS.has(key));
      } else if (!inData && typeof child === "string" && key[0] === "$") {
        if (key === "$ref") anchor(node, child);
        else if (key === "$anchor") refs.documents.set(`${home}#${child}`, node);
        else if (key === "$id" && URL.canParse(child, url)) identify(node, new URL(child, url).href);
      }
    }
  }

  function identify(node: JsonObject, id: string): void {
    if (!refs.documents.has(id)) refs.documents.set(id, node);
  }

  visit(document, 0, false, false);
  return wanted;
}

function holdsSamples(key: string, child: unknown): boolean {
  return key === "examples" ? Array.isArray(child) : key.startsWith("x-code") && CODE_SAMPLES.test(key);
}
