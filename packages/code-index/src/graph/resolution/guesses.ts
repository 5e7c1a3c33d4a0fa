import { BUILT_IN, labelsOf, lastName, SCHEMA, wordSet } from "../../languages/expressions.ts";
import type { Reference } from "../../languages/facts.ts";
import { holderOf } from "../lookup-keys.ts";
import { type Entity, isData, isFunction, parentOf, type SourceFile } from "./source-file.ts";

/** Methods of the languages' own strings, collections, streams and promises, in lower case. */
const STANDARD = wordSet(`add addall all any append apply at bind call catch clear clone close compareto concat contains
  copy count decode delete dispose dup each empty encode endswith entries equals error every exec extend fetch fill
  filter finally find first flush fmt foreach format get hashcode has includes index indexof insert inspect into is_empty
  isempty items iter join json keys last len length lower map match max merge min next open pop push put read readline reduce
  remove replace reverse seek select set setdefault shift size slice some sort split startswith string strip tell test text
  then to_a to_h to_s to_string tolowercase tostring touppercase trim unshift update upper valueof values write`);

/** `unlikely` is a match by a name so common that it is far more often another type's. */
export type Likelihood = "possible" | "unlikely" | "impossible";

/**
 * Whether a reference that could not be resolved may mean a symbol of its name. `anywhere` says that it may also be a
 * top-level one. `x.get()` is far more often a map's than a project's, so it counts only if `x` is named like the type.
 */
export function likelihoodOf(file: SourceFile, reference: Reference, candidate: Entity, anywhere: boolean): Likelihood {
  const { name, scope, type, fileLocal } = candidate.symbol;
  if (name !== reference.name) return "impossible";
  if (candidate.symbol.graphql) return isInGraphql(file, reference) ? "possible" : "impossible";
  if (candidate.file.family !== file.family || isInGraphql(file, reference)) return "impossible";
  const { callsAttributes, unfoundNames, findModule } = file.language;
  const isHidden = scope || (fileLocal && findModule && candidate.file !== file);
  if (!isReachedByDot(candidate)) return anywhere && !isHidden ? "possible" : "impossible";
  if (reference.receiver === undefined && unfoundNames !== "members") return "impossible";
  const isCallOfData = reference.kind === "call" && isData(candidate) && !callsAttributes;
  if (isCallOfData && type === BUILT_IN) return "impossible";
  const isWeak = anywhere || isCallOfData || STANDARD.has(name.toLowerCase());
  return !isWeak || isNamedLike(reference, candidate) ? "possible" : "unlikely";
}

const isInGraphql = (file: SourceFile, { receiver }: Reference) =>
  file.language.id === "graphql" || receiver?.startsWith(SCHEMA);

function isReachedByDot(entity: Entity): boolean {
  const { kind, scope, owner } = entity.symbol;
  if (owner || kind === "method" || entity.symbol.extends) return true;
  const parent = parentOf(entity);
  return !scope && parent !== undefined && !isFunction(parent) && parent.symbol.kind !== "namespace";
}

const plain = (text: string) => text.toLowerCase().replace(/[^\p{L}]/gu, "");

// A common name has hundreds of definitions and thousands of calls, and each pair is compared.
const typeWords = new WeakMap<Entity, string>();
const receiverWords = new WeakMap<Reference, string[]>();

/** `session` or `http_session` for `Session`; `jar` for `CookieJar`; `req` or `r` for `HttpRequest`. */
export function isNamedLike(reference: Reference, member: Entity): boolean {
  const word = typeWords.get(member) ?? lastWordOf(lastName(holderOf(member.symbol)));
  typeWords.set(member, word);
  const labels = receiverWords.get(reference) ?? labelsOf(reference.receiver ?? "").map(plain);
  receiverWords.set(reference, labels);
  return labels.some((label) => label !== "" && (word.startsWith(label) || (word.length > 2 && label.endsWith(word))));
}

const lastWordOf = (type: string) => plain(/[A-Z]?[^A-Z_]*$/.exec(type)?.[0] || type);

/** A name of several words, such as `savePet`, is seldom another library's too. */
export const isDistinctive = (name: string): boolean => /[a-z\d][A-Z]|[a-z\d]_[a-z]/.test(name);
