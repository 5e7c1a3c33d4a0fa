// Indexes one repository of each size, made of a corpus's files. If it is stopped, it goes on where it was.
// npx tsx bench/postgres/prepare.ts <corpus> <work folder> <model folder>
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { openService } from "../code/service.ts";
import { openWork, sourceFiles } from "./work.ts";

const [corpus, work, model] = process.argv.slice(2).map((folder) => resolve(folder));
const files = sourceFiles(corpus);
const { server, sizes } = await openWork(work);

for (const { size, database, url, chunks, repository } of sizes) {
  const settings = ["user.name=Bench", "user.email=bench@example.com", "gc.auto=0", "core.compression=0"];
  const git = (args, input = "") =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: corpus,
      env: { ...process.env, GIT_DIR: repository, GIT_WORK_TREE: corpus },
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
  const commitFirst = (count) => {
    git(["update-index", "--add", "-z", "--stdin"], `${files.slice(0, count).join("\0")}\0`);
    git(["commit", "-q", "-m", `${count} files`]);
  };
  if (!existsSync(repository)) {
    await server.sql(server.url("postgres"), `CREATE DATABASE ${database}`);
    execFileSync("git", ["init", "-q", "--bare", "-b", "main", repository]);
    commitFirst(Math.ceil(size / 100));
  }

  const lexical = await openService({ databaseUrl: url });
  for (;;) {
    const { filesTotal } = await lexical.index(repository);
    const count = await chunks();
    console.log(`${database}: ${filesTotal} files, ${count} chunks`);
    if (count >= size) break;
    if (filesTotal === files.length) throw new Error("The corpus is too small.");
    commitFirst(filesTotal + Math.ceil(0.9 * filesTotal * (size / count - 1)));
  }
  await lexical.close();

  const hybrid = await openService({ databaseUrl: url, model });
  await hybrid.index(repository);
  await hybrid.close();
  // As autovacuum would in a minute or two.
  await server.sql(url, "VACUUM ANALYZE");
  const [bytes] = await server.sql(url, "SELECT pg_size_pretty(pg_database_size(current_database()))");
  console.log(`${database}: ready, ${bytes}`);
}
await server.close();
