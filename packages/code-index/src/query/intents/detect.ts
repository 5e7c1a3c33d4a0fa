import type { Intent } from "./intent.ts";
import { relation } from "./relations.ts";
import { isPathLike, KINDS, nameIn, subjectIn } from "./subject.ts";

/** Anything longer is a description or pasted text, and the patterns below need never face it. */
const MAX_QUESTION = 300;

const POLITE =
  /^(?:(?:please|can you|could you|i need to|i want to|help me|(?:is|are) there|where (?:can|do) i(?= (?:find|see) )) )*/i;
const COMMAND =
  /^(?:(?:find|show|list|get|give|display|locate|search(?: for)?|look (?:up|for)|go ?to|jump to|tell|open|read|view|see)(?: me)? )?(?:(?:what|who|where)(?:['’]s| is| are) (?=the |all ))?(?:(?:all|every|any|each)(?: of)? )?(?:the )?/i;

const READ = /^(.+?)(?::L?|#L|,? lines? )(\d+)(?::\d+)?(?: ?(?:[-–]|\.\.|to) ?L?(\d+)?)?$/i;
const QUOTED = /^(.*?)(?:"(.+)"|“(.+)”|`(.+)`|(?<!\w)'(.+)'(?!\w))(.*)$/s;
const ABOUT_TEXT =
  /^(?:\s|[:?.]|\b(?:please|find|search|grep|show|list|look|me|for|all|every|any|the|a|where|is|are|does|do|we|which|what|that|of|in|with|exact(?:ly)?|literal(?:ly)?|text|strings?|phrase|word|message|error|comments?|files?|lines?|code|occurrences?|mentions?|contain(?:s|ing)?|appears?|occurs?|used|says?)\b)*$/i;
const UNQUOTED_TEXT =
  /^(?:grep(?: for)?|(?:literal|exact)(?: (?:text|string|phrase|match))?:|(?:literal|exact) (?:text|string|phrase)|text:|(?:occurrences|mentions) of|(?:files|lines) (?:containing|that contain)) ?(?<=[ :])(.+)$/i;
const MARKERS = /\b(TODO|FIXME|HACK|XXX)s?\b/gi;
const ABOUT_MARKERS =
  /^(?:[\s,/]|\b(?:and|or|comments?|notes?|markers?|remaining|open|left|there|are|any|where|what|the|in|this|code|codebase|repo|repository|project)\b)*$/i;

const HISTORY =
  /\b(?:(?:recent|latest|last|newest)(?: \d+| few)? (?:changes?|commits?|edits|modifications)|(?:recent|latest)(?: \S+){1,2} (?:changes|commits)$|recently (?:changed|modified|added|edited|updated)|(?:changed?|modified|added|edited|updated)\b.*\b(?:recently|lately|today|yesterday|(?:this|last|past) (?:\d+ )?(?:day|week|month|year)s?))\b|^(?:(?:git|commit|change) (?:log|history)(?: of| for| on| in|$)|history (?:of|for) |commits (?:about|on|to|in|for|touching|that)|(?:who|when) .*\b(?:changed|modified|touched|edited)\b|when (?:was|were) .+ (?:added|introduced)$|what['’]?s new$)/i;
const CHANGES =
  /^(?:(?:what|which)(?:['’]s| files?| code)?(?: has| have| was| were| is)?(?: been)? (?:changed|modified|different|differs?|new (?:in|on))\b|(?:what|which)(?: files?| changes)? (?:did|does|has|have) .+ (?:changed?|modif(?:y|ied))\b|what changes (?:are|were|have|did)\b|(?:summari[sz]e (?:the )?)?(?:changes|changed files|files changed|(?:git |branch )?diff)(?:$| (?:in|on|to|of|for|since|from|against|between|vs|with|made|introduced)\b)|compare (?:\S+ |this branch )?(?:with|to|against) (?:main|master|develop|trunk)\b|branch changes)/i;
const ABOUT_BRANCH =
  /^(?:what (?:does|did|has) (?:this|the) (?:\S+ )?branch (?:add|introduce|do|contain|touch)(?:d|ed)?|what(?:['’]s| is| was| were)?(?: added| introduced| done)? (?:in|on) (?:this|the) (?:\S+ )?branch|(?:summari[sz]e|review|describe) (?:this|the) (?:\S+ )?branch|(?:compare|differences? between|how (?:does|is)) .+ (?:from|and|with|to|against) (?:main|master|develop|trunk)|(?:compare|differences? between) (?:main|master|develop|trunk) (?:and|with|to) \S+)$/i;
const UNCOMMITTED =
  /\b(?:uncommitted|unstaged|my|local|working[- ](?:tree|copy|directory)) (?:changes|edits|work)$|\bchange.* (?:uncommitted|locally|working (?:tree|copy))\b/i;

/** What a query asks for. Whatever fits no pattern is a search. */
export function detectIntent(query: string): Intent {
  if (query.length > MAX_QUESTION) return { kind: "search" };
  const asked = query
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(?<=[\p{L}\p{N})`"'>]) ?[?.]+$/u, "")
    .replace(POLITE, "");
  const core = asked.replace(COMMAND, "");
  return (
    reading(core) ??
    relation(core) ??
    // In "where is the Login method called", the opening words are part of the question.
    relation(asked.replace(/^(?:show|tell) me /i, "")) ??
    literal(query.trim(), core) ??
    change(core) ??
    name(core, asked) ??
    pasted(query.trim()) ?? { kind: "search" }
  );
}

function reading(core: string): Intent | undefined {
  const text = core.replaceAll("`", "").replace(/^lines? (\S+) (?:of|in|from) (.+)$/i, "$2:$1");
  const [, path, first, last] = READ.exec(text) ?? [];
  if (path && first) return { kind: "read", path, first: Number(first), last: last ? Number(last) : undefined };
  return undefined;
}

function literal(query: string, core: string): Intent | undefined {
  const withPath = core.replace(/ the ([\w./-]+) (?:folder|directory)$/i, " $1/");
  const [, rest = core, place] = /^(.+) (?:in|under) (\S+)$/.exec(withPath) ?? [];
  const within = place && isPathLike(place) && !/["'`”]/.test(place) ? place : undefined;
  const wording = within ? rest : core;
  const [, before = "", double, curly, ticks, single, after = ""] = QUOTED.exec(query) ?? [];
  const quoted = double ?? curly ?? single ?? ticks;
  const around = `${before} ${within ? after.replace(within, "").replace(/\S+ (?:folder|directory)\W*$/i, "") : after}`;
  const isName = ticks !== undefined && nameIn(ticks) && !/text|string|grep|literal|contain/i.test(around);
  if (quoted && !isName && ABOUT_TEXT.test(around)) return { kind: "text", texts: [quoted], wholeWord: false, within };
  const markers = [...wording.matchAll(MARKERS)].map(([, marker = ""]) => marker.toUpperCase());
  // In lower case and alone, "todo" is as likely to be what the program is about.
  const isMarker =
    /[A-Z]{3}|comment|fixme/.test(wording) || /^(?:find|list|show(?: me)?) all (?:the )?todos/i.test(query);
  if (markers.length > 0 && isMarker && ABOUT_MARKERS.test(wording.replace(MARKERS, ""))) {
    return { kind: "text", texts: markers, wholeWord: true, within };
  }
  const [, text] = UNQUOTED_TEXT.exec(wording) ?? [];
  return text?.trim() ? { kind: "text", texts: [text.trim()], wholeWord: false, within } : undefined;
}

function change(core: string): Intent | undefined {
  if (UNCOMMITTED.test(core)) return { kind: "changes", topic: "", uncommitted: true };
  if (!HISTORY.test(core)) {
    const isComparison = !/^how /i.test(core) || /\bdiffer/i.test(core);
    const isChanges = CHANGES.test(core) || (isComparison && ABOUT_BRANCH.test(core));
    return isChanges ? { kind: "changes", topic: core, uncommitted: false } : undefined;
  }
  const [period = "", count = "1", unit] =
    /\b(?:today|yesterday|(?:this|last|past) (?:(\d+) )?(day|week|month|year)s?)\b/i.exec(core) ?? [];
  const since = period && (unit ? `${count} ${unit}s ago` : /today/i.test(period) ? "1 day ago" : "2 days ago");
  return { kind: "history", topic: core.replace(period, ""), ...(since && { since }) };
}

function name(core: string, asked: string): Intent | undefined {
  const phrase = core.replace(/^(?:what|where)(?:['’]s| is| are) /i, "");
  const subject = subjectIn(phrase);
  if (!subject) return undefined;
  const saysKind = new RegExp(`^(?:${KINDS}) | (?:${KINDS})\\b`, "i").test(phrase);
  // "the parser module" may be a description, while "the Parser class" and "show me the parse function" are names.
  const isNamed = /[A-Z_`(]/.test(phrase) || core !== asked || /^(def|fn|func|class|struct) /.test(phrase);
  if (saysKind && isNamed) return { kind: "definition", ...subject };
  return nameIn(phrase) && !saysKind ? { kind: "name", name: subject.name } : undefined;
}

/** Operators and brackets are lost on a search by words. */
function pasted(text: string): Intent | undefined {
  const isCode = /[=*%{}[\]<>|&;@\\]|\(\S.*\)$/.test(text) || !/[\p{L}]{2}/u.test(text);
  return isCode && text ? { kind: "text", texts: [text], wholeWord: false, isGuess: true } : undefined;
}
