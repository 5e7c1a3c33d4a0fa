import type { Embedder } from "@docent/retrieval/embeddings";
import { embedEach } from "@docent/retrieval/pipeline";
import { blob, type Database } from "@docent/retrieval/sqlite";
import { quantize, VectorTable } from "@docent/retrieval/vector-table";
import { fromBlob, toBlob } from "@docent/retrieval/vectors";
import * as z from "zod";

const SECTIONS_PER_WRITE = 128;
const KEPT_IN_MEMORY = 8;

const textRow = z.object({ id: z.number(), text: z.string() });
const vectorRow = z.object({ id: z.number(), vector: blob });

/** Each scrape's vectors, computed in the background and kept in the index. */
export class SectionVectors {
  /** The one used last comes last. */
  readonly #tables = new Map<string, Promise<VectorTable>>();

  constructor(private readonly database: Database) {}

  /**
   * Resolves once every section has a vector, with a group for each section. After an outage, the next call goes on
   * from where it stopped.
   */
  table(scrape: number, embedder: Embedder): Promise<VectorTable> {
    const key = `${scrape} ${embedder.id}`;
    const table = this.#tables.get(key) ?? this.#fill(scrape, embedder).then(() => this.#load(scrape, embedder));
    this.#tables.delete(key);
    this.#tables.set(key, table);
    table.catch(() => this.#tables.delete(key));
    for (const old of [...this.#tables.keys()].slice(0, -KEPT_IN_MEMORY)) this.#tables.delete(old);
    return table;
  }

  async #fill(scrape: number, embedder: Embedder): Promise<void> {
    const { database } = this;
    const missing = `SELECT id, title || char(10) || heading || char(10) || content AS text FROM sections
      WHERE scrape = ? AND id > ? AND NOT menu AND NOT EXISTS (SELECT 1 FROM vectors WHERE section = id AND model = ?)
      ORDER BY id LIMIT ${SECTIONS_PER_WRITE}`;
    // A section may be dropped while its vector is being made.
    const insert = "INSERT OR REPLACE INTO vectors SELECT id, ?, ? FROM sections WHERE id = ?";
    let lastId = 0;
    for (;;) {
      const sections = database.all(textRow, missing, scrape, lastId, embedder.id);
      if (sections.length === 0) return;
      const vectors = new Map<number, Float32Array>();
      for await (const [{ id }, vector] of embedEach(embedder, sections, ({ text }) => text)) vectors.set(id, vector);
      database.transaction(() => {
        for (const [id, vector] of vectors) database.run(insert, embedder.id, toBlob(vector), id);
      });
      lastId = Math.max(...vectors.keys());
    }
  }

  #load(scrape: number, embedder: Embedder): VectorTable {
    const table = new VectorTable(embedder.dimensions);
    const sql = "SELECT id, vector FROM sections JOIN vectors ON section = id WHERE scrape = ? AND model = ?";
    this.database.each(vectorRow, sql, [scrape, embedder.id], ({ id, vector }) => {
      table.add(id, quantize([fromBlob(vector)]));
    });
    return table;
  }
}
