/** The ids from `first` to `last`, both included. */
export interface IdRange {
  first: number;
  last: number;
}

/**
 * The blobs that a read of the store may see: those of a snapshot, or of the part of it that passes a path filter.
 * Blobs that were stored together have neighbouring ids, so a scope is kept as ranges and stays small at any size.
 */
export class Scope {
  static readonly EMPTY = new Scope([]);
  /** In order, with a gap between each two. */
  readonly ranges: readonly IdRange[];
  readonly size: number;

  static of(ids: Iterable<number>): Scope {
    const ranges: IdRange[] = [];
    for (const id of Float64Array.from(ids).sort()) append(ranges, id, id);
    return new Scope(ranges);
  }

  private constructor(ranges: IdRange[]) {
    this.ranges = ranges;
    this.size = ranges.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  }

  has(id: number): boolean {
    let low = 0;
    let high = this.ranges.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const range = this.ranges[middle];
      if (!range || id < range.first) high = middle;
      else if (id > range.last) low = middle + 1;
      else return true;
    }
    return false;
  }

  ids(): number[] {
    const ids: number[] = [];
    for (const { first, last } of this.ranges) {
      for (let id = first; id <= last; id++) ids.push(id);
    }
    return ids;
  }

  plus(other: Scope): Scope {
    if (other.size === 0) return this;
    const ranges: IdRange[] = [];
    const all = [...this.ranges, ...other.ranges].sort((a, b) => a.first - b.first);
    for (const { first, last } of all) append(ranges, first, last);
    return new Scope(ranges);
  }

  minus(other: Scope): Scope {
    if (other.size === 0) return this;
    const ranges: IdRange[] = [];
    let next = 0;
    for (const { first, last } of this.ranges) {
      let from = first;
      for (let hole = other.ranges[next]; hole && hole.first <= last; hole = other.ranges[++next]) {
        if (hole.first > from) append(ranges, from, hole.first - 1);
        from = Math.max(from, hole.last + 1);
        // The rest of this hole may reach into the next range.
        if (hole.last > last) break;
      }
      if (from <= last) append(ranges, from, last);
    }
    return new Scope(ranges);
  }

  /** The ids inside a range, each moved by `shift`. */
  part(within: IdRange, shift = 0): Scope {
    const ranges: IdRange[] = [];
    for (const range of this.ranges) {
      const first = Math.max(range.first, within.first);
      const last = Math.min(range.last, within.last);
      if (first <= last) append(ranges, first + shift, last + shift);
    }
    return new Scope(ranges);
  }
}

/** Adds a range that begins no earlier than the last one, and joins the two if they touch. */
function append(ranges: IdRange[], first: number, last: number): void {
  const before = ranges.at(-1);
  if (before && first <= before.last + 1) before.last = Math.max(before.last, last);
  else ranges.push({ first, last });
}
