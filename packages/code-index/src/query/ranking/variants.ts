import { stem } from "@docent/retrieval/words";

/** Words that programmers write for one another, mostly by shortening. */
const SPELLINGS = `argument arg|parameter param|configuration config cfg|authentication auth authn|authorization auth authz
  initialization init|application app|utility util|request req|response res resp|error err|message msg|context ctx
  database db|directory dir folder|environment env|command cmd|function func fn|string str|number num|integer int
  boolean bool|object obj|attribute attr|property prop|documentation doc|document doc|repository repo|specification spec
  synchronous sync|asynchronous async|temporary temp tmp|connection conn|transaction tx txn|buffer buf|source src
  destination dest dst|library lib|package pkg|reference ref|variable var|expression expr|statement stmt|option opt
  information info|maximum max|minimum min|length len|index idx|address addr|character char|identifier id|regexp regex
  generate gen|calculate calc compute|allocation alloc|execution exec|definition def|declaration decl
  password passwd pwd|certificate cert|administrator admin|statistics stats|image img|button btn|navigation nav
  dependency dep|extension ext|iterator iter|dictionary dict|previous prev|delete remove
  signature sig|socket sock|tls ssl`;

const variants = new Map<string, Set<string>>();
for (const line of SPELLINGS.split(/[|\n]/)) {
  const stems = line.trim().split(" ").map(stem);
  for (const word of stems) {
    variants.set(word, new Set([...(variants.get(word) ?? []), ...stems.filter((other) => other !== word)]));
  }
}

/** Other terms that may stand for this one. */
export function variantsOf(term: string): Iterable<string> {
  return variants.get(term) ?? [];
}
