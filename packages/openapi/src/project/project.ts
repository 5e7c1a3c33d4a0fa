import type { DocumentationReply, OperationsReply, SearchReply, SourcesReply } from "@docent/common/api-routes";
import { DocentError } from "@docent/common/errors";
import type { Item } from "../model/types.ts";
import { documentEndpoint, identityOf } from "../render/endpoint.ts";
import { hitOf } from "../render/hit.ts";
import { findPart } from "../render/parts.ts";
import { someOf } from "../render/prose.ts";
import { documentSchema, documentType } from "../render/schema.ts";
import { ApiIndex, type SearchRequest } from "../search/api-index.ts";
import type { ItemVectors } from "../search/item-vectors.ts";
import { type Address, findAddress } from "./lookup.ts";
import { type SourceSettings, Sources } from "./sources.ts";

const MAX_NOTES = 5;

/** A project's APIs as they are on disk at the time of each call. */
export class Project {
  readonly #sources: Sources;
  #index = new ApiIndex([]);
  #latest: Promise<unknown> = Promise.resolve();
  #waiting: { eager: boolean; done: Promise<void> } | undefined;
  #isLoaded = false;

  /** `signal` ends all of the project's work. */
  constructor(
    settings: SourceSettings,
    private readonly signal: AbortSignal,
    private readonly vectors?: ItemVectors,
  ) {
    this.#sources = new Sources(settings);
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
      await this.#sources.refresh(isEager, this.signal);
      const specs = this.#sources.listed.flatMap(({ spec }) => spec ?? []);
      const current = this.#index.specs;
      if (specs.length !== current.length || specs.some((spec, index) => spec !== current[index])) {
        this.#index = new ApiIndex(specs);
        this.vectors?.follow(this.#index.items);
      }
      this.#isLoaded = true;
    });
    this.#waiting = { eager, done };
    this.#latest = done.catch(() => {});
    return done;
  }

  stats() {
    const { operations, schemas, specs } = this.#index;
    return {
      total: operations.length + schemas.length,
      countsByType: { rest: operations.length, schema: schemas.length },
      uniqueSources: specs.map(({ source }) => source),
      loading: !this.#isLoaded,
      vectors: this.vectors?.isReady ?? false,
    };
  }

  async sources(): Promise<SourcesReply> {
    await this.refresh(true);
    const { listed, note, ignoredNote } = this.#sources;
    const notes = [note, ignoredNote].filter((each) => each !== undefined);
    return { sources: listed.map((source) => source.describe()), ...(notes.length > 0 && { notes }) };
  }

  /** What the specs promise. A check against a spec that is broken would blame the code, so that is an error. */
  async operations(): Promise<OperationsReply> {
    await this.refresh(true);
    const { written } = this.#sources;
    const faults = written.flatMap(({ fault }) => fault ?? []);
    if (faults.length > 0) throw unreadable(faults);
    const all = written.flatMap(({ spec }) => spec?.operations ?? []).filter(({ isWebhook }) => !isWebhook);
    return { operations: written.length > 0 ? all.map(identityOf) : undefined, ...this.#notes(undefined) };
  }

  async search(request: SearchRequest, page: number, size: number, signal?: AbortSignal): Promise<SearchReply> {
    await this.#ready(request.source);
    const apiIndex = this.#index;
    const similarity = await this.vectors?.similarityTo(request.query, signal);
    const { items, total, note } = apiIndex.search(request, (page + 1) * size, similarity);
    const data = items.slice(page * size, (page + 1) * size).map(hitOf);
    return { data, total, ...this.#notes(request.source, note) };
  }

  async document(id: string, type?: Item["type"], source?: string): Promise<DocumentationReply> {
    const { item, trail, skip, isFull } = await this.#find(id, type, source);
    const notes = this.#notes(item.spec.source);
    const kind = item.type === "rest" ? "endpoint" : "schema";
    if (trail) {
      const subject = { id: `${item.id}.${trail}`, name: `${item.name}.${trail}`, skip, isFull };
      return { ...documentType({ ...subject, ...findPart(item, trail) }), kind, ...notes };
    }
    const page = item.type === "rest" ? documentEndpoint(item, isFull) : documentSchema(item, skip, isFull);
    return { ...page, kind, ...notes };
  }

  async #find(id: string, type: Item["type"] | undefined, source: string | undefined): Promise<Address> {
    await this.#ready(source);
    try {
      return findAddress(this.#index, id, type, source);
    } catch (error) {
      // It may be in a spec that only an eager check finds.
      const searched = this.#index;
      await this.refresh(true);
      if (searched !== this.#index) return findAddress(this.#index, id, type, source);
      const { notes } = this.#notes(source);
      if (!notes || !(error instanceof DocentError)) throw error;
      throw new DocentError(error.code, [error.message, ...notes].join(" "));
    }
  }

  async #ready(source: string | undefined): Promise<void> {
    const wanted = () => this.#sources.withId(source);
    await this.refresh();
    if (wanted().some(({ spec }) => spec)) return;
    if (wanted().length === 0) await this.refresh(true);
    const errors = wanted().flatMap(({ error }) => error ?? []);
    if (errors.length > 0 && errors.length === wanted().length) throw unreadable(errors);
    if (source === undefined || wanted().length > 0) return;
    const ids = this.#sources.listed.map(({ plan }) => plan.id);
    const known = someOf(ids, 50) || "none";
    throw new DocentError("INVALID_INPUT", `There is no source ${JSON.stringify(source)}. The sources are: ${known}.`);
  }

  #notes(source: string | undefined, first?: string): { notes?: string[] } {
    const notes = this.#sources.withId(source).flatMap(({ note }) => note ?? []);
    if (source === undefined && this.#sources.note) notes.unshift(this.#sources.note);
    const { written, ignoredNote } = this.#sources;
    if (written.length === 0 && ignoredNote) notes.push(ignoredNote);
    if (notes.length > MAX_NOTES)
      notes.splice(MAX_NOTES, notes.length, "More sources have faults; get_project lists them.");
    if (first) notes.unshift(first);
    return notes.length > 0 ? { notes } : {};
  }
}

function unreadable(faults: string[]): DocentError {
  return new DocentError("SPEC_INVALID", `Cannot read ${someOf(faults, MAX_NOTES, "; ")}. Fix that and ask again.`);
}
