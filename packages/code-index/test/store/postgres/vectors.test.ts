import { dot, normalize } from "@docent/retrieval/vectors";
import fc from "fast-check";
import { expect, it } from "vitest";
import { describeWithPostgres } from "../../../../../e2e/support/test-postgres.ts";
import { blobOf, chunkId } from "../../../src/store/chunk-ids.ts";
import { INDEXED_FROM } from "../../../src/store/postgres/vectors.ts";
import { Scope } from "../../../src/store/scope.ts";
import { newBlob } from "../suite.ts";
import { openStore } from "./open.ts";

const PER_BLOB = 4;
const LIMIT = 60;

async function filled(store, key, count) {
  const repository = await store.repository(key);
  const texts = Array.from({ length: PER_BLOB }, () => "x");
  const blobs = await repository.addBlobs(
    Array.from({ length: count / PER_BLOB }, (_, at) => newBlob(`${at}`, ...texts)),
  );
  const numbers = fc.array(fc.noBias(fc.integer({ min: -999, max: 999 })), { minLength: 8, maxLength: 8 });
  const all = fc.sample(fc.noBias(numbers), count).map((values) => normalize(Float32Array.from(values)));
  const vectors = new Map(blobs.map(({ id }) => [id, all.splice(0, PER_BLOB)]));
  await repository.addVectors("m", vectors);
  await repository.indexVectors("m");
  return { repository, vectors };
}

describeWithPostgres("vector search in PostgreSQL", (server) => {
  it("gives its full count for a small repository beside a large one, and for any part of the large one", async () => {
    const url = await server.createDatabase();
    const store = openStore(url);
    const [large, small] = [await filled(store, "large", INDEXED_FROM), await filled(store, "small", 80)];
    const vector = normalize(Float32Array.of(1, 2, 3, 4, -4, -3, -2, -1));
    const farthestFirst = [...large.vectors]
      .map(([blob, list]) => ({ blob, best: Math.max(...list.map((other) => dot(vector, other))) }))
      .sort((a, b) => a.best - b.best)
      .map(({ blob }) => blob);

    for (const [{ repository, vectors }, blobs] of [
      [small, [...small.vectors.keys()]],
      [large, farthestFirst],
      [large, farthestFirst.filter((_, at) => at % 4 === 0)],
      [large, farthestFirst.slice(0, 300)],
      [large, farthestFirst.slice(0, 20)],
    ]) {
      const scope = Scope.of(blobs);
      const exact = blobs
        .flatMap((blob) => vectors.get(blob).map((other, at) => ({ id: chunkId(blob, at), score: dot(vector, other) })))
        .sort((a, b) => b.score - a.score)
        .slice(0, LIMIT)
        .map(({ id }) => id);
      const hits = await repository.nearest({ model: "m", vector, scope, limit: LIMIT });
      expect(hits.filter(({ id }) => scope.has(blobOf(id)))).toHaveLength(LIMIT);
      expect(hits.filter(({ id }) => exact.includes(id)).length).toBeGreaterThanOrEqual(LIMIT - 3);
    }

    // A connection reports what it used when it ends.
    await store.close();
    const used = `SELECT amname FROM pg_stat_user_indexes JOIN pg_class ON pg_class.oid = indexrelid
      JOIN pg_am ON pg_am.oid = relam WHERE idx_scan > 0 AND amname != 'btree'`;
    await expect.poll(() => server.sql(url, used)).toEqual(["hnsw"]);
  });

  it("takes models of any width side by side", async () => {
    const repository = await openStore(await server.createDatabase()).repository("shop");
    const [{ id }] = await repository.addBlobs([newBlob("a", "x", "")]);
    for (const width of [3, 4000, 4096]) {
      const vector = normalize(new Float32Array(width).fill(1));
      await repository.addVectors(`m${width}`, new Map([[id, [vector, new Float32Array(width)]]]));
      const hits = await repository.nearest({ model: `m${width}`, vector, scope: Scope.of([id]), limit: 5 });
      expect(hits.map(({ score }) => score)).toEqual([expect.closeTo(1, 2), expect.closeTo(0, 2)]);
    }
  });
});
