import { splitWords } from "@docent/retrieval/words";
import { termOf } from "../model/terms.ts";
import { accepts, type Item, type NamedSchema, type Operation, type Spec } from "../model/types.ts";
import { absentRoute } from "./absent-route.ts";
import { actionOfVerb } from "./actions.ts";
import { exactMatches, splitMethod } from "./exact.ts";
import { findersOf } from "./finders.ts";
import { namesSomething } from "./grammar.ts";
import { Names, withoutHook } from "./names.ts";
import { Ranker, type Scope, type Scores, type Similarity } from "./ranker.ts";
import { Routes } from "./routes.ts";
import { coverTask, stepsOf } from "./tasks.ts";
import { WEIGHTS } from "./weights.ts";

export interface SearchRequest {
  query: string;
  type?: Item["type"] | undefined;
  source?: string | undefined;
}

export interface Found {
  items: Item[];
  total: number;
  note?: string;
}

const MAX_QUERY_LENGTH = 1000;
const ALL_ENDPOINTS = /^((list|show) )?all (the )?(http|rest|api) (endpoints|routes)$/i;
/** A query of this many words describes a task, which may need more than the endpoint that it names. */
const TASK_WORDS = 6;

/** Everything that a project's specs hold. Each index is built when a question first needs it. */
export class ApiIndex {
  readonly operations: Operation[];
  readonly schemas: NamedSchema[];
  readonly items: Item[];
  readonly #rankers = new Map<Item["type"], Ranker>();
  #names: Names | undefined;
  #routes: Routes | undefined;
  #verbs: Set<string> | undefined;

  constructor(readonly specs: Spec[]) {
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
  search(request: SearchRequest, count: number, similarity?: Similarity): Found {
    const { query, type, source } = request;
    const inScope = (item: Item) => (source ?? item.spec.source) === item.spec.source;
    const absent = type !== "schema" && query.includes("/") && absentRoute(query, this.routes, inScope);
    if (!absent) return this.#rank(request, count, similarity);
    const related = this.#rank(request, this.items.length).items.filter(absent.isRelated);
    const caveat = related.length > 0 ? " Those listed only have a similar path." : "";
    return { items: related.slice(0, count), total: related.length, note: absent.note + caveat };
  }

  /** The nearest items, also to a request that no endpoint serves. */
  #rank({ query, type, source }: SearchRequest, count: number, similarity?: Similarity): Found {
    const whole = query.slice(0, MAX_QUERY_LENGTH).trim();
    const { method, text } = splitMethod(whole);
    const weightOf = (item: Item) => {
      if ((type ?? item.type) !== item.type || (source ?? item.spec.source) !== item.spec.source) return 0;
      return method === undefined || (item.type === "rest" && accepts(item, method)) ? 1 : WEIGHTS.purpose.otherMethod;
    };
    if (ALL_ENDPOINTS.test(text) && type !== "schema")
      return this.#rank({ query: method ?? "", type: "rest", source }, count);
    if (text === "" || text === "*") {
      const items = this.items.filter((item) => weightOf(item) === 1);
      if (items.length > 0 || method === undefined) return { items: items.slice(0, count), total: items.length };
    }

    const words = (text || whole).replace(/\buse\w+/g, withoutHook).replace(/\w+:\/\/[^/\s]*|\{[^{}]*\}/g, " ");
    const scope = { weightOf: (method ?? source) === undefined ? undefined : weightOf, count, similarity };
    const none = { scores: new Map<Item, number>(), total: 0 };
    const { scores, total } = type === "schema" ? none : this.#rankOperations(words, scope);
    const schemas = type === "rest" ? none : this.#ranker("schema").rank(words, scope);
    for (const [item, score] of schemas.scores) scores.set(item, score);
    for (const [item, bonus] of exactMatches(text, this)) {
      if (weightOf(item) > 0) scores.set(item, (scores.get(item) ?? 0) + bonus * weightOf(item));
    }
    const ranked = [...scores].sort((a, b) => b[1] - a[1]).slice(0, count);
    return { items: ranked.map(([item]) => item), total: Math.max(scores.size, total + schemas.total) };
  }

  #ranker(type: Item["type"]): Ranker {
    const ranker = this.#rankers.get(type) ?? new Ranker(type === "rest" ? this.operations : this.schemas);
    this.#rankers.set(type, ranker);
    return ranker;
  }

  #rankOperations(text: string, scope: Scope): { scores: Scores; total: number } {
    const ranker = this.#ranker("rest");
    const { scores, total } = ranker.rank(text, scope);
    const hasNames = namesSomething(text);
    if (!hasNames && text.split(/\s+/).length < TASK_WORDS) return { scores, total };
    const steps = stepsOf(text, (word) => this.#isVerb(termOf(word)));
    const stepScores = steps.map((step) => ranker.rank(step, { ...scope, count: 0 }).scores);
    const finders = hasNames ? this.specs.flatMap(findersOf) : [];
    const allowed = finders.filter(({ operation }) => scope.weightOf?.(operation) !== 0);
    return { scores: coverTask(scores, stepScores, allowed), total };
  }

  /** Summaries start with the verbs of their API. */
  #isVerb(term: string): boolean {
    const firstWord = ({ summary, name }: Operation) => termOf(splitWords((summary || name).slice(0, 30))[0] ?? "");
    this.#verbs ??= new Set(this.operations.map(firstWord));
    return actionOfVerb(term) !== undefined || this.#verbs.has(term);
  }
}
