import type { FileState } from "../store/store.ts";
import type { Heading, View } from "./view.ts";

/** A view in the making: the one before it, and the files that differ. */
export class Draft {
  readonly #base: View;
  readonly #heading: Heading;
  readonly #changes = new Map<string, FileState | undefined>();
  readonly #awaited = new Set<string>();
  #fileCount: number;

  constructor(base: View, heading: Heading) {
    this.#base = base;
    this.#heading = heading;
    this.#fileCount = base.fileCount;
  }

  /** The files that were expected and have not come. */
  get awaited(): ReadonlySet<string> {
    return this.#awaited;
  }

  /** Whether a file has the blob with this key already. */
  has(path: string, key: string): boolean {
    const state = this.#stateOf(path);
    return typeof state === "object" && state.key === key;
  }

  /** Leaves a file out until its state is set. */
  expect(path: string): void {
    this.set(path, undefined);
    this.#awaited.add(path);
  }

  /** Undefined for a file that is gone. */
  set(path: string, state: FileState | undefined): void {
    if (this.#stateOf(path) !== undefined) this.#fileCount--;
    if (state !== undefined) this.#fileCount++;
    this.#changes.set(path, state);
    this.#awaited.delete(path);
  }

  progress(): { done: number; total: number } {
    return { done: this.#fileCount, total: this.#fileCount + this.#awaited.size };
  }

  /** Of what is ready now. */
  view(): View {
    return this.#base.with(this.#changes, { ...this.#heading, isPartial: this.#awaited.size > 0 });
  }

  #stateOf(path: string): FileState | undefined {
    return this.#changes.has(path) ? this.#changes.get(path) : this.#base.stateOf(path);
  }
}
