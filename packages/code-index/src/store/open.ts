import { hostname } from "node:os";
import { join } from "node:path";
import type { Paths } from "@docent/common/paths";
import type { CodeDaemonSettings } from "@docent/common/settings/code";
import { EmbeddedStore } from "./embedded/store.ts";
import type { Store } from "./store.ts";

/** Without a team database, these are one and the same. */
export interface Stores {
  commits: Store;
  /** For what is not committed, which never leaves this machine. */
  local: Store;
}

/** Connects to nothing yet, so a database that is down fails the calls that need it and not the daemon. */
export async function openStores(code: CodeDaemonSettings["code"], paths: Paths, analysis: string): Promise<Stores> {
  const local = new EmbeddedStore(join(paths.data, "code", "indexes"), analysis);
  if (!code.databaseUrl) return { commits: local, local };
  const { PostgresStore } = await import("./postgres/store.ts");
  return { commits: new PostgresStore(code.databaseUrl, `${hostname()} ${paths.data}`, analysis), local };
}
