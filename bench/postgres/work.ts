import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { startPostgres } from "../../e2e/support/postgres.ts";

export const SIZES = [30_000, 300_000];

/** The source files below a folder in a fixed, mixed order, so that any beginning of it is a fair sample. */
export function sourceFiles(corpus) {
  const order = (path) => createHash("sha1").update(path).digest("hex");
  return readdirSync(corpus, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(java|go|py|[jt]s|rs|cs)$/.test(path) && statSync(join(corpus, path)).isFile())
    .map((path) => ({ path, order: order(path) }))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .map(({ path }) => path);
}

/** The server in a work folder, which has a database and a bare repository for each size. */
export async function openWork(folder) {
  const settings = { shared_buffers: "1GB", max_wal_size: "4GB" };
  const server = await startPostgres({ folder: join(folder, "server"), settings });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close().then(() => process.exit(1)));
  const sizes = SIZES.map((size) => {
    const database = `chunks${size}`;
    const url = server.url(database);
    const chunks = async () => Number(await server.sql(url, "SELECT count(*) FROM docent.chunks"));
    return { size, database, url, chunks, repository: join(folder, `${database}.git`) };
  });
  return { server, sizes };
}
