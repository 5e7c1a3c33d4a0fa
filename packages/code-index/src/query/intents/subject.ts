import { endpointIn } from "./endpoint.ts";
import type { Subject } from "./intent.ts";

const WORD = String.raw`[\p{L}_$][\p{L}\p{M}\p{N}_$]*`;
const NAME = new RegExp(String.raw`^[@~#\\]?${WORD}(?:(?:\.|::?|#|->?|\\)[~#]?${WORD})*[?!=]?$`, "u");
const MAX_NAME_LENGTH = 1000;

export const KINDS =
  "class|interface|struct|trait|enum|type|module|namespace|function|func|fn|def|method|constructor|macro|property|" +
  "field|constant|const|variable|symbol|component|hook|record|protocol|decorator|helper";
const ADJECTIVES = "the|a|an|base|abstract|static|async|private|public|extension";
const BEFORE = new RegExp(`^(?:(?:${ADJECTIVES}) )*(?:(?:${KINDS})(?:e?s)? (?:named |called )?)?(?=\\S)`, "i");
const AFTER = new RegExp(`(?: (?:${ADJECTIVES}))* (?:${KINDS})$`, "i");
const AFTER_LIST = new RegExp(` (?:${KINDS})e?s$`, "i");
const ANYWHERE =
  / (?:anywhere|directly|(?:in|across|throughout) (?:the|this|our) (?:code ?base|code|repo(?:sitory)?|project))$/i;
const PLACE = /^(.+?) (of|in|on|from|inside|under|within) (.+)$/i;
const PLACE_KIND = /^(?:the )?(?:file|folder|directory) | (?:file|folder|directory|package)$/i;

export const isPathLike = (text: string): boolean => /^\S+$/.test(text) && /\/|\.[a-z]{1,4}$|^\*\.\w+$/.test(text);

/** Whether a text holds a word that is written as only code is. */
export const hasCodeName = (text: string): boolean => /`|\w\(\)|\w[_.]\w|::|[a-z][A-Z]/.test(text);

/** Splits at each comma that is not inside a parameter list, such as that of `Map<K, V>`. */
export function splitOutsideBrackets(list: string): string[] {
  const parts: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: mark, index } of list.matchAll(/operator ?[<>=]+|->|[(<,>)]/g)) {
    if (mark === "(" || mark === "<") depth++;
    if (mark === ")" || mark === ">") depth = Math.max(0, depth - 1);
    if (mark !== "," || depth > 0) continue;
    parts.push(list.slice(start, index));
    start = index + 1;
  }
  return [...parts, list.slice(start)];
}

/** A name without the quotes and the parameters that it was typed with. Any other text is only trimmed. */
export function bareName(typed: string): string {
  const text = typed.trim();
  if (text.length > MAX_NAME_LENGTH || endpointIn(text) || /\boperator\W/.test(text)) return text;
  const bare = text.replace(/[`"'“”‘’]|\([^()]*\)|<.*>/g, "").trim();
  return NAME.test(bare) ? bare : text;
}

/** The name in a phrase such as "the `Login()` method"; undefined where it is a description. */
export function nameIn(phrase: string): string | undefined {
  const endpoint = phrase.replace(/^the (?:endpoint |route )?|^(?:endpoint|route) | (?:endpoint|route)$|[`"']/gi, "");
  if (endpointIn(endpoint)?.method || /^https?:\/\/\S+$/.test(endpoint)) return endpoint;
  const bare = phrase.replace(/[`"'“”‘’]|\([^()]*\)|<[^<>]*(?:<.*>[^<>]*)?>/g, "").trim();
  // "the record type" names `record`, so the kind behind is dropped first.
  const names = [bare, bare.replace(AFTER, "").replace(BEFORE, ""), bare.replace(BEFORE, "")];
  return names.map((name) => name.replace(/^\./, "")).find((name) => NAME.test(name) && name !== "the");
}

/** Reads "send", "send on Session", "Session's send" and "send and close in src/api.py". */
export function subjectIn(text: string): Subject | undefined {
  const phrase = text.replace(ANYWHERE, "");
  const [, list = phrase, preposition = "", place = ""] = PLACE.exec(phrase) ?? [];
  const within = pathIn(place, preposition);
  const names = within ? listedNames(list) : listedNames(phrase);
  if (!names) return undefined;
  return within ? { names, within } : { names };
}

/** A word in lower case after "in" is a folder or a file, as in "in the backend". One with a capital is a type. */
function pathIn(place: string, preposition: string): string | undefined {
  const unquoted = place.replace(/[`"']/g, "");
  const path = unquoted.replace(PLACE_KIND, "").replace(/^the /i, "");
  if (isPathLike(path)) return path;
  if (PLACE_KIND.test(unquoted) && /^\S+$/.test(path)) return path;
  return /^[a-z][a-z\d_-]*$/.test(path) && !/^o[fn]$/i.test(preposition) ? path : undefined;
}

function listedNames(list: string): string[] | undefined {
  const parts = splitOutsideBrackets(list.replace(/,? (?:and|or|&) /gi, ","));
  const names: string[] = [];
  for (const part of parts) {
    const name = memberIn(parts.length > 1 ? part.trim().replace(AFTER_LIST, "") : part);
    if (name === undefined) return undefined;
    names.push(name);
  }
  return [...new Set(names)];
}

function memberIn(phrase: string): string | undefined {
  const [, owner, owned] = /^(.+)['’]s (.+)$/.exec(phrase) ?? [];
  const [, member = owned, , place = owner] = PLACE.exec(phrase) ?? [];
  if (member === undefined || place === undefined) return nameIn(phrase);
  const name = nameIn(member);
  const parent = nameIn(place);
  return name && parent ? `${parent}.${name}` : undefined;
}

/** The name that begins a longer phrase, such as "parseConfig at start-up", if it alone is written as code is. */
export function leadingName(phrase: string): Subject | undefined {
  const [first = "", ...rest] = phrase.replace(BEFORE, "").split(/[ ,;?]/);
  const name = hasCodeName(first) && !rest.some(hasCodeName) ? nameIn(first) : undefined;
  return name ? { names: [name] } : undefined;
}
