import { isUnchanged, type Stamp, stamp } from "@docent/common/file-stamp";

const MAX_ANSWERS = 1000;

/** Keeps answers for as long as the files that they were read from are unchanged: starting git costs far more. */
export class Remembered<Value> {
  readonly #answers = new Map<string, { value: Value; stamps: Stamp[] }>();

  async get(key: string, read: () => Promise<{ value: Value; files: string[] }>): Promise<Value> {
    const known = this.#answers.get(key);
    if (known?.stamps.every(isUnchanged)) return known.value;
    if (this.#answers.size >= MAX_ANSWERS) this.#answers.clear();
    const readAt = Date.now();
    const { value, files } = await read();
    this.#answers.set(key, { value, stamps: files.map((file) => stamp(file, readAt)) });
    return value;
  }
}
