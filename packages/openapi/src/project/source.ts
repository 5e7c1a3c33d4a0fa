import type { ApiSource } from "@docent/common/api-routes";
import { showLocation } from "../loading/reach.ts";
import { describeFault, type LoadSettings, NotASpec, SpecFiles } from "../loading/spec-files.ts";
import { buildSpec } from "../model/spec.ts";
import type { Spec } from "../model/types.ts";

const MAX_WARNINGS = 30;

export interface SourcePlan {
  id: string;
  /** What the ids of its endpoints and schemas are made from. */
  key: string;
  location: URL;
  headers: Record<string, string>;
  /** A `named` source is always listed. The others only look like specs, and are dropped if they prove not to be. */
  standing: "named" | "likely" | "possible";
}

/** One spec through its edits. When an edit breaks it, the last good version stays in service. */
export class Source {
  spec: Spec | undefined;
  readonly #files: SpecFiles;
  #fault: string | undefined;
  #isOtherFile = false;
  #brokenFiles = new Map<string, string>();

  constructor(
    readonly plan: SourcePlan,
    private readonly settings: LoadSettings,
  ) {
    this.#files = new SpecFiles(plan.location, plan.headers, settings);
  }

  get isListed(): boolean {
    const { standing } = this.plan;
    return this.spec !== undefined || standing === "named" || (standing === "likely" && !this.#isOtherFile);
  }

  get error(): string | undefined {
    return this.spec ? undefined : this.#fault;
  }

  /** Why it is not as its files now say, also where a last good index answers. */
  get fault(): string | undefined {
    return this.#fault;
  }

  /** What the agent should know when it gets an answer from this source. */
  get note(): string | undefined {
    const { id } = this.plan;
    if (this.error) return `Source ${id} cannot be read: ${this.error}.`;
    if (this.#fault) return `Source ${id} is broken, so this comes from its last good index: ${this.#fault}.`;
    const { staleness } = this.#files;
    return staleness && `Source ${id}: ${staleness}.`;
  }

  async refresh(eager: boolean, signal: AbortSignal): Promise<void> {
    if (!(await this.#files.changed(eager, signal))) return;
    try {
      const loaded = await this.#files.load(signal);
      const newlyBroken = [...loaded.brokenFiles].find(([url]) => !this.#brokenFiles.has(url));
      this.#fault = this.spec && newlyBroken?.[1];
      if (this.#fault) return;
      this.spec = buildSpec(this.plan.id, this.plan.key, loaded);
      this.#brokenFiles = loaded.brokenFiles;
    } catch (error) {
      const fault = describeFault(this.#files.url, error, this.settings.root);
      this.#isOtherFile = error instanceof NotASpec;
      if (fault !== this.#fault && this.isListed) this.settings.log(`Cannot read ${fault}`);
      this.#fault = fault;
    }
  }

  describe(): ApiSource {
    const { spec, error, note } = this;
    const where = { id: this.plan.id, url: showLocation(this.#files.url), type: "openapi" };
    if (!spec) return { ...where, error };
    const all = [...(note ? [note] : []), ...spec.warnings];
    const rest = all.length - MAX_WARNINGS;
    const warnings = all.slice(0, MAX_WARNINGS).map((warning) => warning.slice(0, 400));
    if (rest > 0) warnings.push(`… and ${rest} more`);
    const title = spec.title.slice(0, 200) || undefined;
    const counts = { endpoints: spec.operations.length, schemas: spec.schemas.length };
    return { ...where, title, ...counts, warnings: warnings.length > 0 ? warnings : undefined };
  }
}
