import { posix } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import * as z from "zod";

/** What a package's manifest says of it. */
export interface Manifest {
  name?: string;
  description?: string;
  /** Its programs and its main module, each as `name: target`. */
  entries?: string[];
  /** How it is built and tested. */
  commands: string[];
}

/** `has` tells whether a file lies beside the manifest or in a folder above it. */
type Reader = (text: string, has: (name: string) => boolean) => Manifest;

const text = z.string().optional().catch(undefined);
const table = z.record(z.string(), z.unknown()).catch({});
const about = z.object({ name: text, description: text, scripts: table }).catch({ scripts: {} });
const packageJson = z.object({ main: text, bin: z.union([z.string(), table]) }).catch({ bin: {} });
const pyproject = z.object({ project: about, tool: z.object({ poetry: about }).catch({ poetry: { scripts: {} } }) });

const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const MAIN_SCRIPTS = /^(?:build|test|start|dev|lint|typecheck|check)$/;

const pairsOf = (entries: Record<string, unknown>) =>
  Object.entries(entries).flatMap(([name, value]) => (typeof value === "string" ? `${name}: ${value}` : []));

/** The usual scripts come first, with what they run. */
function scriptsOf(runner: string, scripts: Record<string, unknown>): string[] {
  const names = Object.keys(scripts);
  const main = names.filter((name) => MAIN_SCRIPTS.test(name)).map((name) => `${runner} ${name} (${scripts[name]})`);
  return [...main, ...names.filter((name) => !MAIN_SCRIPTS.test(name)).map((name) => `${runner} ${name}`)];
}

const npm: Reader = (source, has) => {
  const json = parseJsonc(source);
  const { scripts, ...facts } = about.parse(json);
  const { main, bin } = packageJson.parse(json);
  const [, manager = "npm"] = Object.entries(LOCK_FILES).find(([file]) => has(file)) ?? [];
  const entries = [...pairsOf(typeof bin === "string" ? { bin } : bin), ...pairsOf({ main })];
  return { ...facts, entries, commands: scriptsOf(`${manager} run`, scripts) };
};

const python: Reader = (source, has) => {
  const { project, tool } = pyproject.parse(parseToml(source));
  const { scripts, ...facts } = project.name ? project : tool.poetry;
  const manager = ["uv", "poetry"].find((name) => has(`${name}.lock`));
  const install = manager === "uv" ? "uv sync" : `${manager ?? "pip"} install${manager ? "" : " -e ."}`;
  const test = source.includes("pytest") || has("pytest.ini") ? [`${manager ? `${manager} run ` : ""}pytest`] : [];
  return { ...facts, entries: pairsOf(scripts), commands: [install, ...test] };
};

const cargo: Reader = (source) => {
  const { name, description } = about.parse(parseToml(source).package);
  return { name, description, commands: ["cargo build", "cargo test"] };
};

const composer: Reader = (source) => {
  const { scripts, ...facts } = about.parse(parseJsonc(source));
  return { ...facts, commands: ["composer install", ...scriptsOf("composer run", scripts)] };
};

/** For a manifest whose tool has the same commands in every project. */
function plain(name: RegExp | undefined, ...commands: string[]): Reader {
  return (source) => ({ name: name?.exec(source)?.[1], commands });
}

const maven: Reader = (source, has) => {
  const tool = has("mvnw") ? "./mvnw" : "mvn";
  return plain(
    /<artifactId>(.+?)</,
    `${tool} package`,
    `${tool} test`,
  )(source.replace(/<parent>.*?<\/parent>/s, ""), has);
};

const gradle: Reader = (_source, has) => {
  const tool = has("gradlew") ? "./gradlew" : "gradle";
  return { commands: [`${tool} build`, `${tool} check`] };
};

/** By a file's name, or by its ending. */
const READERS: Record<string, Reader> = {
  "package.json": npm,
  "pyproject.toml": python,
  "setup.py": plain(/\bname ?= ?["'](.+?)["']/, "pip install -e ."),
  "Cargo.toml": cargo,
  "composer.json": composer,
  "pom.xml": maven,
  "build.gradle": gradle,
  "build.gradle.kts": gradle,
  "build.sbt": plain(/\bname := "(.+?)"/, "sbt compile", "sbt test"),
  "go.mod": plain(/^module (\S+)/m, "go build ./...", "go test ./..."),
  "mix.exs": plain(/\bapp: :(\w+)/, "mix compile", "mix test"),
  "Package.swift": plain(/\bname: "(.+?)"/, "swift build", "swift test"),
  "pubspec.yaml": plain(/^name: *(\S+)/m, "dart pub get", "dart test"),
  "CMakeLists.txt": plain(/^\s*project\(\s*([\w-]+)/im, "cmake -B build", "cmake --build build"),
  ".csproj": plain(undefined, "dotnet build", "dotnet test"),
  ".gemspec": plain(/\.name *= *["'](.+?)["']/, "bundle install"),
};

export function readerOf(path: string): Reader | undefined {
  const key = [posix.basename(path), posix.extname(path)].find((one) => Object.hasOwn(READERS, one));
  return key === undefined ? undefined : READERS[key];
}
