export const isTemplate = (segment: string) => segment.includes("{");

/** The segments of a URL template, without the query or fragment that some specs add to tell operations apart. */
export const segmentsOf = (path: string) => (path.split(/[?#]/)[0] ?? "").split("/").filter(Boolean);

/** Equal for templates that differ only in how their parameters are named or written. */
export function pathKey(path: string): string {
  const blank = path.replace(/\$?\{[^{}]*\}|(?<=\/):\w+|<[^<>]*>/g, "{}");
  return `/${blank.split("/").filter(Boolean).join("/")}`;
}

export const isVersion = (segment: string) => /^(v\d+\w*(\.\w+)*|api|rest|[\d.-]+)$/i.test(segment);
