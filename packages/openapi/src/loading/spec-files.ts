import { fileURLToPath } from "node:url";
import { messageOf } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { MAX_FILES_PER_SPEC, Unreadable } from "./limits.ts";
import { readLocalFile, Stamps } from "./local-file.ts";
import { parseDocument } from "./parse.ts";
import { Reach, type ReachSettings, showLocation } from "./reach.ts";
import { percentDecoded, References } from "./references.ts";
import type { RemoteFile } from "./remote-file.ts";
import { scanDocument } from "./scan.ts";

const PARALLEL_READS = 8;

export interface LoadSettings extends ReachSettings {
  cacheFolder: string;
  log(text: string): void;
  /** A document waits for this before it is parsed, which is the costly step. */
  beforeParse?(url: string, length: number): Promise<void>;
}

export interface LoadedSpec {
  root: JsonObject;
  refs: References;
  url: URL;
  warnings: string[];
  /** Referenced files that exist and cannot be parsed. */
  brokenFiles: Map<string, string>;
}

/** The file parses, but is something else. */
export class NotASpec extends Unreadable {}

/** The files and URLs that make up one spec: reads them, and knows when they have changed. */
export class SpecFiles {
  readonly url: URL;
  readonly #headers: Record<string, string>;
  readonly #reach: Reach;
  readonly #remotes = new Map<string, RemoteFile>();
  #stamps: Stamps | undefined;

  constructor(
    location: URL,
    headers: Record<string, string>,
    private readonly settings: LoadSettings,
  ) {
    this.url = new URL(location);
    for (const part of ["username", "password", "hash"] as const) this.url[part] = "";
    const login = Buffer.from(percentDecoded(`${location.username}:${location.password}`)).toString("base64");
    this.#headers = { ...(location.username && { authorization: `Basic ${login}` }), ...headers };
    this.#reach = new Reach(this.url, settings);
  }

  get staleness(): string | undefined {
    return [...this.#remotes.values()].find((remote) => remote.staleness)?.staleness;
  }

  async changed(eager: boolean, signal: AbortSignal): Promise<boolean> {
    const news = await Promise.all([...this.#remotes.values()].map((remote) => remote.revalidate(eager, signal)));
    return news.includes(true) || (this.#stamps?.changed() ?? true);
  }

  async load(signal: AbortSignal): Promise<LoadedSpec> {
    this.#stamps = new Stamps();
    const refs = new References();
    const { value: root, url, warnings } = await this.#read(this.url, signal, asSpec);
    if (url !== this.url.href) this.#reach.addOrigin(new URL(url));
    for (const key of ["", url, this.url.href]) refs.documents.set(key, root);
    const spec = { root, refs, url: new URL(url), warnings, brokenFiles: new Map<string, string>() };

    const wanted = scanDocument(root, url, true, refs);
    const queue = [...wanted];
    for (let done = 0; done < queue.length; ) {
      const batch = queue.slice(done, done + PARALLEL_READS);
      done += batch.length;
      const found = await Promise.all(batch.map((href) => this.#follow(href, spec, done, signal)));
      for (const href of found.flat()) {
        if (!wanted.has(href)) queue.push(href);
        wanted.add(href);
      }
    }
    for (const key of this.#remotes.keys()) if (key !== this.url.href && !wanted.has(key)) this.#remotes.delete(key);
    return spec;
  }

  /** A fault in a referenced file costs only the parts that refer to it. */
  async #follow(href: string, spec: LoadedSpec, count: number, signal: AbortSignal): Promise<string[]> {
    const { refs } = spec;
    if (refs.documents.has(href)) return [];
    try {
      const url = new URL(href);
      if (count > MAX_FILES_PER_SPEC) throw new Unreadable(`the spec is over the limit of ${MAX_FILES_PER_SPEC} files`);
      if (!this.#reach.allows(url)) {
        const place = url.protocol === "file:" ? "the project's folder" : "the spec's origin";
        throw new Unreadable(`it is outside ${place}, so it is not followed; list it in allowRefs to allow it`);
      }
      const { value, url: base, warnings } = await this.#read(url, signal, asPart);
      const wanted = scanDocument(value, base, false, refs);
      refs.documents.set(href, value).set(base, value);
      spec.warnings.push(...warnings.map((warning) => `${showLocation(url, this.settings.root)} ${warning}`));
      return [...wanted];
    } catch (error) {
      const line = error instanceof Unreadable ? error.line : undefined;
      refs.failures.set(href, `${line ? `line ${line}: ` : ""}${messageOf(error)}`);
      if (line) spec.brokenFiles.set(href, describeFault(new URL(href), error, this.settings.root));
      return [];
    }
  }

  async #read<Value>(url: URL, signal: AbortSignal, check: (document: unknown) => Value) {
    const parse = async ({ text, url: base }: { text: string; url: string }) => {
      await this.settings.beforeParse?.(url.href, text.length);
      const isProse = /\.(md|markdown)$/i.test(url.pathname);
      const { value, warnings } = isProse ? { value: text, warnings: [] } : await parseDocument(text);
      return { value: check(value), url: base, warnings };
    };
    if (url.protocol === "file:") {
      const path = fileURLToPath(url);
      this.#stamps?.record(path);
      return parse({ text: readLocalFile(path), url: url.href });
    }
    const remote = await this.#remote(url, signal);
    const copy = remote.read();
    try {
      const parsed = await parse(copy);
      remote.keep();
      return parsed;
    } catch (error) {
      if (!remote.fallBack(messageOf(error))) throw error;
      return parse(remote.read());
    }
  }

  async #remote(url: URL, signal: AbortSignal): Promise<RemoteFile> {
    const known = this.#remotes.get(url.href);
    if (known) return known;
    const access = {
      headersFor: ({ origin }: URL) => (origin === this.url.origin ? this.#headers : {}),
      mayRedirectTo: (next: URL) => url === this.url || this.#reach.allows(next),
    };
    const { RemoteFile } = await import("./remote-file.ts");
    const remote = new RemoteFile(url.href, access, this.settings.cacheFolder);
    this.#remotes.set(url.href, remote);
    await remote.revalidate(true, signal);
    return remote;
  }
}

/** A file that an edit has emptied is as broken as one that does not parse. */
function asPart(document: unknown): unknown {
  if (document === undefined) throw new Unreadable("it is empty", 1);
  return document;
}

function asSpec(document: unknown): JsonObject {
  if (document === undefined) throw new NotASpec("it is empty");
  if (isObject(document) && /^v?\d/.test(String(document.openapi ?? document.swagger).trim())) {
    if (["paths", "webhooks", "components", "definitions", "info"].some((key) => key in document)) return document;
    throw new NotASpec("it has no `info`, `paths` or `components`");
  }
  throw new NotASpec("it is not an OpenAPI or Swagger document: it has no top-level `openapi` or `swagger` version");
}

/** The file, the line where one is known, and the cause. */
export function describeFault(url: URL, error: unknown, root?: string): string {
  const line = error instanceof Unreadable && error.line ? ` line ${error.line}` : "";
  return `${showLocation(url, root)}${line}: ${messageOf(error)}`;
}
