import { isObject, type JsonObject } from "@docent/common/json";

const MAX_HOPS = 100;

/** The documents of one spec, and what their `$ref`s point at. A reference that starts with `#` is into the first. */
export class References {
  /** By URL; the first document is also under "". Anchors and `$id`s stand here under their full reference. */
  readonly documents = new Map<string, unknown>();
  /** Why a document is missing, by URL. */
  readonly failures = new Map<string, string>();
  /** Every reference, with the form in which the spec wrote it. */
  readonly written = new Map<string, string>();
  readonly #targets = new Map<string, unknown>();

  target(ref: string): unknown {
    const known = this.#targets.get(ref);
    if (known !== undefined || this.#targets.has(ref)) return known;
    // A pointer may lead through itself.
    this.#targets.set(ref, undefined);
    const found = this.#find(ref);
    this.#targets.set(ref, found);
    return found;
  }

  /** The object that a node stands for, with the keys beside a `$ref` winning. Undefined for a dead end. */
  resolve(node: unknown): JsonObject | undefined {
    let current = node;
    let overrides: JsonObject | undefined;
    for (let hop = 0; hop < MAX_HOPS && isObject(current); hop++) {
      if (typeof current.$ref !== "string") return overrides ? { ...current, ...overrides } : current;
      const ref = current.$ref;
      if (Object.keys(current).length > 1) {
        const { $ref: _, ...beside } = current;
        overrides = { ...beside, ...overrides };
      }
      current = this.target(ref);
    }
    return undefined;
  }

  /** Text that may be kept in a file of its own. */
  text(node: unknown): string {
    const value = isObject(node) && typeof node.$ref === "string" ? this.target(node.$ref) : node;
    return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  }

  /** For a node that does not resolve: the reference at fault, and why. */
  explain(node: unknown): string | undefined {
    let current = node;
    for (let hop = 0; isObject(current) && typeof current.$ref === "string"; hop++) {
      const ref = current.$ref;
      current = this.target(ref);
      if (current !== undefined && hop < MAX_HOPS) continue;
      const cause = current === undefined ? "nothing is there" : "it leads back to itself";
      return `$ref ${this.written.get(ref) ?? ref} is unresolved: ${this.failures.get(splitRef(ref).url) ?? cause}`;
    }
    return undefined;
  }

  #find(ref: string): unknown {
    if (this.documents.has(ref)) return this.documents.get(ref);
    const { url, segments } = splitRef(ref);
    let node = this.documents.get(url);
    for (const segment of segments) {
      if (isObject(node) && !Object.hasOwn(node, segment)) node = "$ref" in node ? this.resolve(node) : undefined;
      if (typeof node !== "object" || node === null || !Object.hasOwn(node, segment)) return undefined;
      node = Reflect.get(node, segment);
    }
    return node ?? undefined;
  }
}

export function isBareRef(node: unknown): node is { $ref: string } {
  return isObject(node) && typeof node.$ref === "string" && Object.keys(node).length === 1;
}

export function splitRef(ref: string): { url: string; segments: string[] } {
  const hash = ref.indexOf("#");
  if (hash < 0) return { url: ref, segments: [] };
  const pointer = ref.slice(hash + 1).replace(/^\//, "");
  const plain = (segment: string) => percentDecoded(segment).replaceAll("~1", "/").replaceAll("~0", "~");
  return { url: ref.slice(0, hash), segments: pointer ? pointer.split("/").map(plain) : [] };
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
