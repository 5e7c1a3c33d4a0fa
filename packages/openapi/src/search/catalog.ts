import { splitWords } from "@docent/retrieval/words";
import { METHODS } from "../model/operations.ts";
import { pathKey } from "../model/paths.ts";
import type { Item, NamedSchema, Operation, Spec } from "../model/types.ts";
import { actionOfVerb } from "./actions.ts";
import { namesSomething } from "./grammar.ts";
import { Names, withoutHook } from "./names.ts";
import { Ranker, type Scores, type Similarity } from "./ranker.ts";
import { Routes } from "./routes.ts";
import { addProducers, mergeSteps, stepsOf } from "./tasks.ts";
import { termOf } from "./terms.ts";

export interface Question {
  query: string;
  type?: Item["type"] | undefined;
  source?: string | undefined;
}

const MAX_QUERY_LENGTH = 1000;
/** Above any score that words can earn. */
const EXACT = 100;
/** A query of this many words describes a task, which may need more than the endpoint that it names. */
const TASK_WORDS = 6;

/** Everything that a project's specs hold. Each index is built when a question first needs it. */
export class Catalog {
  readonly specs: Spec[];
  readonly operations: Operation[];
  readonly schemas: NamedSchema[];
  readonly items: Item[];
  readonly #rankers = new Map<Item["type"], Ranker>();
  #names: Names | undefined;
  #routes: Routes | undefined;
  #verbs: Set<string> | undefined;

  constructor(specs: Spec[]) {
    this.specs = specs;
    this.operations = specs.flatMap((spec) => spec.operations);
    this.schemas = specs.flatMap((spec) => spec.schemas);
    this.items = [...this.operations, ...this.schemas];
  }

  get names(): Names {
    this.#names ??= new Names(this.items);
    return this.#names;
  }

  get routes(): Routes {
    this.#routes ??= new Routes(this.operations);
    return this.#routes;
  }

  /** The best `count` items, and how many match. An empty query lists everything. */
  search({ query, type, source }: Question, count: number, similarity?: Similarity): { items: Item[]; total: number } {
    const { method, text } = splitMethod(query.slice(0, MAX_QUERY_LENGTH).trim());
    const inScope = (item: Item) =>
      (type ?? item.type) === item.type && (source ?? item.spec.source) === item.spec.source;
    const hasMethod = (item: Item) => method === undefined || (item.type === "rest" && item.method === method);
    if (text === "" || text === "*") {
      const items = this.items.filter((item) => inScope(item) && hasMethod(item));
      if (items.length > 0 || method === undefined) return { items: items.slice(0, count), total: items.length };
    }

    const words = (text || query).replace(/\w+/g, withoutHook).replace(/\w+:\/\/[^/\s]*|\{[^{}]*\}/g, " ");
    const scores: Scores = type === "schema" ? new Map() : this.#rankOperations(words, inScope, similarity);
    if (type !== "rest") {
      for (const [item, score] of this.#ranker("schema").rank(words, inScope, similarity)) scores.set(item, score);
    }
    for (const [item, bonus] of this.#exactMatches(text)) {
      if (inScope(item)) scores.set(item, (scores.get(item) ?? 0) + bonus + (hasMethod(item) ? 0 : -EXACT / 2));
    }
    const weighted = [...scores].map(([item, score]) => ({
      item,
      score: hasMethod(item) || score > EXACT / 4 ? score : score * 0.3,
    }));
    weighted.sort((a, b) => b.score - a.score);
    return { items: weighted.slice(0, count).map(({ item }) => item), total: weighted.length };
  }

  #ranker(type: Item["type"]): Ranker {
    const ranker = this.#rankers.get(type) ?? new Ranker(type === "rest" ? this.operations : this.schemas);
    this.#rankers.set(type, ranker);
    return ranker;
  }

  #rankOperations(text: string, accepts: (item: Item) => boolean, similarity?: Similarity): Scores {
    const ranker = this.#ranker("rest");
    const scores = ranker.rank(text, accepts, similarity);
    const steps = stepsOf(text, (word) => this.#isVerb(termOf(word)));
    mergeSteps(
      scores,
      steps.map((step) => ranker.rank(step, accepts)),
    );
    const hasNames = namesSomething(text);
    if (hasNames || text.split(/\s+/).length >= TASK_WORDS) addProducers(scores, accepts, hasNames);
    return scores;
  }

  /** Summaries start with the verbs of their API. */
  #isVerb(term: string): boolean {
    this.#verbs ??= new Set(
      this.operations.map(({ summary, name }) => termOf(splitWords((summary || name).slice(0, 30))[0] ?? "")),
    );
    return actionOfVerb(term) !== undefined || this.#verbs.has(term);
  }

  /** Items that the query names outright: by id, name, hook name, path or URL. */
  #exactMatches(text: string): Map<Item, number> {
    const matches = new Map<Item, number>();
    const words = text.split(/\s+/).map((word) => word.replace(/^[`'"]|[`'",]$|\(\)$/g, ""));
    const address = words.find((word) => /^(\/|https?:\/\/)/i.test(word) || (words.length === 1 && word.includes("/")));
    if (address) {
      for (const { operation, fit } of this.routes.match(address)) {
        if (fit > 0 || address === "/") matches.set(operation, EXACT + fit * 4);
      }
      for (const operation of this.routes.withKey(pathKey(address)))
        matches.set(operation, EXACT + (matches.has(operation) ? 40 : 30));
    }
    const [word = ""] = words;
    if (words.length > 1) return matches;
    const isPlainWord = /^\p{Ll}+$/u.test(word);
    for (const item of address?.startsWith("/") ? [] : [...this.names.forHook(word), ...this.names.alike(word)]) {
      if (!isPlainWord || item.name === word) matches.set(item, EXACT + (item.name === word ? 10 : 0));
    }
    for (const item of this.names.withId(word)) matches.set(item, EXACT * 2);
    return matches;
  }
}

/** `POST orders` names a method, and so does `post /orders`; in `post a comment` it is a verb. */
function splitMethod(query: string): { method?: string; text: string } {
  const [, first = "", rest = ""] = /^([a-z]+)(?:\s+(.*))?$/is.exec(query) ?? [];
  const method = first.toUpperCase();
  const beforePath = /^(\/|https?:|\S+\/\S+$)/.test(rest);
  const isAlone = rest === "" && /^(get|put|patch|delete)$/.test(first);
  const isMethod =
    (METHODS.has(method) && (first === method || beforePath || isAlone)) ||
    (first === method && beforePath && first !== "");
  return isMethod ? { method, text: rest } : { text: query };
}
