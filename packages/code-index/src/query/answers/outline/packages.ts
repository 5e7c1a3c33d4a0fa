import { posix } from "node:path";
import { roleOf } from "@docent/common/file-role";
import { TomlError } from "smol-toml";
import { type Hit, some } from "../../hit.ts";
import { shorten } from "../../reply/trim.ts";
import type { Session } from "../../session.ts";
import { filesAbove } from "../project-files.ts";
import { listedSymbols } from "./entries.ts";
import { readerOf } from "./manifests.ts";

const MAX_LISTED = 8;
const MAX_COMMAND = 90;
const TASK_FILE =
  /^(?:(?:GNU)?[Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml|Rakefile|tox\.ini|noxfile\.py|Dockerfile|(?:docker-)?compose\.ya?ml|\.gitlab-ci\.yml|\.github\/workflows\/.*(?:test|build|lint|check|\bci\b).*\.ya?ml)$/;

const depthOf = (path: string) => path.split("/").length;

/** One result for each of the product's manifests, the outermost first. */
export async function packageHits(session: Session): Promise<{ hits: Hit[]; gaps: string[] }> {
  const paths = session.view.paths.filter((path) => readerOf(path) && roleOf(path) === "source");
  const hits: Hit[] = [];
  const gaps: string[] = [];
  for (const path of paths.sort((a, b) => depthOf(a) - depthOf(b))) {
    const lines = await session.lines(path);
    try {
      hits.push(...hitsOf(path, lines, session));
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      gaps.push(`${path} has a syntax error in line ${error.line}, so its package is left out.`);
    }
  }
  return { hits, gaps };
}

function hitsOf(file: string, lines: string[], session: Session): Hit[] {
  const has = (name: string) => filesAbove(file, [name], session).length > 0;
  const { name, description, entries = [], commands = [] } = readerOf(file)?.(lines.join("\n"), has) ?? {};
  // Only the one that names a project is the top of a CMake build.
  if (file.endsWith("CMakeLists.txt") && !name) return [];
  const content = [
    ...(description ? [description] : []),
    ...(entries.length > 0 ? [`Entry points: ${some(entries, MAX_LISTED)}`] : []),
    ...(commands.length > 0
      ? [
          `Commands: ${some(
            commands.map((one) => shorten(one, MAX_COMMAND)),
            MAX_LISTED,
          )}`,
        ]
      : []),
  ];
  const symbol = name ?? (file.endsWith(".csproj") ? posix.parse(file).name : undefined);
  return [
    { file, start: 1, end: Math.max(1, lines.length), score: 1, symbol, kind: "package", content, format: "text" },
  ];
}

/** The other files that say how the project is built and tested, with a Makefile's targets. */
export async function taskNotes(session: Session): Promise<string[]> {
  const paths = session.view.paths.filter((path) => TASK_FILE.test(path)).sort((a, b) => depthOf(a) - depthOf(b));
  const facts = await session.facts(paths);
  const files = paths.map((path) => {
    const ofFile = facts.get(path);
    const targets = ofFile ? listedSymbols(ofFile).filter(({ kind }) => kind === "target") : [];
    return targets.length > 0
      ? `${path} (${some(
          targets.map(({ name }) => name),
          2 * MAX_LISTED,
        )})`
      : path;
  });
  return files.length > 0 ? [`How it is built and tested also stands in ${some(files, MAX_LISTED)}.`] : [];
}
