import type { Intent, Relation } from "./intent.ts";
import { KINDS, leadingName, subjectIn } from "./subject.ts";

const THINGS =
  "(?:(?:what|which) )?(?:(?:other|concrete) )?(?:who|what|code|(?:function|method|file|place|module|type|struct|interface|component|test|code path|service|controller)s?|class(?:es)?|every(?:thing|one|where)|(?:does )?any(?:thing|one))(?: else)?(?: that| which| who)?";
const CALLED = "(?:(?:what|which) )?(?:what|who|(?:other )?(?:function|method)s)";

/** In order. Each captures a phrase, and counts only if that is a symbol's name. */
const RELATION_PATTERNS: [Relation, string][] = [
  ["callees", `${CALLED} (?:does|do|did) (.+) (?:call|invoke|use|depend on)`],
  ["callees", `${CALLED} (?:is |are |gets? )?(?:called|invoked) (?:by|from|in|inside) (.+)`],
  [
    "callees",
    `(?:callees|outgoing calls|dependencies|call graph)(?: of| for| from|:)? (.+)|calls (?:made )?(?:by|from|in) (.+)`,
  ],
  ["callees", `(.+) callees|${CALLED}(?: that)? (?!that |which )(.+) (?:calls|invokes)`],
  [
    "callers",
    `${THINGS}(?:['’]s| is| are)? (?:call(?:s|ing)?|makes? (?:a call|calls) to|invok(?:es?|ing)|instantiat(?:es?|ing))(?: into)? (.+)`,
  ],
  [
    "callers",
    "(?:callers?|call ?sites?|calls|incoming calls|invocations|call hierarchy)(?: of| to| for|:)? (.+)|(.+) (?:callers|call ?sites)",
  ],
  [
    "callers",
    "(?:places |from )?where (?:is |are |does )?(.+?)(?: is| are)?(?: being| gets?)? (?:called|invoked|instantiated)(?: from)?",
  ],
  ["callers", "is (.+?)(?: still| ever)? called(?: anywhere)?"],
  ["definition", "(?:(?:function|method|type|symbol)s|classes) (?:named|called) (.+)"],
  ["callers", "where do (?:we|i|you) (?:call|invoke) (.+)"],
  [
    "implementers",
    `(?:${THINGS}|subclasses(?: that)?)(?: is| are)? (?:implement(?:s|ing)?|extend(?:s|ing)?|subclass(?:es|ing)?|overrid(?:es?|ing)|satisf(?:y|ies)|(?:inherit(?:s|ing)?|deriv(?:es?|ed|ing))(?: from)?) (.+)`,
  ],
  [
    "implementers",
    "(?:(?:concrete|direct|known) )?(?:implementations|implement[eo]rs?|impls|sub-?class(?:es)?|subtypes?|(?:derived|child) (?:class|type)e?s|overrides|descendants|(?:class|type) hierarchy)(?: of| for|:)? (.+)",
  ],
  [
    "implementers",
    "(.+) (?:implementations|implement[eo]rs|subclasses|subtypes|overrides)|(?:implements|extends|inherits from) (.+)",
  ],
  ["implementers", "where is (.+ (?:interface|trait|protocol)) implemented"],
  [
    "references",
    "(?:references?|refs|usages?|uses|users|imports|importers)(?: of| to| for|:)? (.+)|(.+) (?:references|usages)",
  ],
  [
    "references",
    "(?:(?:places )?where |how (?=is )|(?=is ))(?:is |are )?(.+?)(?: is| are)?(?: being| still| ever)? (?:used|referenced|imported)(?: anywhere)?",
  ],
  [
    "references",
    `${THINGS} (?:us(?:es?|ing)|referenc(?:es?|ing)|import(?:s|ing)?|depends? on|refers? to) (.+)|where do (?:we|i|you) use (.+)`,
  ],
  [
    "definition",
    "(?:definitions?|declarations?|source(?: code)?|signature|implementation|body|code)(?: of| for|:) (.+)",
  ],
  [
    "definition",
    "where (?:is |are )?(.+?)(?: is| are)? (?:defined|declared|implemented|located)|(?:define|definition) (.+)|(.+) (?:definition|declaration)",
  ],
  ["definition", "how is (.+) (?:defined|declared)|(?:what|which) (?:file|module) (?:defines|declares) (.+)"],
  // A type's definition shows its bases and its members.
  [
    "definition",
    "(?:what|which)(?: interfaces?| class(?:es)?)? does (.+) (?:implement|extend|(?:inherit|derive) from)|(?:(?:base|parent) class(?:es)?|superclass(?:es)?) of (.+)",
  ],
];
const RELATION_RULES = RELATION_PATTERNS.map(([kind, source]) => ({
  kind,
  pattern: new RegExp(`^(?:${source})$`, "i"),
}));

const PLAIN_WORDS = /^(?:the )?\p{Ll}+(?:,? \p{Ll}+)*$/u;
const SAYS_KIND = new RegExp(`(?:${KINDS}) \\w|\\w (?:${KINDS})\\b`);
/** With plain words, these name a topic: "circular references", "users controller", "where is caching implemented". */
const TOPIC_WORDING =
  /^\w+ (?:references|overrides|implementations|declaration|definition)$|^(?:references?|users|uses|imports|dependencies|calls) \w+$|^(?:code|implementation) |implemented$|^how /i;

const isPlain = (phrase: string) => PLAIN_WORDS.test(phrase) && !SAYS_KIND.test(phrase);

/** A question about symbols, such as "what calls X". */
export function relation(core: string): Intent | undefined {
  const question = core
    .replace(/^where['’]s /i, "where is ")
    .replace(
      /^(where .+?) (defined|declared|implemented|called|used|referenced|imported) ((?:in|under) .+)$/i,
      "$1 $3 $2",
    );
  for (const { kind, pattern } of RELATION_RULES) {
    const phrase = pattern.exec(question)?.slice(1).find(Boolean);
    const subject = phrase && (subjectIn(phrase) ?? (kind === "definition" ? undefined : leadingName(phrase)));
    if (!subject) continue;
    const isTopic = isPlain(phrase) && TOPIC_WORDING.test(question.replace(phrase, "topic"));
    if (!isTopic) return { kind, ...subject };
    const [name, another] = subject.names;
    return kind === "definition" && name && !another && !subject.within ? { kind: "name", name } : undefined;
  }
  return undefined;
}
