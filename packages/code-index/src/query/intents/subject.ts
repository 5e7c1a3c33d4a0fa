import type { Subject } from "./intent.ts";

const WORD = String.raw`[\p{L}_$][\p{L}\p{M}\p{N}_$]*`;
const NAME = new RegExp(String.raw`^[@~#\\]?${WORD}(?:(?:\.|::|#|->|\\)[~#]?${WORD})*[?!=]?$`, "u");

export const KINDS =
  "class|interface|struct|trait|enum|type|module|namespace|function|func|fn|def|method|constructor|macro|property|" +
  "field|constant|const|variable|symbol|component|hook|record|protocol|decorator|helper";
const ADJECTIVES = "the|a|an|base|abstract|static|async|private|public|extension";
const BEFORE = new RegExp(`^(?:(?:${ADJECTIVES}) )*(?:(?:${KINDS}) (?:named |called )?)?(?=\\S)`, "i");
const AFTER = new RegExp(`(?: (?:${ADJECTIVES}))* (?:${KINDS})$`, "i");
const ANYWHERE =
  / (?:anywhere|directly|(?:in|across|throughout) (?:the|this|our) (?:code ?base|code|repo(?:sitory)?|project))$/i;

export const isPathLike = (text: string): boolean => /^\S+$/.test(text) && /\/|\.[a-z]{1,4}$/.test(text);

/** The name in a phrase such as "the `Login()` method"; undefined where it is a description. */
export function nameIn(phrase: string): string | undefined {
  const bare = phrase.replace(/[`"'“”‘’]|\(.*\)|<.*>/g, "").trim();
  // "the record type" names `record`, so the kind behind is dropped first.
  const names = [bare, bare.replace(AFTER, "").replace(BEFORE, ""), bare.replace(BEFORE, "")];
  return names.map((name) => name.replace(/^\./, "")).find((name) => NAME.test(name) && !/^(the|an?)$/.test(name));
}

/** Also reads "send on Session", "Session's send" and "send in src/api.py". */
export function subjectIn(text: string): Subject | undefined {
  const phrase = text.replace(ANYWHERE, "");
  const [, owner, owned] = /^(.+)['’]s (.+)$/.exec(phrase) ?? [];
  const [, member = owned, place = owner] = /^(.+?) (?:of|in|on|from|inside|under) (.+)$/i.exec(phrase) ?? [];
  if (member === undefined || place === undefined) {
    const name = nameIn(phrase);
    return name ? { name } : undefined;
  }
  const name = nameIn(member);
  const path = place.replace(/[`"']|^(the )?(file|folder|directory) /g, "");
  if (name && isPathLike(path)) return { name, within: path };
  const parent = nameIn(place);
  return name && parent ? { name: `${parent}.${name}` } : undefined;
}

/** The name that begins a longer phrase, such as "parseConfig, and why", if it is written as only code is. */
export function leadingName(phrase: string): Subject | undefined {
  const [first = ""] = phrase.replace(BEFORE, "").split(/[ ,;?]/);
  const name = /`|\(\)|\w[_.]\w|::|[a-z][A-Z]/.test(first) ? nameIn(first) : undefined;
  return name ? { name } : undefined;
}
