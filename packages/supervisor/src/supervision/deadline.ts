/** The time that a call has left. It is also over when the caller's signal aborts. */
export class Deadline {
  expired = false;
  /** Why it is over, once it is. */
  #over: { reason: unknown } | undefined;
  readonly #followers = new Set<AbortController>();
  #signal: AbortSignal | undefined;
  #timer: NodeJS.Timeout | undefined;
  #pauses = 0;
  #ended = false;
  readonly #follow = () => this.#abort(this.parent.reason);

  constructor(
    readonly ms: number,
    private readonly parent: AbortSignal,
  ) {
    if (parent.aborted) this.#follow();
    parent.addEventListener("abort", this.#follow);
    this.extend();
  }

  get isOver(): boolean {
    return this.#over !== undefined;
  }

  /** Aborts when it is over. It is made on demand, since a signal is among the dearest parts of a quick call. */
  get signal(): AbortSignal {
    this.#signal ??= this.#newFollower().signal;
    return this.#signal;
  }

  /** Runs `work` with a signal that aborts when this is over, or when `other` does. `AbortSignal.any` would leak. */
  async during<T>(other: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.#over) throw this.#over.reason;
    other.throwIfAborted();
    const follower = this.#newFollower();
    const abort = () => follower.abort(other.reason);
    other.addEventListener("abort", abort);
    try {
      return await work(follower.signal);
    } finally {
      other.removeEventListener("abort", abort);
      this.#followers.delete(follower);
    }
  }

  /** Gives the call its whole time again. */
  extend(): void {
    clearTimeout(this.#timer);
    if (this.#pauses > 0 || this.#ended) return;
    this.#timer = setTimeout(() => {
      this.expired = true;
      this.#abort(new Error(`no answer within ${this.ms / 1000} s`));
    }, this.ms).unref();
  }

  /** Wraps a listener for progress, so that each update extends the deadline, until `limitMs` from now. */
  extendedBy<Update>(listener: (update: Update) => void, limitMs = Number.POSITIVE_INFINITY): (update: Update) => void {
    const until = performance.now() + limitMs;
    return (update) => {
      if (performance.now() < until) this.extend();
      listener(update);
    };
  }

  /** Stops the clock until the returned function is called. */
  pause(): () => void {
    this.#pauses++;
    this.extend();
    return () => {
      this.#pauses--;
      this.extend();
    };
  }

  end(): void {
    this.#ended = true;
    clearTimeout(this.#timer);
    this.parent.removeEventListener("abort", this.#follow);
  }

  #newFollower(): AbortController {
    const follower = new AbortController();
    if (this.#over) follower.abort(this.#over.reason);
    this.#followers.add(follower);
    return follower;
  }

  #abort(reason: unknown): void {
    this.#over ??= { reason };
    for (const follower of this.#followers) follower.abort(reason);
  }
}

/** Runs `work` under a deadline that ends with it. */
export async function withDeadline<T>(ms: number, signal: AbortSignal, work: (deadline: Deadline) => Promise<T>) {
  const deadline = new Deadline(ms, signal);
  try {
    return await work(deadline);
  } finally {
    deadline.end();
  }
}

/** Settles as `promise` does, or rejects as soon as `signal` aborts. */
export function orAbort<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
