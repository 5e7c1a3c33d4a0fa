import { BUILT_IN, lastName, wordSet } from "../../languages/expressions.ts";
import type { Reference } from "../../languages/facts.ts";
import { holderOf } from "../lookup-keys.ts";
import { type Entity, isData, isFunction, parentOf, type SourceFile, takes } from "./source-file.ts";

/** Methods of the languages' own strings, collections, streams and promises, in lower case. */
const STANDARD = wordSet(`add addall all any append apply at bind call catch clear clone close compareto concat contains
  copy count decode delete dispose dup each empty encode endswith entries equals error every exec extend fetch fill
  filter finally find first flush fmt foreach format get hashcode has includes index indexof insert inspect into is_empty
  isempty items iter join json keys last len length lower map match max merge min next open pop push put read readline reduce
  remove replace reverse seek select set setdefault shift size slice some sort split startswith string strip tell test text
  then to_a to_h to_s to_string tolowercase tostring touppercase trim unshift update upper valueof values write`);

/**
 * Whether a reference that could not be resolved may mean a symbol of its name. `anywhere` says that it may also be a
 * top-level one. `x.get()` is far more often a map's than a project's, so it counts only if `x` is named like the type.
 */
export function mayMean(file: SourceFile, reference: Reference, candidate: Entity, anywhere: boolean): boolean {
  const { name, kind, scope, owner, extends: extended } = candidate.symbol;
  const { receiver, argumentCount: count } = reference;
  if (name !== reference.name || candidate.file.family !== file.family) return false;
  if (!takes(candidate, extended && count !== undefined ? count + 1 : count)) return false;
  const parent = parentOf(candidate);
  const isMember =
    owner || kind === "method" || (!scope && parent && !isFunction(parent) && parent.symbol.kind !== "namespace");
  if (!isMember) return anywhere && !scope;
  const isCallOfData = reference.kind === "call" && isData(candidate) && !file.language.callsAttributes;
  if (
    (receiver === undefined && !file.language.callsAttributes) ||
    (isCallOfData && candidate.symbol.type === BUILT_IN)
  )
    return false;
  return !(anywhere || isCallOfData || STANDARD.has(name.toLowerCase())) || isNamedLike(reference, candidate);
}

/** `session` or `http_session` for `Session`; `jar` for `CookieJar`; `req` or `r` for `HttpRequest`. */
export function isNamedLike({ receiver = "" }: Reference, member: Entity): boolean {
  const plain = (text: string) => text.toLowerCase().replace(/[^\p{L}]/gu, "");
  const type = lastName(holderOf(member.symbol));
  const word = plain(/[A-Z]?[^A-Z_]*$/.exec(type)?.[0] || type);
  return receiver.split("|").some((one) => {
    const label = plain(lastName(one.replace(/\.\(\)$/, "")));
    return label !== "" && word !== "" && (word.startsWith(label) || (word.length > 2 && label.endsWith(word)));
  });
}
