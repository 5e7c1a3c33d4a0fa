import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);

/** With signs that a URL must encode. */
export const PASSWORD = "hunter2/s3cret@pw";

/** The folder of the server's programs, or why there is none. */
export function findPostgres() {
  const named = process.env.DOCENT_TEST_POSTGRES;
  const folders = named ? [named] : (process.env.PATH ?? "").split(delimiter);
  const folder = folders.find((other) => existsSync(join(other, "initdb")));
  if (!folder) return { missing: `there is no initdb in ${named ?? "PATH"}` };
  const bin = dirname(realpathSync(join(folder, "initdb")));
  const hasConfig = existsSync(join(bin, "pg_config"));
  const share = hasConfig && execFileSync(join(bin, "pg_config"), ["--sharedir"], { encoding: "utf8" }).trim();
  if (share && existsSync(join(share, "extension/vector.control"))) return { bin };
  return { missing: `the PostgreSQL in ${bin} has no pgvector` };
}

function serverUser() {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" })));
  return { uid, gid };
}

/**
 * A server of its own that asks for a password. It listens on a Unix socket, or on loopback if given a `port`. With a
 * `folder`, its data is kept for the next time. Call `close`.
 */
export async function startPostgres({ folder: kept, port, settings = {} } = {}) {
  const { bin, missing } = findPostgres();
  if (missing) throw new Error(`${missing}. Set DOCENT_TEST_POSTGRES to the bin folder of one with pgvector.`);
  // Not the user's temp folder, which "nobody" may be unable to enter and a socket's path may be too short for.
  const folder = kept ?? mkdtempSync("/tmp/docent-pg-");
  const data = join(folder, "data");
  const user = serverUser();
  const options = { ...user, cwd: folder, env: { LC_ALL: "C" } };
  if (!existsSync(data)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "password"), PASSWORD);
    if (user.uid) for (const path of [folder, join(folder, "password")]) chownSync(path, user.uid, user.gid);
    const access = ["-U", "admin", "-A", "scram-sha-256", "--pwfile=password"];
    await run(join(bin, "initdb"), ["-D", data, "-E", "UTF8", "--no-sync", ...access], options);
  }
  const place = port ? { listen_addresses: "127.0.0.1", port } : { listen_addresses: "" };
  const all = { ...place, unix_socket_directories: folder, fsync: "off", ...settings };
  const flags = Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
  const host = port ? `127.0.0.1:${port}` : encodeURIComponent(folder);
  let child;
  let databases = 0;
  const abandon = () => child?.kill("SIGQUIT");
  process.once("exit", abandon);

  const server = {
    bin,
    url: (database, role = "admin") => `postgres://${role}:${encodeURIComponent(PASSWORD)}@${host}/${database}`,

    /** Runs the statements, and returns the last one's rows as lines. */
    async sql(url, ...statements) {
      const args = ["-XqAt", "-v", "ON_ERROR_STOP=1", ...statements.flatMap((statement) => ["-c", statement]), url];
      return (await run(join(bin, "psql"), args, { env: {} })).stdout.split("\n").filter(Boolean);
    },

    /** Keeps the statement's locks until the function that it returns is called. */
    async hold(url, statement) {
      const psql = spawn(join(bin, "psql"), ["-XqAt", "-v", "ON_ERROR_STOP=1", url], { env: {} });
      const ended = once(psql, "exit");
      psql.stdin.write(`BEGIN; ${statement}; SELECT 'held';\n`);
      await Promise.race([once(psql.stdout, "data"), ended.then(() => Promise.reject(new Error("psql failed")))]);
      return async () => {
        psql.stdin.end();
        await ended;
      };
    },

    /** Everything that the database holds, as SQL. */
    dump: async (url) => (await run(join(bin, "pg_dump"), [url], { env: {}, maxBuffer: 2 ** 28 })).stdout,

    /** The URL of a new, empty database. */
    async createDatabase(clauses = "") {
      const name = `test${++databases}`;
      await server.sql(server.url("postgres"), `CREATE DATABASE ${name} ${clauses}`);
      return server.url(name);
    },

    start: () =>
      new Promise((resolve, reject) => {
        child = spawn(join(bin, "postgres"), ["-D", data, ...flags], {
          ...options,
          stdio: ["ignore", "ignore", "pipe"],
        });
        let log = "";
        child.stderr.on("data", (part) => {
          log = `${log.slice(-2000)}${part}`;
          if (log.includes("ready to accept connections")) resolve();
        });
        child.on("error", reject).on("exit", () => reject(new Error(`PostgreSQL ended:\n${log}`)));
      }),

    /** SIGINT is PostgreSQL's orderly stop, and SIGQUIT a crash. */
    async stop(signal = "SIGINT") {
      const running = child;
      child = undefined;
      if (running?.kill(signal)) await once(running, "exit");
    },

    async close() {
      await server.stop(kept ? "SIGINT" : "SIGQUIT");
      process.off("exit", abandon);
      if (!kept) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  await server.start();
  return server;
}
