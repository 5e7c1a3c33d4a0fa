import { posix } from "node:path";
import { folderOf, foldersAbove } from "../../../../languages/path-index.ts";
import { textOfFile } from "../../project-files.ts";
import {
  anyOf,
  byFile,
  byLine,
  type ChosenFile,
  type ChosenTest,
  distinct,
  eachSpelt,
  folderWith,
  type Run,
  type Runner,
} from "./runner.ts";

const SYSTEMS = /^(?:linux|darwin|windows|unix|\w+bsd|js|wasm|amd64|arm64|cgo|race|ignore)$/;
const CTEST = ["ctest", "--test-dir", "build"];

const testsOf = (files: ChosenFile[]) => files.flatMap(({ tests }) => tests);
const namesOf = (files: ChosenFile[]) => distinct(testsOf(files).map(({ name }) => name));
const holderOf = (_file: ChosenFile, { holder = "" }: ChosenTest) => holder;
const classOf = (_file: ChosenFile, { holder = "" }: ChosenTest) => holder.replace(/.*\./, "");

/** For a language with one runner, which is started in the folder of a project's manifest. */
function besides(manifest: string, run: Omit<Run, "folder">): Runner {
  return async (path, session) => {
    const folder = folderWith([manifest], path, session);
    return folder === undefined ? undefined : { folder, ...run };
  };
}

const packageOf = (folder: string) => (folder === "." ? folder : `./${folder}`);

export const go: Runner = async (path, session) => {
  const folder = folderWith(["go.mod"], path, session);
  const [, condition = ""] = /^\/\/go:build (.+)/m.exec(await textOfFile(path, session)) ?? [];
  const tags = condition.match(/(?<![!\w.])\w+(?![\w.])/g)?.filter((tag) => !SYSTEMS.test(tag)) ?? [];
  const select = (files: ChosenFile[]) => {
    const packages = distinct(files.map((file) => packageOf(posix.dirname(file.path))));
    // A suite's methods are run by a test of another name.
    const hasSuite = testsOf(files).some(({ holder }) => holder !== undefined);
    return hasSuite ? packages : [...packages, "-run", `^(${anyOf(namesOf(files))})$`];
  };
  const program = ["go", "test", ...(tags.length > 0 ? ["-tags", tags.join(",")] : [])];
  return folder === undefined
    ? undefined
    : { folder, program, select, selectFolders: (folders) => folders.map(packageOf) };
};

export const rust = besides("Cargo.toml", {
  program: ["cargo", "test"],
  select: (files) => [
    "--",
    ...distinct(testsOf(files).map(({ holder, name }) => [...(holder ? holder.split(".") : []), name].join("::"))),
  ],
});

export const elixir = besides("mix.exs", { program: ["mix", "test"], select: byLine });

export const php = besides("composer.json", {
  program: ["vendor/bin/phpunit"],
  select(files) {
    const patterns = eachSpelt(
      files,
      (file, test) => `${classOf(file, test)}::`,
      (file, test) => `${classOf(file, test)}::${test.name}\\b`,
    );
    return ["--filter", `/\\b(${patterns.join("|")})/`];
  },
});

export const swift = besides("Package.swift", {
  program: ["swift", "test"],
  select: (files) => [
    "--filter",
    eachSpelt(files, classOf, (file, test) => `${classOf(file, test)}/${test.name}`).join("|"),
  ],
});

export const lua: Runner = async () => ({ folder: ".", program: ["busted"], select: byFile });

export const dart: Runner = async (path, session) => {
  const folder = folderWith(["pubspec.yaml"], path, session);
  const isFlutter = (await textOfFile(path, session)).includes("package:flutter_test/");
  return folder === undefined
    ? undefined
    : { folder, program: [isFlutter ? "flutter" : "dart", "test"], select: byFile };
};

export const csharp: Runner = async (path, session) => {
  const projects = session.view.paths.filter((other) => other.endsWith(".csproj"));
  const [project] = foldersAbove(path).flatMap((folder) => projects.filter((other) => folderOf(other) === folder));
  if (!project) return undefined;
  const select = (files: ChosenFile[]) => {
    const names = eachSpelt(files, holderOf, (file, test) => `${classOf(file, test)}.${test.name}`);
    return ["--filter", names.map((name) => `FullyQualifiedName~${name}`).join("|")];
  };
  return { folder: posix.dirname(project), program: ["dotnet", "test"], select };
};

export const ruby: Runner = async (path, session) => {
  const bundled = folderWith(["Gemfile"], path, session);
  const folder = bundled ?? ".";
  const start = bundled === undefined ? [] : ["bundle", "exec"];
  if (path.endsWith("_spec.rb")) return { folder, program: [...start, "rspec"], select: byLine };
  if (session.view.files.has(posix.join(folder, "bin/rails")))
    return { folder, program: ["bin/rails", "test"], select: byLine };
  // Ruby itself runs only the first file that it is given.
  const loadsEach = ["-Ilib", "-Itest", "-e", "Dir[*ARGV.shift(ARGV.size)].each { |file| load file }"];
  const selectFolders = (folders: string[]) => folders.map((one) => `${one}/{*_test,test_*,spec_*}.rb`);
  return { folder, program: [...start, "ruby", ...loadsEach], select: byFile, selectFolders };
};

/** GoogleTest reads its filter from the environment. Where a project is built is not in its files, so that is the usual folder. */
export const googleTest: Runner = async () => ({
  folder: ".",
  program: ["env"],
  select(files) {
    const patterns = eachSpelt(
      files,
      (file, test) => `*${classOf(file, test)}*`,
      (file, test) => `*${classOf(file, test)}*.${test.name}*`,
    );
    return [`GTEST_FILTER=${patterns.join(":")}`, ...CTEST];
  },
  selectFolders: () => CTEST,
});
