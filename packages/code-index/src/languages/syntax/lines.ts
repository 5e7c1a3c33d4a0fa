const BOM = 0xfeff;

/** A text's lines, counted from 1. */
export class Lines {
  readonly text: string;
  readonly count: number;
  readonly #starts: number[] = [0];
  #recent = 0;

  constructor(text: string) {
    this.text = text;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
    this.count = this.#starts.length - (this.#starts.at(-1) === text.length ? 1 : 0);
  }

  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  /** The line that holds an offset. */
  at(offset: number): number {
    const starts = this.#starts;
    let low = this.#recent;
    if ((starts[low] ?? 0) <= offset && offset < (starts[low + 1] ?? 0)) return low + 1;
    low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    this.#recent = low;
    return low + 1;
  }

  /** The number of characters in a span of lines. */
  size(start: number, end: number): number {
    return this.startOf(end + 1) - this.startOf(start);
  }

  get(line: number): string {
    return this.text.slice(this.startOf(line), this.startOf(line + 1));
  }

  /** The `a` of `a.b`, `a?.b` or `a->b`, given the offset of `b`. */
  wordBeforeDot(offset: number): string {
    const { text } = this;
    let end = offset;
    while (end > 0 && offset - end < 3 && ".?->&!".includes(text.charAt(end - 1))) end--;
    let start = end;
    for (; start > 0 && end - start < 40; start--) {
      const code = text.charCodeAt(start - 1);
      if (code !== 95 && ((code | 32) < 97 || (code | 32) > 122)) break;
    }
    return text.slice(start, end);
  }

  /** The width of a line's indentation, or -1 if it is blank. */
  indent(line: number): number {
    const start = this.startOf(line);
    const end = this.startOf(line + 1);
    for (let at = start; at < end; at++) {
      const code = this.text.charCodeAt(at);
      if (code > 32 && code !== BOM) return at - start;
    }
    return -1;
  }
}
