import { setTimeout as sleep } from "node:timers/promises";

const SUCCESSES_TO_SPEED_UP = 20;

/** Paces the requests to one host, whichever scrape makes them. */
export class HostGate {
  #active = 0;
  #limit: number;
  #successes = 0;
  #notBefore = 0;
  #waiting: (() => void)[] = [];
  /** The least time between two requests, from robots.txt. */
  spacingMs = 0;

  constructor(private readonly most: number) {
    this.#limit = most;
  }

  async pass<Result>(signal: AbortSignal, request: () => Promise<Result>): Promise<Result> {
    for (;;) {
      signal.throwIfAborted();
      const wait = this.#notBefore - Date.now();
      if (wait > 0) await sleep(wait, undefined, { signal });
      else if (this.#active >= this.#limit) await this.#vacancy(signal);
      else break;
    }
    this.#active++;
    if (this.spacingMs > 0) this.#notBefore = Date.now() + this.spacingMs;
    try {
      return await request();
    } finally {
      this.#active--;
      for (const wake of this.#waiting.splice(0)) wake();
    }
  }

  /** The host asked for a pause, which holds for every request to it. */
  slowDown(pauseMs: number): void {
    this.#notBefore = Math.max(this.#notBefore, Date.now() + pauseMs);
    this.#limit = Math.ceil(this.#limit / 2);
    this.#successes = 0;
  }

  succeeded(): void {
    if (++this.#successes % SUCCESSES_TO_SPEED_UP === 0) this.#limit = Math.min(this.most, this.#limit + 1);
  }

  #vacancy(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        signal.removeEventListener("abort", wake);
        resolve();
      };
      signal.addEventListener("abort", wake);
      this.#waiting.push(wake);
    });
  }
}

export type HostGates = (url: URL) => HostGate;

export function hostGates(concurrency: number): HostGates {
  const gates = new Map<string, HostGate>();
  return ({ host }) => {
    const gate = gates.get(host) ?? new HostGate(concurrency);
    gates.set(host, gate);
    return gate;
  };
}
