import { execFile, spawnSync } from "node:child_process";
import type { ProcessInfo, ProcessTable } from "./table.ts";

const COLUMNS = ["pid", "ppid", "pgid", "rss", "time", "tty", "stat", "lstart"].flatMap((name) => ["-o", `${name}=`]);

/** The start time is an identity, so its zone and language are fixed. */
const env = { PATH: "/bin:/usr/bin:/usr/sbin", LC_ALL: "C", TZ: "UTC" };
const OPTIONS = { env, encoding: "utf8", timeout: 5000, maxBuffer: 2 ** 26 } as const;

/** Undefined where the program is missing. */
function run(program: string, args: string[]): string | undefined {
  const { stdout, error } = spawnSync(program, args, OPTIONS);
  return error ? undefined : stdout;
}

function parse(rows = ""): ProcessInfo[] {
  return rows.split("\n").flatMap((row) => {
    const [pid, parent, group, rss, time = "", tty = "", state = "", ...started] = row.trim().split(/\s+/);
    if (started.length === 0 || state.startsWith("Z")) return [];
    return {
      pid: Number(pid),
      started: started.join(" "),
      parent: Number(parent),
      group: Number(group),
      hasTerminal: !tty.startsWith("?"),
      cpuMs: time.split(/[:-]/).reduce((total, part) => total * 60 + Number(part), 0) * 1000,
      rssBytes: Number(rss) * 1024,
    };
  });
}

/** macOS has no /proc, so this asks `ps` and `lsof`. */
export const bsdTable: ProcessTable = {
  get: (pid) => parse(run("ps", ["-p", String(pid), ...COLUMNS]))[0],
  all: () => parse(run("ps", ["-A", ...COLUMNS])),
  scan: () => new Promise((resolve) => execFile("ps", ["-A", ...COLUMNS], OPTIONS, (_, rows) => resolve(parse(rows)))),
  hasVariable: () => undefined,
  isDying: () => false,
  listensOn(pid, port) {
    const found = run("lsof", ["-nPt", "-a", "-p", String(pid), `-iTCP:${port}`, "-sTCP:LISTEN"]);
    return found === undefined ? undefined : found.trim() !== "";
  },
  folderOf: (pid) => /^n(.+)$/m.exec(run("lsof", ["-a", "-p", String(pid), "-d", "cwd", "-Fn"]) ?? "")?.[1],
  workingIn: (folder) => (run("lsof", ["-t", "-a", "-d", "cwd", "--", folder])?.match(/\d+/g) ?? []).map(Number),
  isDebugged: (pid) =>
    /^\s*\S*X| --inspect/.test(run("ps", ["-p", String(pid), "-o", "stat=", "-o", "command="]) ?? ""),
};
