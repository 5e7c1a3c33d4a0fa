import type { DocumentationReply, SearchHit, SearchReply, SourcesReply } from "@docent/common/api-routes";
import { DocentError } from "@docent/common/errors";
import type { Item } from "../model/types.ts";
import { documentEndpoint } from "../render/endpoint.ts";
import { hitOf } from "../render/hit.ts";
import { findPart } from "../render/parts.ts";
import { someOf } from "../render/prose.ts";
import { documentSchema, documentType } from "../render/schema.ts";
import { Catalog, type Question } from "../search/catalog.ts";
import type { Meanings } from "../search/meanings.ts";
import { type Address, findAddress } from "./lookup.ts";
import { type SourceSettings, Sources } from "./sources.ts";

const MAX_NOTES = 5;

/** A project's APIs as they are on disk at the time of each call. */
export class Project {
  readonly #sources: Sources;
  readonly #signal: AbortSignal;
  readonly #meanings: Meanings | undefined;
  #catalog = new Catalog([]);
  #latest: Promise<unknown> = Promise.resolve();
  #waiting: { eager: boolean; done: Promise<void> } | undefined;
  #isLoaded = false;

  /** `signal` ends all of the project's work. */
  constructor(settings: SourceSettings, signal: AbortSignal, meanings?: Meanings) {
    this.#sources = new Sources(settings);
    this.#signal = signal;
    this.#meanings = meanings;
  }

  /** Runs one check at a time. Callers that arrive during one share the next, which sees their edits. */
  refresh(eager = false): Promise<void> {
    if (this.#waiting) {
      this.#waiting.eager ||= eager;
      return this.#waiting.done;
    }
    const done = this.#latest.then(async () => {
      const isEager = this.#waiting?.eager ?? false;
      this.#waiting = undefined;
      await this.#sources.refresh(isEager, this.#signal);
      const specs = this.#sources.listed.flatMap(({ spec }) => spec ?? []);
      const current = this.#catalog.specs;
      if (specs.length !== current.length || specs.some((spec, index) => spec !== current[index])) {
        this.#catalog = new Catalog(specs);
        this.#meanings?.follow(this.#catalog.items);
      }
      this.#isLoaded = true;
    });
    this.#waiting = { eager, done };
    this.#latest = done.catch(() => {});
    return done;
  }

  stats() {
    const { operations, schemas, specs } = this.#catalog;
    return {
      total: operations.length + schemas.length,
      countsByType: { rest: operations.length, schema: schemas.length },
      uniqueSources: specs.map(({ source }) => source),
      loading: !this.#isLoaded,
      vectors: this.#meanings?.isReady ?? false,
    };
  }

  async sources(): Promise<SourcesReply> {
    await this.refresh(true);
    const { listed, note } = this.#sources;
    return { sources: listed.map((source) => source.describe()), ...(note && { notes: [note] }) };
  }

  async search(question: Question, page: number, size: number, signal?: AbortSignal): Promise<SearchReply> {
    await this.#ready(question.source);
    const catalog = this.#catalog;
    const similarity = await this.#meanings?.similarityTo(question.query, signal);
    const { items, total } = catalog.search(question, (page + 1) * size, similarity);
    return { data: items.slice(page * size, (page + 1) * size).map(hitOf), total, ...this.#notes(question.source) };
  }

  async hit(id: string, source?: string): Promise<SearchHit> {
    return hitOf((await this.#find(id, undefined, source)).item);
  }

  async document(id: string, type: Item["type"], source?: string): Promise<DocumentationReply> {
    const { item, trail, skip, isFull } = await this.#find(id, type, source);
    const notes = this.#notes(item.spec.source);
    if (trail) {
      const subject = { id: `${item.id}.${trail}`, name: `${item.name}.${trail}`, skip, isFull };
      return { ...documentType({ ...subject, ...findPart(item, trail) }), ...notes };
    }
    return {
      ...(item.type === "rest" ? documentEndpoint(item, isFull) : documentSchema(item, skip, isFull)),
      ...notes,
    };
  }

  async #find(id: string, type: Item["type"] | undefined, source: string | undefined): Promise<Address> {
    await this.#ready(source);
    try {
      return findAddress(this.#catalog, id, type, source);
    } catch (error) {
      // It may be in a spec that only an eager check finds.
      const searched = this.#catalog;
      await this.refresh(true);
      if (searched !== this.#catalog) return findAddress(this.#catalog, id, type, source);
      const { notes } = this.#notes(source);
      throw notes && error instanceof DocentError
        ? new DocentError(error.code, [error.message, ...notes].join(" "))
        : error;
    }
  }

  async #ready(source: string | undefined): Promise<void> {
    const wanted = () => this.#sources.listed.filter(({ plan }) => source === undefined || plan.id === source);
    await this.refresh();
    if (wanted().some(({ spec }) => spec)) return;
    if (wanted().length === 0) await this.refresh(true);
    const errors = wanted().flatMap(({ error }) => error ?? []);
    if (errors.length > 0 && errors.length === wanted().length) {
      throw new DocentError("SPEC_INVALID", `Cannot read ${someOf(errors, MAX_NOTES, "; ")}. Fix that and ask again.`);
    }
    if (source === undefined || wanted().length > 0) return;
    const known =
      someOf(
        this.#sources.listed.map(({ plan }) => plan.id),
        50,
      ) || "none";
    throw new DocentError("INVALID_INPUT", `There is no source ${JSON.stringify(source)}. The sources are: ${known}.`);
  }

  #notes(source: string | undefined): { notes?: string[] } {
    const { listed, note } = this.#sources;
    const own = listed.flatMap((each) => ((source ?? each.plan.id) === each.plan.id && each.note) || []);
    const notes = [...(source === undefined && note ? [note] : []), ...own];
    if (notes.length > MAX_NOTES)
      notes.splice(MAX_NOTES, notes.length, "More sources have faults; get_project lists them.");
    return notes.length > 0 ? { notes } : {};
  }
}
