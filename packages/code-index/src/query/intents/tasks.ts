import { endpointIn } from "./endpoint.ts";
import type { Intent, ReachIntent } from "./intent.ts";
import { isPathLike, leadingName, nameIn, subjectIn } from "./subject.ts";

const CHANGE = "(?:chang|modif|edit|touch|renam|remov|delet|refactor|updat)(?:e|y|es|ed|ied|ing|ying)?";
const HARM = "(?:break|fail|change|be (?:affected|impacted|broken))s?";
const WHAT =
  "(?:what|which|who)(?: else| code| files| functions| callers| entry points| endpoints| routes| screens| pages)?";
const TESTS = "(?:(?:unit |integration )?tests?|specs|test cases)";
const REACH = "(?:cover|exercis|test|reach|hit|touch)(?:e|es|s|ing)?";
const PART = "(?:the )?(?:signature|return type|parameters|behaviou?r|implementation|body) of ";

const anyOf = (...wordings: string[]) => wordings.map((wording) => new RegExp(`^(?:${wording})$`, "i"));

/** Each captures the subject. */
const REACH_WORDINGS: [ReachIntent["kind"], RegExp[]][] = [
  [
    "tests",
    anyOf(
      `(?:(?:what|which)(?: of the)? )?${TESTS}(?: that| which)? ${REACH} (.+)`,
      `(?:what|which) ${TESTS} (?:(?:should|do|must) (?:i|we)(?: need to| have to)? |to )(?:re-?)?run (?:for|(?:after|if|when)(?: i| we)?(?: ${CHANGE})?) (.+)`,
      `(?:(?:what|which) )?${TESTS} (?:are |is )?(?:affected|impacted) by (?:${CHANGE} )?(.+)`,
      `(?:what|which) ${TESTS} (?:(?:will|would|could|might) )?${HARM} (?:if|when) (?:i|we) ${CHANGE} (.+)`,
      `${TESTS} (?:for|of) (.+)|test coverage (?:for|of) (.+)|(?:is|(?:how|where) is) (.+) (?:tested|covered(?: by (?:any |a )?tests?)?)`,
    ),
  ],
  [
    "impact",
    anyOf(
      `${WHAT} (?:(?:will|would|could|might|may|is|are|gets?) )?(?:${HARM}|affected|impacted) (?:if|when) (?:i|we|you) ${CHANGE} (.+)`,
      `${WHAT} (?:(?:will|would|could|might) )?${HARM} (?:if|when) (.+) (?:changes|is (?:changed|removed|renamed|deleted))`,
      `${WHAT} (?:is|are|(?:will|would) be) (?:affected|impacted) by (?:${CHANGE} |a change (?:to|in|of) )?(.+)`,
      `${WHAT} (?:do|does|will|would|could|might) (?:${CHANGE} )?(.+) (?:affect|impact|break)`,
      `(?:impact(?: analysis)?|blast radius)(?: of| for|:) (?:${CHANGE} |a change (?:to|in|of) )?(.+)`,
      `(?:transitive|indirect) (?:callers|dependents|dependants) of (.+)|is it safe to ${CHANGE} (.+)`,
    ),
  ],
];
const WHICH_TESTS_NOW = new RegExp(
  `^(?:what|which) ${TESTS} (?:(?:should|do|must) (?:i|we)(?: need to| have to)? |to )(?:re-?)?run$`,
  "i",
);
const CHANGES =
  /^(?:(?:my|the|these|this|our) )?(?:(?:current|local|uncommitted|unstaged|pending) )?(?:changes?|edits|diff)$/i;
const BRANCH = /^(?:(?:my|the|these) changes (?:on|in|of) )?(?:this|the(?: current)?|my) (?:branch|pr|pull request)$/i;

const TRACE_WORDINGS = anyOf(
  "trace ([A-Z]+ \\/\\S*)(?: from [^,]+?)? (?:down )?to (.+)",
  "(?:trace|(?:shortest )?(?:call )?(?:path|chain|route)s?|trace the (?:calls?|path|flow)) (?:from |between )?(.+?) (?:to|and|->|→) (.+)",
  "(?:how (?:does|do|can)|does|can) (?!any|some)(.+?) (?:ever |eventually )?(?:reach|get to|lead to|(?:end up|come to) (?:in|at|call(?:ing)?)|call) (.+)",
  "how (?:do (?:we|i)|does (?:it|one|the code)) get from (.+) to (.+)",
);

