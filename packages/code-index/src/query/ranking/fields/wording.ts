const FIELD = "(?:field|column|property|attribute)s?";
/** What may stand before the verb. "How does the parser add a field to a type" asks about code, and does not fit. */
const WISH =
  "(?:please |(?:i|we)(?: need| want| have|['’]d like| would like) to |(?:how|where) (?:(?:do|can|should|would) (?:i|we|you)|to) |(?:what|which|where) [^.:?]{0,80}? (?:to|if (?:i|we)|when(?: i| we)?|for) )?";
const ADDING = new RegExp(
  `^${WISH}add(?:ing)? (?:\\S+ ){0,5}?${FIELD} (?:\\S+ ){0,4}?(?:to|on|in) (?:the |an? |our |each |every )?(\\w+(?: \\w+){0,2})`,
  "i",
);
const KIND = / (?:model|entity|schema|table|class)\b.*/i;
const READ = 300;

/** For "add a field to order items", the names that the type may have, likeliest first. Otherwise none. */
export function typesToExtend(query: string): string[] {
  const [, subject] = ADDING.exec(query.trim().slice(0, READ).replace(/[`"]/g, "")) ?? [];
  const words = subject?.replace(KIND, "").split(" ") ?? [];
  // The name's end is not marked, as in "to orders and show it".
  const names = words.map((_, dropped) => words.slice(0, words.length - dropped).join(" "));
  return [...new Set(names.flatMap((name) => [...singularsOf(name), name]))];
}

function singularsOf(name: string): string[] {
  return [name.replace(/s$/, ""), name.replace(/ies$/, "y"), name.replace(/es$/, "")];
}
