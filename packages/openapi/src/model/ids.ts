/** Eight characters that depend on the text alone, so that they survive restarts and edits. */
export function idFor(text: string, taken: Set<string>): string {
  let a = 0x811c9dc5;
  let b = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    a = Math.imul(a ^ code, 0x01000193);
    b = Math.imul(b ^ code, 0x85ebca6b);
    b ^= b >>> 13;
  }
  // A letter first, so that no client takes an id for a number.
  const id = (10 + ((a >>> 8) % 26)).toString(36) + quarter(a).slice(1) + quarter(b);
  if (taken.has(id)) return idFor(`${text}+`, taken);
  taken.add(id);
  return id;
}

const quarter = (hash: number) => ((hash >>> 2) % 36 ** 4).toString(36).padStart(4, "0");
