// Cold index, warm queries and updates through the bridge, beside codegraph, semble and ripgrep. Needs Linux and `pnpm build`.
// npx tsx bench/code/speed.ts <Python's standard library> [--codegraph] [--model <folder> [--semble <python>]] [--times 0.1]
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { median } from "../gateway/measure.ts";
import { openDocent, row, timed } from "./bridge.ts";
import { watch } from "./processes.ts";

const QUERIES =
  `how are HTTP redirects followed|parse a date from an email header|thread pool shutdown|read a zip archive's central directory
decimal rounding modes|temporary file cleanup|rotate log files by time|escape HTML entities|resolve a symbolic link|cache function results
verify a TLS certificate's host name|split a command line into words|compare two sequences for differences|pickle protocol framing
cancel an asyncio task|convert a dataclass to a dictionary|guess a MIME type from an extension|walk a directory tree|JSON string escapes
find the best matching locale|definition of ArgumentParser|show me the OrderedDict class|urlparse|TarInfo|what calls getaddrinfo
who calls mkstemp|what does copytree call|subclasses of HTTPException|where is MAX_WBITS used|recent changes in logging`.split(
    /[|\n]/,
  );
const WARM_UP = [
  "open a socket connection",
  "format a traceback",
  "what calls makedirs",
  "Fraction",
  "wrap text to a width",
];
const PATTERNS = ["redirect", "ThreadPoolExecutor", "def urlparse", "getaddrinfo", "MAX_WBITS"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    codegraph: { type: "boolean" },
    semble: { type: "string" },
    model: { type: "string" },
    times: { type: "string", default: "1" },
  },
});
const library = resolve(positionals[0]);
const embeddings = values.model ? { provider: "static", model: resolve(values.model) } : { provider: "none" };
const docent = await openDocent(embeddings);
const { box } = docent;
const repository = join(box.root, "library");
const git = (...args) => docent.git(repository, ...args);
const ask = (query, more) => docent.ask(repository, query, more);

/** A git repository of the library's `.py` files. Each further copy differs by a line, so that no blob is shared. */
function prepare() {
  const all = readdirSync(library, { recursive: true }).sort();
  const files = all
    .filter((file) => file.endsWith(".py") && !file.startsWith("site-packages"))
    .filter((_, at) => at % Math.ceil(1 / Number(values.times)) === 0);
  for (let copy = 0; copy < Number(values.times); copy++) {
    for (const file of files) {
      const content = Buffer.concat([readFileSync(join(library, file)), Buffer.from(copy ? `\n# ${copy}\n` : "")]);
      box.write(join(repository, copy ? `copy${copy}` : "", file), content);
    }
  }
  docent.commitAll(repository);
  const megabytes = files.reduce((sum, file) => sum + statSync(join(library, file)).size, 0) / 1e6;
  row("Library", `${Math.ceil(Number(values.times))} x ${files.length} files, ${megabytes.toFixed(1)} MB`);
  return Array.from({ length: 10 }, (_, at) => files[Math.floor(((at + 0.5) * files.length) / 10)]);
}

async function peer(command, args, env) {
  const child = spawn(command, args, { env: { ...box.env, ...env }, cwd: repository, stdio: "ignore" });
  const stop = watch(child.pid);
  const ms = await timed(() => once(child, "exit"));
  if (child.exitCode !== 0) throw new Error(`${command} ${args.join(" ")} failed. Is the peer installed?`);
  return { ms, ...stop() };
}

function codegraph() {
  const shim = join(import.meta.dirname, "node_modules/@colbymchenry/codegraph/npm-shim.js");
  const env = { DO_NOT_TRACK: "1", CODEGRAPH_NO_DOWNLOAD: "1", CODEGRAPH_NO_DAEMON: "1" };
  return peer(process.execPath, [shim, "init", "--yes", repository], env);
}

function semble() {
  const script = "import semble, sys; semble.SembleIndex.from_path(sys.argv[1], model_path=sys.argv[2])";
  return peer(resolve(values.semble), ["-c", script, repository, embeddings.model], { HF_HUB_OFFLINE: "1" });
}

try {
  const sample = prepare();
  const shown = ({ ms, cpu, megabytes }) =>
    `${(ms / 1000).toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${megabytes.toFixed(0)} MB`;

  const stop = watch((await box.status()).pid);
  const words = await timed(() => docent.until(repository));
  const vectors = await timed(() => docent.until(repository, /still being made|not ready/));
  const cold = { ms: words + vectors, ...stop() };
  row("Cold index, with the supervisor", `${shown(cold)}; words alone after ${(words / 1000).toFixed(1)} s`);

  for (const query of WARM_UP) await ask(query);
  for (const pass of ["first time", "again"]) {
    const [ours, theirs] = [[], []];
    for (const [at, query] of QUERIES.entries()) {
      ours.push(await timed(() => ask(query)));
      const search = () => spawnSync("rg", ["-n", PATTERNS[at % PATTERNS.length], repository], { maxBuffer: 2 ** 28 });
      theirs.push(await timed(() => search().stdout.length));
    }
    const p95 = ours.toSorted((a, b) => a - b)[Math.floor(ours.length * 0.95)];
    const ratio = (median(ours) / median(theirs)).toFixed(2);
    row(
      `Warm query, ${pass}`,
      `p50 ${median(ours).toFixed(1)} ms, p95 ${p95.toFixed(0)} ms; ripgrep ${median(theirs).toFixed(1)} ms: ${ratio}`,
    );
  }

  const share = (ms) => `${ms.toFixed(0)} ms: ${((100 * ms) / cold.ms).toFixed(1)}% of the cold index`;
  const define = (file, name) => appendFileSync(join(repository, file), `\ndef ${name}():\n    pass\n`);
  const find = async (name, count, more) => {
    if ((await ask(`definition of ${name}`, more)).total !== count) throw new Error(`${name} was not found.`);
  };
  const edits = [];
  for (const [at, file] of sample.entries()) {
    define(file, `edited_${at}`);
    edits.push(await timed(() => find(`edited_${at}`, 1)));
  }
  row("One edited file, median of ten", share(median(edits)));
  git("checkout", "-q", ".");
  const branches = [];
  for (const branch of ["one", "two", "three"]) {
    git("checkout", "-qb", branch);
    for (const file of sample) define(file, `on_${branch}`);
    git("commit", "-qam", "Ten files");
    git("checkout", "-q", "main");
    branches.push(await timed(() => find(`on_${branch}`, 10, { branch })));
  }
  row("A branch that differs in ten", share(median(branches)));
  const pid = await docent.daemonPid();
  row(
    "The daemon's peak memory",
    `${(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 977).toFixed(0)} MB`,
  );

  await box.cli(["stop"]);
  for (const [name, run] of Object.entries({ codegraph, semble }).filter(([name]) => values[name])) {
    const other = await run();
    row(`${name}'s cold index`, `${shown(other)}: Docent takes ${(cold.ms / other.ms).toFixed(2)} of its time`);
  }
} finally {
  await box.close();
}
