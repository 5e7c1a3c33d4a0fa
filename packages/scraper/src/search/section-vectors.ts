import { setImmediate as nextTurn } from "node:timers/promises";
import type { Embedder } from "@docent/retrieval/embeddings";
import { blob, type Database } from "@docent/retrieval/sqlite";
import { fromBlob, type Neighbour, toBlob, topK } from "@docent/retrieval/vectors";
import * as z from "zod";

const BATCH = 64;
const KEPT_IN_MEMORY = 8;

export interface Matrix {
  ids: number[];
  rows: Float32Array;
}

/** Each scrape's vectors, computed in the background and kept in the index. */
export class SectionVectors {
  #matrices = new Map<string, Promise<Matrix>>();

  constructor(private readonly database: Database) {}

  /** Resolves once every section has a vector. After an outage, the next call goes on from where it stopped. */
  matrix(scrape: number, embedder: Embedder): Promise<Matrix> {
    const key = `${scrape} ${embedder.id}`;
    const matrix = this.#matrices.get(key) ?? this.#compute(scrape, embedder);
    this.#matrices.delete(key);
    this.#matrices.set(key, matrix);
    matrix.catch(() => this.#matrices.delete(key));
    for (const old of [...this.#matrices.keys()].slice(0, -KEPT_IN_MEMORY)) this.#matrices.delete(old);
    return matrix;
  }

  async #compute(scrape: number, embedder: Embedder): Promise<Matrix> {
    const { database } = this;
    const missing = `SELECT id, title || char(10) || heading || char(10) || content AS text FROM sections
      WHERE scrape = ? AND id > ? AND NOT menu AND NOT EXISTS (SELECT 1 FROM vectors WHERE section = id AND model = ?)
      ORDER BY id LIMIT ${BATCH}`;
    for (let after = 0; ; await nextTurn()) {
      const batch = database.all(z.object({ id: z.number(), text: z.string() }), missing, scrape, after, embedder.id);
      if (batch.length === 0) break;
      const vectors = await embedder.embed(batch.map(({ text }) => text));
      database.transaction(() => {
        for (const [at, vector] of vectors.entries()) {
          after = batch[at]?.id ?? after;
          const sql = "INSERT OR REPLACE INTO vectors SELECT id, ?, ? FROM sections WHERE id = ?";
          database.run(sql, embedder.id, toBlob(vector), after);
        }
      });
    }
    const from = "FROM sections JOIN vectors ON section = id WHERE scrape = ? AND model = ?";
    const count =
      database.get(z.object({ n: z.number() }), `SELECT count(*) AS n ${from}`, scrape, embedder.id)?.n ?? 0;
    const matrix: Matrix = { ids: [], rows: new Float32Array(count * embedder.dimensions) };
    database.each(
      z.object({ id: z.number(), vector: blob }),
      `SELECT id, vector ${from}`,
      [scrape, embedder.id],
      (row) => {
        matrix.rows.set(fromBlob(row.vector), matrix.ids.length * embedder.dimensions);
        matrix.ids.push(row.id);
      },
    );
    return matrix;
  }
}

/** The nearest sections over several scrapes, with their ids as `index`. */
export function nearest(query: Float32Array, matrices: Matrix[], count: number): Neighbour[] {
  return matrices
    .flatMap(({ ids, rows }) => topK(query, rows, count).map(({ index, score }) => ({ index: ids[index] ?? 0, score })))
    .sort((a, b) => b.score - a.score)
    .slice(0, count);
}
