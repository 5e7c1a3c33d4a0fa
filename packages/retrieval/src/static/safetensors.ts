import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { tryParseJson } from "@docent/common/json";
import * as z from "zod";

const size = z.number().int().nonnegative();
const tensorEntry = z.object({ dtype: z.string(), shape: z.array(size), data_offsets: z.tuple([size, size]) });
const MAX_HEADER_BYTES = 16 << 20;

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  const magnitude = exponent === 0 ? fraction / 16_384 : ((1 + fraction) * (1 << exponent)) / 32_768;
  return bits & 0x8000 ? -magnitude : magnitude;
}

interface NumberType {
  bytes: number;
  read(view: DataView, at: number): number;
}

const NUMBER_TYPES = new Map<string, NumberType>([
  ["F64", { bytes: 8, read: (view, at) => view.getFloat64(at, true) }],
  ["F32", { bytes: 4, read: (view, at) => view.getFloat32(at, true) }],
  ["F16", { bytes: 2, read: (view, at) => fromHalf(view.getUint16(at, true)) }],
  ["I64", { bytes: 8, read: (view, at) => Number(view.getBigInt64(at, true)) }],
  ["I32", { bytes: 4, read: (view, at) => view.getInt32(at, true) }],
  ["I8", { bytes: 1, read: (view, at) => view.getInt8(at) }],
]);

export interface Tensor {
  shape: number[];
  /** Fills `into` with the numbers of one row. In a tensor of one dimension, a row is one number. */
  readRow(row: number, into: Float32Array): void;
}

/** A safetensors file, of which only the header is held in memory. */
export class TensorFile {
  readonly bytes: number;
  readonly #file: string;
  readonly #entries: Record<string, unknown>;
  readonly #dataStart: number;
  readonly #modified: number;
  #descriptor: number | undefined;

  constructor(file: string) {
    this.#file = file;
    this.#descriptor = openSync(file, "r");
    try {
      const { size, mtimeMs } = fstatSync(this.#descriptor);
      this.bytes = size;
      this.#modified = mtimeMs;
      const start = this.read(Buffer.alloc(8), 0);
      if (start.toString() === "version ") throw new Error(`${file} is a Git LFS pointer; run \`git lfs pull\` there`);
      const length = Number(start.readBigUInt64LE());
      const header = length > MAX_HEADER_BYTES ? "" : this.read(Buffer.alloc(length), 8).toString();
      const { data } = z.record(z.string(), z.unknown()).safeParse(tryParseJson(header));
      if (!data) throw new Error(`${file} is not a safetensors file`);
      this.#entries = data;
      this.#dataStart = 8 + length;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  tensor(name: string): Tensor | undefined {
    const { data: entry } = tensorEntry.safeParse(this.#entries[name]);
    if (!entry) return undefined;
    const type = NUMBER_TYPES.get(entry.dtype);
    if (!type) throw new Error(`${this.#file} holds ${entry.dtype} numbers; save it as float32, float16 or int8`);
    const [start, end] = entry.data_offsets;
    const [rows = 0, ...rest] = entry.shape;
    const rowBytes = rest.reduce((product, length) => product * length, type.bytes);
    if (rows === 0 || rows * rowBytes !== end - start || this.#dataStart + end > this.bytes) {
      throw new Error(`${this.#file} is cut short or damaged`);
    }
    const buffer = Buffer.alloc(rowBytes);
    const view = new DataView(buffer.buffer, buffer.byteOffset, rowBytes);
    return {
      shape: entry.shape,
      readRow: (row, into) => {
        if (!(row >= 0 && row < rows)) throw new Error(`${this.#file} has no row ${row} in "${name}"`);
        this.read(buffer, this.#dataStart + start + row * rowBytes);
        for (let index = 0; index < into.length; index++) into[index] = type.read(view, index * type.bytes);
      },
    };
  }

  read(into: Buffer, position: number): Buffer {
    // The number of a closed descriptor may by now be another file's.
    if (this.#descriptor === undefined) throw new Error(`${this.#file} is closed`);
    if (readSync(this.#descriptor, into, 0, into.length, position) === into.length) return into;
    throw new Error(`${this.#file} is cut short or damaged`);
  }

  /** Whether the file was written over since it was opened, so that its rows may be another model's. */
  hasChanged(): boolean {
    return this.#descriptor === undefined || fstatSync(this.#descriptor).mtimeMs !== this.#modified;
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
