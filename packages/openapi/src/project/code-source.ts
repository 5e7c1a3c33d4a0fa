import { pathToFileURL } from "node:url";
import { type ApiSource, CODE_SOURCE } from "@docent/common/api-routes";
import { messageOf } from "@docent/common/errors";
import { isFile } from "@docent/common/files";
import { type LoadedSpec, type LoadSettings, SpecFiles } from "../loading/spec-files.ts";
import { namedIn, schemasOf } from "../model/schemas.ts";
import { buildSpec } from "../model/spec.ts";
import type { NamedSchema, Spec } from "../model/types.ts";
import { uncoveredRoutes } from "./uncovered.ts";

/** The routes that were read from a project's code, without those that its specs describe. */
export class CodeSource {
  readonly plan = { id: CODE_SOURCE };
  /** Undefined where no route is left. */
  spec: Spec | undefined;
  error: string | undefined;
  readonly #files: SpecFiles;
  #loaded: LoadedSpec | undefined;
  /** The documents that `spec` was made from. */
  #madeFrom: unknown[] = [];

  constructor(
    private readonly file: string,
    private readonly settings: LoadSettings,
  ) {
    this.#files = new SpecFiles(pathToFileURL(file), {}, settings);
  }

  get note(): string | undefined {
    return this.error && `The routes in the code cannot be shown: ${this.error}.`;
  }

  async refresh(specs: Spec[], signal: AbortSignal): Promise<void> {
    await this.#load(signal);
    // A spec keeps the id that it had before there was any code.
    this.plan.id = specs.some(({ source }) => source === CODE_SOURCE) ? "code-routes" : CODE_SOURCE;
    const inputs = [this.#loaded, ...specs];
    if (inputs.length === this.#madeFrom.length && inputs.every((each, at) => each === this.#madeFrom[at])) return;
    this.#madeFrom = inputs;
    this.spec = this.#loaded && this.#build(this.#loaded, specs);
  }

  describe(): ApiSource {
    const { spec, error } = this;
    const counts = spec && { endpoints: spec.operations.length, schemas: spec.schemas.length };
    return { id: this.plan.id, url: "", type: CODE_SOURCE, title: "Routes read from the code", ...counts, error };
  }

  async #load(signal: AbortSignal): Promise<void> {
    const exists = isFile(this.file);
    if (exists && this.#loaded && !(await this.#files.changed(false, signal))) return;
    this.#loaded = undefined;
    this.error = undefined;
    try {
      if (exists) this.#loaded = await this.#files.load(signal);
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  #build(loaded: LoadedSpec, specs: Spec[]): Spec | undefined {
    // No file or configured spec can have this key, so no id is shared with one.
    const spec = buildSpec(this.plan.id, "\0code", loaded, true);
    spec.operations = uncoveredRoutes(spec.operations, specs, this.settings.root);
    spec.schemas = schemasInUse(spec);
    return spec.operations.length > 0 ? spec : undefined;
  }
}

function schemasInUse(spec: Spec): NamedSchema[] {
  const used = namedIn(spec, spec.operations.flatMap(schemasOf));
  for (const outer of used) for (const inner of namedIn(spec, [outer.node], outer)) used.add(inner);
  return spec.schemas.filter((schema) => used.has(schema));
}