const THIS_REPOSITORY = "(?:this|the)(?: whole)? (?:repo(?:sitory)?|project|code ?base|app(?:lication)?|code)";
const OVERVIEW_WORDINGS = anyOf(
  `(?:an? )?(?:(?:quick|short|brief|high.level) )?(?:overview|outline|tour)(?: of ${THIS_REPOSITORY}(?:[:,].*| and .*)?)?`,
  `(?:structure|layout|architecture|summary|map) of ${THIS_REPOSITORY}|(?:repo(?:sitory)?|project|code ?base) (?:overview|structure|layout|outline)`,
  "how do (?:i|we) (?:run the tests|build(?: it)?|run it)|(?:(?:where|what) are the )?(?:main )?entry ?points",
  `what(?: is|['’]s| does) ${THIS_REPOSITORY}(?: about| for| do)?|(?:summari[sz]e|describe|explain) ${THIS_REPOSITORY}|where am i`,
  `how (?:is ${THIS_REPOSITORY} (?:structured|organi[sz]ed|laid out|built(?: and tested)?)|do (?:i|we) (?:build|test|build and test) ${THIS_REPOSITORY})`,
);
const OUTLINE_WORDINGS = anyOf(
  "(?:an? )?(?:outline|overview|structure|layout)(?: of| for|:) (.+)|(?:outline|ls) (.+)|(.+) outline",
  "(?:(?:what|which) )?(?:files|(?:public )?(?:symbols|functions|methods|classes|definitions|signatures|members))(?: are)?(?: there| defined)? (?:in|under|of|inside) (.+)",
  "what(?: is|['’]s)(?: defined)? in(?:side)? (.+)|what (?:does (.+) (?:define|contain|export)|(?:methods|members) does (.+) have)",
);

const ALL_ROUTES =
  /^(?:(?:what|which) )?(?:(?:all )?the )?(?:(?:http|rest|api) )+(?:endpoints|routes)(?: (?:are there|exist|does .+ (?:have|expose|serve)|(?:of|in) (?:this|the) \w+))?$|^(?:what|which) (?:endpoints|routes) (?:are there|exist|does .+ (?:have|expose|serve))$/i;
const HANDLER_WORDINGS = anyOf(
  "(?:what|which|who)(?: \\w+)? (?:serves|handles|implements|answers) (.+)",
  "where is (.+) (?:served|handled|implemented|routed)|(?:handler|controller|route)s? (?:of|for) (.+)",
);

const capturesOf = (wordings: RegExp[], question: string): string[] =>
  wordings.map((wording) => wording.exec(question)?.slice(1).filter(Boolean)).find(Boolean) ?? [];

/** A question with which a task opens or closes: for an outline, an impact, the tests that reach something, or a trace. */
export function taskQuestion(question: string): Intent | undefined {
  if (OVERVIEW_WORDINGS.some((wording) => wording.test(question))) return { kind: "outline", subject: "." };
  if (WHICH_TESTS_NOW.test(question)) return { kind: "tests", names: [] };
  return routesIn(question) ?? reachIn(question) ?? traceIn(question) ?? outlineIn(question);
}

function routesIn(question: string): Intent | undefined {
  if (ALL_ROUTES.test(question)) return { kind: "routes", subject: "." };
  const [phrase = question] = capturesOf(HANDLER_WORDINGS, question);
  const name = nameIn(phrase) ?? (phrase === question ? "" : phrase);
  return endpointIn(name) ? { kind: "routes", subject: name } : undefined;
}

function reachIn(question: string): Intent | undefined {
  for (const [kind, wordings] of REACH_WORDINGS) {
    const [captured] = capturesOf(wordings, question);
    if (captured === undefined) continue;
    const phrase = captured.replace(new RegExp(`^${PART}`, "i"), "");
    if (CHANGES.test(phrase)) return { kind, names: [] };
    if (BRANCH.test(phrase)) return { kind, names: [], ofBranch: true };
    const path = placeIn(phrase);
    const subject = path && isPathLike(path) ? { names: [path] } : (subjectIn(phrase) ?? leadingName(phrase));
    // "tests for parsing" and "if I delete a cookie" are about topics.
    const isTopic =
      /^an? /i.test(phrase) || (/^\p{Ll}+$/u.test(phrase) && /^(?:tests?|specs) (?:for|of) |tested$/i.test(question));
    if (subject && !isTopic) return { kind, ...subject };
  }
  return undefined;
}

function traceIn(question: string): Intent | undefined {
  const [from, to] = capturesOf(TRACE_WORDINGS, question).map(nameIn);
  // "path to file" and "does it call home" are no traces.
  const isPlain = /^\p{Ll}+$/u.test(`${from}${to}`) && !/^trace |^call |^how /i.test(question);
  return from && to && !isPlain ? { kind: "trace", from, to } : undefined;
}

function outlineIn(question: string): Intent | undefined {
  const [phrase] = capturesOf(OUTLINE_WORDINGS, question);
  const subject = phrase && (placeIn(phrase) ?? nameIn(phrase));
  return subject ? { kind: "outline", subject } : undefined;
}

/** The one word in "the `src/api` folder". */
function placeIn(phrase: string): string | undefined {
  const bare = phrase
    .replace(/[`"']/g, "")
    .replace(/^(?:the )?(?:(?:file|folder|directory) )?| (?:file|folder|directory|package|module)$/gi, "");
  return /^\S+$/.test(bare) ? bare : undefined;
}
