import { type Expression, REFERENCE_KINDS, REFERENCE_WIDTH, type ReferenceKind } from "../facts.ts";

/** Writes references in the packed form that `referencesOf` reads. */
export class ReferenceTable {
  readonly #numbers: number[] = [];
  readonly #names = new Map<string, number>();
  readonly #receivers = new Map<Expression, number>();

  /** Returns the reference's place, for `mark`. */
  add(name: string, line: number, symbol: number | undefined, receiver: Expression | undefined): number {
    const receiverIndex = receiver === undefined ? -1 : intern(this.#receivers, receiver);
    return this.#numbers.push(intern(this.#names, name), 0, line, symbol ?? -1, receiverIndex, -1) - REFERENCE_WIDTH;
  }

  mark(place: number, kind: ReferenceKind, argumentCount = -1): void {
    this.#numbers[place + 1] = REFERENCE_KINDS.indexOf(kind);
    this.#numbers[place + 5] = argumentCount;
  }

  finish() {
    return { references: this.#numbers, names: [...this.#names.keys()], receivers: [...this.#receivers.keys()] };
  }
}

function intern(table: Map<string, number>, text: string): number {
  const known = table.get(text);
  return known ?? table.set(text, table.size).size - 1;
}
