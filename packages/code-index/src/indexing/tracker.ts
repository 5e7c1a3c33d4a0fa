import { messageOf } from "@docent/common/errors";
import type { Analyser } from "./analyse.ts";
import { type FileState, View } from "./view.ts";

export interface TrackerContext {
  analyse: Analyser;
  /** Progress, or a change of state. */
  onChange(): void;
  /** A new view is complete. */
  onIndexed(): void;
  /** Aborts when the repository is closed. Indexing outlives the call that began it. */
  signal: AbortSignal;
}

/** A view in the making. */
export interface Draft extends Pick<View, "reader" | "branch" | "commit"> {
  states: Map<string, FileState>;
  total: number;
}

/** Keeps the index of one branch or working tree up to date, one update at a time. */
export abstract class Tracker {
  /** The last complete one. */
  view: View | undefined;
  error: string | undefined;
  /** Since when `view` has been known to be behind. */
  staleSince: number | undefined;
  protected draft: Draft | undefined;
  protected readonly context: TrackerContext;
  #running: Promise<View> | undefined;
  #next: Promise<View> | undefined;

  constructor(context: TrackerContext) {
    this.context = context;
  }

  get isUpdating(): boolean {
    return this.#running !== undefined;
  }

  /** Updating, and with more to do than to find that nothing has changed. */
  get isIndexing(): boolean {
    return this.isUpdating && (!this.view || this.staleSince !== undefined);
  }

  progress(): { done: number; total: number } {
    if (this.draft) return { done: this.draft.states.size, total: this.draft.total };
    const size = this.view?.states.size ?? 0;
    return { done: size, total: size };
  }

  /** What can be answered from while an update is under way. */
  partial(): View | undefined {
    return this.draft ? new View(this.draft) : this.view;
  }

  /** A view that is no older than this call. An update under way may have looked too early, so another follows it. */
  update(): Promise<View> {
    if (!this.#running) {
      this.#running = this.#run();
      return this.#running;
    }
    const again = () => {
      this.#next = undefined;
      return this.#running ?? this.update();
    };
    this.#next ??= this.#running.then(again, again);
    return this.#next;
  }

  protected abstract refresh(): Promise<View>;

  protected begin(draft: Draft): void {
    this.draft = draft;
    this.staleSince ??= Date.now();
    this.context.onChange();
  }

  async #run(): Promise<View> {
    const [before, oldError] = [this.view, this.error];
    try {
      this.view = await this.refresh();
      this.error = undefined;
      this.staleSince = undefined;
      return this.view;
    } catch (error) {
      this.error = messageOf(error);
      throw error;
    } finally {
      const changed = this.draft !== undefined || this.view !== before || this.error !== oldError;
      this.#running = undefined;
      this.draft = undefined;
      if (this.view !== before) this.context.onIndexed();
      if (changed) this.context.onChange();
    }
  }
}
