import { estimateTokens } from "@docent/retrieval/tokens";
import type { Hit } from "../hit.ts";

const MAX_LINE = 400;
const MARKER_TOKENS = 12;
/** Lines kept after the focus for each one before it. */
const FORWARD = 3;

/** A hit's code, with what each line costs in JSON, where it costs most. */
export class Snippet {
  readonly #hit: Hit;
  readonly #costs: number[] = [];
  readonly #maxLine: number;

  constructor(hit: Hit, inFull: boolean) {
    this.#hit = hit;
    this.#maxLine = inFull ? MAX_LINE * 5 : MAX_LINE;
  }

  /** What the whole costs, or a number above `most`. */
  cost(most: number): number {
    let sum = 0;
    for (let at = 0; at < this.#hit.content.length && sum <= most; at++) sum += this.#costOf(at);
    return sum;
  }

  /** As many lines around the focus as fit. What is left out is named by its line numbers, to be asked for. */
  within(budget: number): string {
    const { content, start, format, focus = 0 } = this.#hit;
    const lines = (from: number, to: number) => content.slice(from, to).map((_, at) => this.#line(from + at));
    if (this.cost(budget) <= budget) return lines(0, content.length).join("\n");

    let [from, to] = [focus, focus + 1];
    let left = budget - this.#costOf(focus) - MARKER_TOKENS * (focus > 0 ? 2 : 1);
    if (left < 0) return shorten(this.#line(focus).trim(), Math.max(0, Math.floor(budget * 2)));
    for (let step = 1; left >= 0; step++) {
      const isBack = from > 0 && (to === content.length || step % (FORWARD + 1) === 0);
      if (!isBack && to === content.length) break;
      left -= this.#costOf(isBack ? from - 1 : to);
      if (left >= 0 && isBack) from--;
      else if (left >= 0) to++;
    }
    const gap = (first: number, last: number) => {
      if (first > last) return [];
      if (format) return [`… ${last - first + 1} more lines`];
      return [first === last ? `… line ${start + first}` : `… lines ${start + first}-${start + last}`];
    };
    return [...gap(0, from - 1), ...lines(from, to), ...gap(to, content.length - 1)].join("\n");
  }

  #line(at: number): string {
    return shorten(this.#hit.content[at] ?? "", this.#maxLine);
  }

  #costOf(at: number): number {
    this.#costs[at] ??= estimateTokens(JSON.stringify(`${this.#line(at)}\n`).slice(1, -1));
    return this.#costs[at];
  }
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Divides a budget by weight. What one does not need goes to the others. */
export function share(budget: number, claims: { need: number; weight: number }[]): number[] {
  const order = claims.map((claim, at) => ({ ...claim, at })).sort((a, b) => a.need / a.weight - b.need / b.weight);
  const shares = claims.map(() => 0);
  let [left, weights] = [budget, claims.reduce((sum, { weight }) => sum + weight, 0)];
  for (const { need, weight, at } of order) {
    shares[at] = Math.max(0, Math.min(need, (left * weight) / weights));
    [left, weights] = [left - shares[at], weights - weight];
  }
  return shares;
}
