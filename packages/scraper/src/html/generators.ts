import { hasClass } from "./names.ts";
import { closest, type Element } from "./tree.ts";

type Treatment = "drop" | "keep";

interface Rule {
  treatment: Treatment;
  tag: string;
  /** A class that an ancestor must have. */
  within?: string;
}

/** What only a generator's own style sheet or script reveals, by class. The general rules do the rest. */
const RULES = new Map<string, Rule>([
  // mdBook hides the set-up lines of an example.
  ["boring", { treatment: "drop", tag: "span" }],
  // rustdoc
  ["test-arrow", { treatment: "drop", tag: "a" }],
  ["hideme", { treatment: "drop", tag: "summary" }],
  ["notable-traits", { treatment: "drop", tag: "span" }],
  ["srclink", { treatment: "drop", tag: "a", within: "width-limiter" }],
  ["tooltip", { treatment: "drop", tag: "div", within: "example-wrap" }],
  // Doxygen
  ["ttc", { treatment: "drop", tag: "div" }],
  ["summary", { treatment: "drop", tag: "div", within: "header" }],
  ["ingroups", { treatment: "drop", tag: "div" }],
  // Sphinx
  ["viewcode-link", { treatment: "drop", tag: "span" }],
  ["viewcode-back", { treatment: "drop", tag: "a" }],
  ["contents", { treatment: "keep", tag: "nav" }],
  // VitePress and Twoslash
  ["lang", { treatment: "drop", tag: "span", within: "vp-doc" }],
  ["twoslash-popup-container", { treatment: "drop", tag: "span" }],
  // Haddock
  ["selflink", { treatment: "drop", tag: "a" }],

  // DocBook
  ["sidebar", { treatment: "keep", tag: "div", within: "sect1" }],
]);

const TAGS = new Set([...RULES.values()].map(({ tag }) => tag));
const ANY = new RegExp([...RULES.keys()].join("|"));

export function generatorTreatment(target: Element): Treatment | undefined {
  const names = target.attrs.class;
  if (!names || !TAGS.has(target.tag) || !ANY.test(names)) return undefined;
  for (const name of names.split(" ")) {
    const rule = RULES.get(name);
    if (rule?.tag !== target.tag) continue;
    const { within } = rule;
    if (!within || closest(target, (ancestor) => hasClass(ancestor, within))) return rule.treatment;
  }
  return undefined;
}
