import { setImmediate as yieldThread } from "node:timers/promises";
import { blob as bytes, type Database } from "@docent/retrieval/sqlite";
import * as z from "zod";
import { chunkId } from "../chunk-ids.ts";
import { Scope } from "../scope.ts";
import { SIGNATURE_BYTES, signatureTest } from "../signatures.ts";
import type { ChunkText } from "../store.ts";
import type { Connection } from "./connection.ts";
import { inScope } from "./json.ts";

const CHUNKS_PER_BATCH = 1000;

const signaturesRow = z.object({ blob: z.number(), bits: bytes });
/** A batch crosses into JavaScript as one text, which is several times quicker than rows or JSON. */
const batchRow = z.object({ places: z.string(), contents: bytes });
const BATCH_SQL = `SELECT json_group_array(json_array(chunks.id, first_line, octet_length(content))) AS places,
    CAST(coalesce(group_concat(content, ''), '') AS BLOB) AS contents
  FROM json_each(?) AS wanted CROSS JOIN chunks ON chunks.id = wanted.value`;

/** Finds the chunks that may hold a text by their signatures, which it keeps in memory, and reads only those. */
export class TextScanner {
  readonly #connection: Connection;
  #loaded = Scope.EMPTY;
  #signatures = new Uint8Array(0);
  #rows = 0;
  /** By blob id: its first row in `#signatures`, and how many it has. */
  readonly #firstRows: number[] = [];
  readonly #rowCounts: number[] = [];

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async *scan(texts: string[], scope: Scope, signal?: AbortSignal): AsyncIterable<ChunkText[]> {
    await this.#connection.use((database) => this.#load(database, scope), signal);
    const ids = this.#candidates(texts, scope);
    for (let at = 0; at < ids.length; at += CHUNKS_PER_BATCH) {
      const batch = ids.slice(at, at + CHUNKS_PER_BATCH);
      yield await this.#connection.use((database) => read(database, batch), signal);
      await yieldThread();
    }
  }

  #load(database: Database, scope: Scope): void {
    const missing = scope.minus(this.#loaded);
    if (missing.size === 0) return;
    const sql = `SELECT blob, bits FROM ${inScope("signatures", "blob", "?")}`;
    database.each(signaturesRow, sql, [JSON.stringify(missing.ranges)], ({ blob, bits }) => this.#add(blob, bits));
    this.#loaded = this.#loaded.plus(missing);
  }

  #add(blob: number, bits: Uint8Array): void {
    const offset = this.#rows * SIGNATURE_BYTES;
    if (offset + bits.length > this.#signatures.length) {
      const larger = new Uint8Array(2 * (offset + bits.length));
      larger.set(this.#signatures);
      this.#signatures = larger;
    }
    this.#signatures.set(bits, offset);
    const rows = bits.length / SIGNATURE_BYTES;
    this.#firstRows[blob] = this.#rows;
    this.#rowCounts[blob] = rows;
    this.#rows += rows;
  }

  #candidates(texts: string[], scope: Scope): number[] {
    const ids = new Set<number>();
    const signatures = this.#signatures;
    for (const mayHold of texts.map(signatureTest)) {
      for (const { first, last } of scope.ranges) {
        for (let blob = first; blob <= last; blob++) {
          const firstRow = this.#firstRows[blob] ?? 0;
          const rows = this.#rowCounts[blob] ?? 0;
          for (let row = 0; row < rows; row++) {
            if (mayHold(signatures, (firstRow + row) * SIGNATURE_BYTES)) ids.add(chunkId(blob, row));
          }
        }
      }
    }
    return [...ids];
  }
}

function read(database: Database, ids: number[]): ChunkText[] {
  const batch = database.get(batchRow, BATCH_SQL, JSON.stringify(ids));
  if (!batch) return [];
  const places: [id: number, start: number, byteLength: number][] = JSON.parse(batch.places);
  const contents = Buffer.from(batch.contents.buffer, batch.contents.byteOffset, batch.contents.length);
  let offset = 0;
  return places.map(([id, start, byteLength]) => {
    const content = contents.toString("utf8", offset, offset + byteLength);
    offset += byteLength;
    return { id, start, content };
  });
}
