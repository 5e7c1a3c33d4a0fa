import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Defined, Resolver } from "./sampled.ts";

/** A call as a compiler recorded it. `file` is the end of the source's path. */
interface CompiledCall {
  file: string;
  line: number;
  name: string;
  means(definition: Defined): boolean;
}

const OUTSIDE = { path: "", line: 0 };
const run = (program: string, args: string[], cwd?: string) =>
  execFileSync(program, args, { cwd, maxBuffer: 2 ** 30, encoding: "utf8" });

function resolverOf(calls: CompiledCall[]): Resolver {
  const byLine = new Map<string, CompiledCall[]>();
  for (const call of calls)
    byLine.set(`${call.line} ${call.name}`, [...(byLine.get(`${call.line} ${call.name}`) ?? []), call]);
  return async (occurrences, defined) =>
    occurrences.map(({ path, line, name }) => {
      const here = (byLine.get(`${line} ${name}`) ?? []).filter(({ file }) => `/${path}`.endsWith(`/${file}`));
      const meant = defined.filter((one) => one.symbol.name === name && here.some((call) => call.means(one)));
      if (meant.length > 0) return meant.map((one) => ({ path: one.path, line: one.line }));
      return here.length > 0 ? [OUTSIDE] : [];
    });
}

/** What Elixir's compiler reports to a tracer as it compiles these files. */
export function byElixirCompiler(root: string, paths: string[]): Resolver {
  const script = fileURLToPath(new URL("judge_elixir.exs", import.meta.url));
  const rows = run("elixir", [script, ...paths], root)
    .split("\n")
    .map((row) => row.split("\t"));
  return resolverOf(
    rows.map(([file = "", line, module, name = ""]) => ({
      file,
      line: Number(line),
      name,
      means: ({ symbol }) => symbol.qualifiedName === `${module}.${name}`,
    })),
  );
}

interface CompiledClass {
  file: string;
  bases: string[];
  methods: Set<string>;
  code: string;
}

/** Without what compilers put around a name for default arguments, private access and traits. */
const plainName = (method: string) => method.replace(/^access\$/, "").replace(/\$.*/, "");

/** The invocations in the class files below a folder, at the lines that their debug tables give. */
export function byBytecode(folder: string): Resolver {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".class"));
  const classes = new Map<string, CompiledClass>();
  for (const code of run("javap", ["-p", "-c", "-l", ...files.map((file) => join(folder, file))]).split(
    /^(?=Compiled from)/m,
  )) {
    const [, source = "", head = ""] = /^Compiled from "(.*)"\n(.*)/.exec(code) ?? [];
    let plainHead = head;
    while (/<[^<>]*>/.test(plainHead)) plainHead = plainHead.replace(/<[^<>]*>/g, "");
    const [name = "", ...bases] = plainHead
      .replace(/^.*?\b(?:class|interface) /, "")
      .split(/ extends | implements |, ?| \{/);
    const methods = new Set([...code.matchAll(/^ {2}\S.*?([\w$]+)\(/gm)].map(([, method = ""]) => plainName(method)));
    classes.set(name, { file: source, bases, methods, code });
  }

  const declarerOf = (name: string, method: string): string | undefined => {
    const type = classes.get(name);
    return type?.methods.has(method) ? name : type?.bases.map((base) => declarerOf(base, method)).find(Boolean);
  };
  const calls: CompiledCall[] = [];
  for (const [className, { file, code }] of classes) {
    for (const body of code.split("\n\n")) {
      const lines = [...body.matchAll(/^ +line (\d+): (\d+)/gm)].map(([, line, at]) => ({
        line: Number(line),
        at: Number(at),
      }));
      for (const [, at, owner = className, method = ""] of body.matchAll(
        /^ +(\d+): invoke.*Method (?:([\w/$]+)\.)?([\w$]+):/gm,
      )) {
        const line =
          lines
            .filter((entry) => entry.at <= Number(at))
            .sort((a, b) => a.at - b.at)
            .at(-1)?.line ?? 0;
        const name = plainName(method);
        const declarer = declarerOf(owner.replaceAll("/", "."), name) ?? "";
        const holder = declarer
          .replace(/\$(?:Companion|DefaultImpls)?$/, "")
          .split(/[.$]/)
          .at(-1);
        const means = ({ path, symbol }: Defined) => {
          const isInFile = path.endsWith(`/${classes.get(declarer)?.file}`) || path === classes.get(declarer)?.file;
          // A top-level or a local function is compiled into a class that its source does not name.
          const [first, last] = symbol.scope ?? [line, line];
          return (
            isInFile &&
            first <= line &&
            line <= last &&
            (symbol.kind === "function" || symbol.qualifiedName.split(".").at(-2) === holder)
          );
        };
        calls.push({ file, line, name, means });
      }
    }
  }
  return resolverOf(calls);
}
