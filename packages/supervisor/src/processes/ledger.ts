import { join } from "node:path";
import type { Paths } from "@docent/common/paths";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";
import { type ProcessId, stillRuns } from "./table.ts";
import { ProcessTree, type TreeRecord } from "./tree.ts";

const entry = z.object({
  root: z.object({ pid: z.number(), started: z.string() }),
  mark: z.string().optional(),
  /** An Intrig daemon needs no pipe to the supervisor, so the next one adopts it. */
  adoptable: z.boolean(),
});

/** The processes that Docent started, on disk, so that the next supervisor can clear up after a crash. */
export class Ledger {
  readonly #file;
  #entries: z.infer<typeof entry>[];

  constructor(paths: Paths) {
    this.#file = new StateFile(join(paths.state, "processes.json"), z.object({ processes: z.array(entry) }));
    this.#entries = this.#file.readCache()?.processes ?? [];
  }

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  add({ root: { pid, started }, mark }: TreeRecord, adoptable = false): void {
    this.#save([...this.#entries.filter((each) => each.mark !== mark), { root: { pid, started }, mark, adoptable }]);
  }

  find({ pid, started }: ProcessId): TreeRecord | undefined {
    return this.#entries.find(({ root }) => root.pid === pid && root.started === started);
  }

  /** Ends a tree, and forgets it once it has ended. */
  async end(tree: ProcessTree, graceMs: number): Promise<void> {
    await tree.end(graceMs);
    this.#save(this.#entries.filter(({ mark }) => mark !== tree.record.mark));
  }

  /** Ends what an earlier supervisor left; with `all`, the Intrig daemons that it started too. */
  async clear(graceMs: number, all: boolean): Promise<void> {
    const left = this.#entries.filter(({ adoptable, root }) => all || !adoptable || !stillRuns(root));
    await Promise.all(left.map((record) => this.end(new ProcessTree(record), graceMs)));
  }

  #save(entries: z.infer<typeof entry>[]): void {
    this.#entries = entries;
    this.#file.writeCache({ processes: entries });
  }
}
