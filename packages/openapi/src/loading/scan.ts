import { isObject, type JsonObject } from "@docent/common/json";
import { MAX_DEPTH, tooDeep } from "./limits.ts";
import { type References, splitRef } from "./references.ts";

/** The keys of these maps are the author's names, so `example` is no keyword in them. */
const NAME_MAPS = new Set(["properties", "schemas", "definitions", "$defs", "parameters", "responses", "headers"]);
const DATA_KEYS = new Set(["example", "default", "enum", "const", "value", "x-example", "x-examples"]);
const CODE_SAMPLES = /^x-code-?samples$/i;
const SCHEME_URI = /#\/|^\.\.?\//;

/**
 * One pass over a document: checks its depth, makes each `$ref` independent of the file that holds it,
 * and returns the other documents that it names.
 */
export function scanDocument(document: unknown, url: string, isFirst: boolean, refs: References): Set<string> {
  const wanted = new Set<string>();
  const home = isFirst ? "" : url;
  // In OpenAPI 3.2 a document may give itself a URI, wherever it was read from.
  const self = isObject(document) && typeof document.$self === "string" ? resolved(document.$self, url) : undefined;
  if (self && isObject(document)) identify(document, self);

  function locate(file: string): string {
    const tidy = file.trim().replaceAll("\\", "/");
    if (self && resolved(tidy, self) === self) return home;
    const absolute = resolved(tidy, url) ?? file;
    wanted.add(absolute);
    return absolute;
  }

  function independent(written: string): string {
    const file = written.startsWith("#") ? undefined : splitRef(written).url;
    const ref = file === undefined ? home + written : locate(file) + written.slice(file.length);
    if (!refs.written.has(ref)) refs.written.set(ref, written);
    return ref;
  }

  /** A security requirement may name its scheme by a URI, which is then a reference like any other. */
  function anchorSchemes(requirement: JsonObject): void {
    for (const name of Object.keys(requirement).filter((key) => SCHEME_URI.test(key))) {
      const scopes = requirement[name];
      delete requirement[name];
      requirement[independent(name)] = scopes;
    }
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
        if (key === "security" && !isData && Array.isArray(child)) child.filter(isObject).forEach(anchorSchemes);
        visit(child, depth + 1, isData, !inNames && NAME_MAPS.has(key));
      } else if (!inData && typeof child === "string" && key[0] === "$") {
        if (key === "$ref") node.$ref = independent(child);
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

function resolved(reference: string, base: string): string | undefined {
  return URL.canParse(reference, base) ? new URL(reference, base).href : undefined;
}

function holdsSamples(key: string, child: unknown): boolean {
  return key === "examples" ? Array.isArray(child) : key.startsWith("x-code") && CODE_SAMPLES.test(key);
}
