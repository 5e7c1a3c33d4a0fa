import type { Intent } from "./intent.ts";
import { hasCodeName, isPathLike } from "./subject.ts";

// Programs are full of changes, diffs, commits and histories. So a question is about git only if its opening and all
// that follows say so: the looser the opening, the more is required of the rest.

type Kind = "history" | "changes" | "uncommitted";
type Rule = [kind: Kind, wording: string, accepts: (topic: string) => boolean];

const PREPOSITIONS = "in|on|to|of|for|about|under|touching|since|from|against|between|and|vs\\.?|with";
const PREPOSITION = new RegExp(`(?:^| )(?:${PREPOSITIONS})(?: |$)`, "i");
const CLAUSE_WORD =
  /(?:^| )(?:is|are|was|were|be|do|does|did|has|have|gets?|can|should|will|not|that|which|who|when|where|while|how|if|after|before|by|an?|\w+n['’]t)(?: |$)/i;
const MAX_TOPIC_WORDS = 4;
const TRUNK = /^(?:origin\/)?(?:main|master|develop|trunk|HEAD)(?:~\d+)?$/;
const RELEASE = /^(?:v?\d+(?:\.\d+)+\S*|(?=\D*\d)[0-9a-f]{7,64})$/;
const PERIOD =
  /(?: in| during| over| from| since)?(?: the)? (today|yesterday|(?:this|last|past) (?:(\d{1,4}) )?(hour|day|week|month|year)s?)$/i;
const LATEST_COMMITS = /(?:^| (?:in|of) the )(?:last|latest) (?:commit|(\d{1,6}) commits)(?= |$)/i;

const partsOf = (topic: string) =>
  topic
    .replace(/[`"']/g, "")
    .split(PREPOSITION)
    .filter((part) => part !== "");

/** A few nouns, such as "in the billing code since v2.1", and no clause. */
const isNouns = (topic: string) =>
  !CLAUSE_WORD.test(topic) && partsOf(topic).every((part) => part.split(" ").length <= MAX_TOPIC_WORDS);

const isRevision = (part: string) =>
  TRUNK.test(part) || RELEASE.test(part) || /^(?:(?:this|the|my)(?: \S+)? branch|branch \S+)$/i.test(part);

function isIdentifier(part: string): boolean {
  const word = part.replace(/^the | (?:function|method|class|file|folder)$/gi, "");
  if (word.includes(" ")) return false;
  return word !== part.replace(/^the /i, "") || isPathLike(word) || hasCodeName(word) || /^\p{Lu}\p{Ll}/u.test(word);
}

/** Only paths, symbols and revisions. */
function isIdentifiers(topic: string): boolean {
  const parts = partsOf(topic.replaceAll(", ", " and ").replace(/(?<=\S) since v\d+$/, ""));
  return parts.length > 0 && (/`\S+`$/.test(topic) || parts.every((part) => isRevision(part) || isIdentifier(part)));
}

/** Only paths and revisions, or a revision beside what may be a branch's name. */
function isRevisions(topic: string): boolean {
  const parts = partsOf(topic.replace(/\.{2,3}/, " and "));
  if (parts.length === 1) return parts.every((part) => isRevision(part) || isPathLike(part));
  return parts.some(isRevision) && parts.every((part) => isRevision(part) || /^\S+[/_.-]\S*$/.test(part));
}

const ABOUT = `((?: (?:${PREPOSITIONS}) .+)?)`;
const CHANGED = "(?:changed|modified|touched|edited|updated)";
const WHAT = "(?:what|which)(?:['’]s| files?| code)?(?: has| have| was| were| is)?(?: been)?";
const THE_BRANCH = "((?:this|the|my)(?: \\S+)? branch)";

/** In order. The groups of a wording are its topic. */
const RULES: Rule[] = [
  ["uncommitted", `(?:my )?(?:uncommitted|unstaged|working[- ](?:tree|copy)) (?:changes|edits|work)${ABOUT}`, isNouns],
  ["uncommitted", "(?:my local|my|local) (?:changes|edits)|git status", isNouns],
  [
    "uncommitted",
    "what (?:did i change|have i changed|(?:has )?changed) (?:locally|in (?:the|my) working (?:tree|copy))",
    isNouns,
  ],
  ["history", `(?:(?:most )?recent|latest|last|newest)(?: \\d+| few)? (?:changes|commits?|edits)${ABOUT}`, isNouns],
  ["history", "recent (\\S+) (?:changes|commits)|recently (?:changed|modified) files|what['’]?s new", isNouns],
  ["history", `${WHAT} (?:recently ${CHANGED}|(?:${CHANGED}|added) (?:recently|lately))${ABOUT}`, isNouns],
  ["history", `${WHAT} ${CHANGED}${ABOUT} (?:recently|lately)`, isNouns],
  ["history", `(?:git (?:log|history|blame)|commit (?:log|history))${ABOUT}`, isNouns],
  ["history", `commits (?:about|touching|that (?:${CHANGED}|mention))( .+)`, isNouns],
  ["history", `who (?:last )?${CHANGED}( .+?)(?: last)?|when (?:was|were)( .+) (?:added|introduced)`, isNouns],
  [
    "history",
    `(?:when|why) (?:was|were|did)( .+?)(?: last)? (?:${CHANGED}|change|removed|deleted|renamed)`,
    isIdentifiers,
  ],
  ["history", `(?:(?:change )?history|commits)${ABOUT}|(?:git log|(?:git )?blame)( \\S+)`, isIdentifiers],
  ["changes", `${WHAT} (?:changed|(?<=(?:was|were|been) )modified)${ABOUT}`, isNouns],
  [
    "changes",
    "what (?:did (?:i|we) change|have (?:i|we) changed)|what (?:a|the|this) branch changed|changed files|branch (?:changes|diff)",
    isNouns,
  ],
  [
    "changes",
    `git diff|show (?:me )?the (?:diff|changes)|(?:summari[sz]e|review) (?:the |my )?(?:changes|diff)${ABOUT}`,
    isNouns,
  ],
  ["changes", `what (?:does|did|has) ${THE_BRANCH} (?:add|introduce|do|contain|touch|change|modify)(?:e?d)?`, isNouns],
  ["changes", `${WHAT}(?: added| introduced| done| new| different)? (?:in|on) ${THE_BRANCH}`, isNouns],
  ["changes", `(?:summari[sz]e|review|describe) ${THE_BRANCH}`, isNouns],
  [
    "changes",
    `(?:what )?(?:changes|changed files|files changed)(?: are| were)?(?: made| introduced)?${ABOUT}`,
    isIdentifiers,
  ],
  ["changes", `(?:what|which)(?: files)? (?:did|has)( \\S+) changed?|what['’]?s new${ABOUT}`, isRevisions],
  ["changes", "(?:(?:git )?diff|compare|differences?)( .+)|how (?:does|is)( .+) differ(?:ent)?( from .+)", isRevisions],
];
const COMPILED = RULES.map(([kind, wording, accepts]) => ({
  kind,
  accepts,
  pattern: new RegExp(`^(?:${wording})$`, "i"),
}));

/** A question about the repository's commits or its uncommitted work. */
export function gitQuestion(core: string): Intent | undefined {
  const since = sinceIn(core);
  const question = core.replace(PERIOD, "");
  // A period makes "changes" and "commits" as plain as "recent" does.
  const wording = since ? question.replace(/^(?=changes|commits)/i, "recent ") : question;
  for (const { kind, pattern, accepts } of COMPILED) {
    const match = pattern.exec(wording);
    const topic = match?.slice(1).join("").trim() ?? "";
    if (!match || !accepts(topic)) continue;
    if (kind === "uncommitted") return { kind: "changes", topic, uncommitted: true };
    const latest = LATEST_COMMITS.exec(question);
    if (kind === "changes" && !since && !latest) return { kind, topic, uncommitted: false };
    const commits = latest ? Number(latest[1] ?? 1) : undefined;
    return { kind: "history", topic: ` ${topic}`.replace(LATEST_COMMITS, "").trim(), since, commits };
  }
  return undefined;
}

function sinceIn(question: string): string | undefined {
  const [, period, count = "1", unit] = PERIOD.exec(question) ?? [];
  if (period === undefined) return undefined;
  if (unit) return `${count} ${unit.toLowerCase()}s ago`;
  return /today/i.test(period) ? "1 day ago" : "2 days ago";
}
