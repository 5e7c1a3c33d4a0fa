// How often a whole issue, as the query, finds the file that its fix changed.
// npx tsx bench/code/issues.ts <issues.jsonl> <clones> [--half tuning|held-out] [--model <folder>] [--misses]
// npx tsx bench/code/issues.ts --commits 30 <clone>…     asks commit messages, each at its commit's parent
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { isSourceFile } from "../../packages/code-index/src/repositories/inspect.ts";
import { roleOf } from "../../packages/common/src/file-role.ts";
import { median } from "../gateway/measure.ts";
import { openService } from "./service.ts";

const MIN_MESSAGE = 250;
const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { model: text, half: text, commits: text, home: text, misses: { type: "boolean" } },
});

/** Every second issue is set aside. */
function issuesIn(file, clones) {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const isWanted = (_, at) => values.half === undefined || (at % 2 === 0) === (values.half === "tuning");
  const issues = lines.filter(isWanted).map((line) => JSON.parse(line));
  return issues.map((issue) => ({ ...issue, folder: resolve(clones, basename(issue.repo)) }));
}

/** The latest commits that have a long message and changed one file of the product. */
function commitsIn(folder) {
  const args = [
    "log",
    "--no-merges",
    "--no-renames",
    "--diff-filter=M",
    "--name-only",
    "--format=%x01%P%x02%B%x02",
    "-3000",
  ];
  const log = execFileSync("git", args, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });
  const commits = log.split("\x01").slice(1);
  const tasks = commits.flatMap((entry) => {
    const [commit, message, names] = entry.split("\x02");
    const files = names.split("\n").filter((path) => isSourceFile(path) && roleOf(path) === "source");
    const text = message.replace(/^[\w-]+-(?:by|id):.*$/gim, "").trim();
    const isFit = commit && files.length === 1 && text.length >= MIN_MESSAGE;
    return isFit ? [{ id: commit, repo: basename(folder), folder: resolve(folder), commit, text, file: files[0] }] : [];
  });
  return tasks.slice(0, Number(values.commits));
}

const tasks = values.commits ? positionals.flatMap(commitsIn) : issuesIn(...positionals);
const service = await openService({ model: values.model, home: values.home });
const rows = [];
for (const { id, repo, folder, commit, text, file } of tasks) {
  // With a commit as the branch, only its ancestors are in reach.
  await service.query(folder, "warm", { branch: commit });
  const start = performance.now();
  const { data } = await service.query(folder, text.slice(0, 20_000), { branch: commit, maxResults: 20 });
  const files = [...new Set(data.results.map((result) => result.file))];
  const rank = files.indexOf(file) + 1 || Number.POSITIVE_INFINITY;
  if (values.misses && rank > 1) console.log(rank, id, file, "after", files.slice(0, 3).join(" "));
  rows.push({ repo, rank, ms: performance.now() - start });
}
await service.close();

function summary(repo, some) {
  const within = (most) => Number((some.filter(({ rank }) => rank <= most).length / some.length).toFixed(3));
  const ms = Math.round(median(some.map((row) => row.ms)));
  return { repo, queries: some.length, "at 1": within(1), "at 5": within(5), "median ms": ms };
}
const repos = [...new Set(rows.map(({ repo }) => repo))];
const ofRepo = (repo) => rows.filter((row) => row.repo === repo);
console.table([...repos.map((repo) => summary(repo, ofRepo(repo))), summary("all", rows)]);
