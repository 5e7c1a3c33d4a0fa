import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { FILES } from "./layout.ts";
import { type PageList, readPageList } from "./manifest.ts";
import { digest } from "./names.ts";

export interface PartialFile {
  name: string;
  path: string;
  listed: PageList["pages"][number] | undefined;
}

/** Links are not followed, so that nothing outside the output folder is read. */
function namesIn(folder: string): string[] {
  const isPartial = (name: string) => /^[^.].*\.md$/i.test(name) && name !== FILES.compiled;
  const entries = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && isPartial(entry.name),
  );
  return entries.map(({ name }) => name).sort();
}

/** The partials that are there now, in reading order, then any that the user added. */
export function listPartials(folder: string): { files: PartialFile[]; aliases: Map<string, string> } {
  const present = new Set(namesIn(folder));
  const list = readPageList(dirname(folder));
  const listed = new Map(list?.pages.map((page) => [page.file, page]));
  const names = [...new Set([...listed.keys(), ...present])].filter((name) => present.has(name));
  return {
    files: names.map((name) => ({ name, path: join(folder, name), listed: listed.get(name) })),
    aliases: new Map(list?.aliases),
  };
}

/** Changes when any partial in the folder does. */
export function fingerprint(folder: string): string {
  const stamps = namesIn(folder).map((name) => {
    const { size, mtimeMs } = statSync(join(folder, name));
    return `${name} ${size} ${mtimeMs}`;
  });
  return digest([folder, ...stamps].join("\n"));
}
