import { MAX_ALIASED_VALUES, MAX_DEPTH, tooDeep, tooManyAliases } from "./limits.ts";

/** Refuses an alias explosion without expanding it, and turns an alias to its own ancestor into a `$ref`. */
export function tameAliases(root: unknown): void {
  const sizes = new Map<object, number>();
  const ancestors = new Map<object, number>();
  const trail: string[] = [];
  let added = 0;

  function sizeOf(node: unknown): number {
    if (typeof node !== "object" || node === null) return 1;
    const known = sizes.get(node);
    if (known !== undefined) {
      added += known;
      if (added > MAX_ALIASED_VALUES) throw tooManyAliases();
      return known;
    }
    if (trail.length > MAX_DEPTH) throw tooDeep();
    ancestors.set(node, trail.length);
    let size = 1;
    for (const [key, child] of Object.entries(node)) {
      const depth = ancestors.get(child);
      if (depth !== undefined) {
        Reflect.set(node, key, { $ref: ["#", ...trail.slice(0, depth).map(escapeSegment)].join("/") });
        continue;
      }
      trail.push(key);
      size += sizeOf(child);
      trail.pop();
    }
    ancestors.delete(node);
    sizes.set(node, size);
    return size;
  }

  sizeOf(root);
}

const escapeSegment = (key: string) => key.replaceAll("~", "~0").replaceAll("/", "~1").replaceAll("%", "%25");
