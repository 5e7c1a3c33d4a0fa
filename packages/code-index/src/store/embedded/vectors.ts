import { blob as bytes } from "@docent/retrieval/sqlite";
import { quantize, VectorTable } from "@docent/retrieval/vector-table";
import * as z from "zod";
import { chunkId } from "../chunk-ids.ts";
import type { Scope } from "../scope.ts";
import type { StoredBlob, VectorSearch } from "../store.ts";
import type { Connection } from "./connection.ts";
import { BLOB_JSON, inScope, selectJson, storedBlobs } from "./json.ts";

const vectorRow = z.object({ blob: z.number(), codes: bytes });

/** Vectors are stored a byte to a dimension, and those of the model in use are searched in memory. */
export class VectorIndex {
  readonly #connection: Connection;
  #loaded: { model: string; table: VectorTable } | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  missing(model: string, scope: Scope, signal?: AbortSignal): Promise<StoredBlob[]> {
    const sql = `SELECT json_group_array(${BLOB_JSON}) AS json FROM ${inScope("blobs", "id", "?1")}
      WHERE chunk_count > 0 AND NOT EXISTS (SELECT 1 FROM vectors WHERE blob = blobs.id AND model = ?2)`;
    const ranges = JSON.stringify(scope.ranges);
    return this.#connection.use((database) => selectJson(database, storedBlobs, sql, ranges, model), signal);
  }

  async add(model: string, vectors: Map<number, Float32Array[]>, signal?: AbortSignal): Promise<void> {
    const sql = "INSERT OR IGNORE INTO vectors SELECT id, ?, ? FROM blobs WHERE id = ?";
    const rows = [...vectors].map(([blob, list]) => ({ blob, codes: quantize(list) }));
    const added = await this.#connection.write(
      (database) => rows.filter(({ blob, codes }) => database.run(sql, model, codes, blob).changes > 0),
      signal,
    );
    if (this.#loaded?.model === model) for (const { blob, codes } of added) this.#loaded.table.add(blob, codes);
  }

  async nearest(search: VectorSearch, signal?: AbortSignal): Promise<{ id: number; score: number }[]> {
    const { model, vector } = search;
    if (this.#loaded?.model === model) return nearestChunks(this.#loaded.table, search);
    return this.#connection.use((database) => {
      const table = new VectorTable(vector.length);
      const sql = "SELECT blob, codes FROM vectors WHERE model = ?";
      database.each(vectorRow, sql, [model], ({ blob, codes }) => table.add(blob, codes));
      this.#loaded = { model, table };
      return nearestChunks(table, search);
    }, signal);
  }

  unload(): void {
    this.#loaded = undefined;
  }
}

function nearestChunks(table: VectorTable, { vector, scope, limit }: VectorSearch): { id: number; score: number }[] {
  const hits = table.nearest({ vector, within: scope, limit });
  return hits.map(({ group, row, score }) => ({ id: chunkId(group, row), score }));
}
