import { closeSync, existsSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DocentError } from "@docent/common/errors";
import { StateFile } from "@docent/common/state-file";
import { explainWriteFailure } from "@docent/common/storage-fault";
import * as z from "zod";
import { destination, escapeLabel, escapeText } from "../markdown/escape.ts";
import { changeLinks, headingOf, scanLines } from "../markdown/scan.ts";
import { routeOf } from "../model/urls.ts";
import { FILES } from "../store/layout.ts";
import { readManifest } from "../store/manifest.ts";
import { digest } from "../store/names.ts";
import { pageIndex } from "../store/page-index.ts";
import { readPartial } from "../store/partial.ts";
import { fingerprint, listPartials, type PartialFile } from "../store/partials-folder.ts";

/** Stamps of the partials and of the compiled file, as they were after the last compile. */
const lastCompile = z.object({ key: z.string(), output: z.string(), pages: z.number() });

interface CompiledPage extends PartialFile {
  url: string;
  title: string;
  /** The line that each fragment leads to. */
  lines: Map<string, number>;
  /** The lines that some link leads to. */
  targets: Set<number>;
}

/** Joins a folder of partials into `compiled_docs.md` beside it, a page at a time. */
export function compile({ partialsDir, refresh }: { partialsDir: string; refresh: boolean }) {
  const folder = dirname(partialsDir);
  const path = join(folder, FILES.compiled);
  const key = fingerprint(partialsDir);
  const stamp = () => (existsSync(path) ? `${statSync(path).size} ${statSync(path).mtimeMs}` : "");
  const record = new StateFile(join(folder, FILES.compiledKey), lastCompile, { versionKey: "format" });
  const last = record.readCache();
  if (!refresh && last?.key === key && last.output === stamp()) return { path, pages: last.pages, cached: true };

  const { files, aliases } = listPartials(partialsDir);
  const pages = distinctPages(files);
  if (pages.length === 0) {
    throw new DocentError("INVALID_INPUT", `${partialsDir} holds no pages.`, {
      fix: "Pass the partialsDir of a finished scrape.",
    });
  }
  const link = linker(pages, aliases);
  // A first pass finds which places are linked to, so that only those get an anchor.
  for (const page of pages) linked(page, link);

  try {
    writeCompiled(folder, pages, link);
  } catch (error) {
    throw explainWriteFailure(error, folder);
  }
  record.writeCache({ key, output: stamp(), pages: pages.length });
  return { path, pages: pages.length, cached: false };
}

function writeCompiled(folder: string, pages: CompiledPage[], link: (url: string) => string): void {
  const temporary = join(folder, ".compiling");
  rmSync(temporary, { force: true });
  const file = openSync(temporary, "wx");
  try {
    const title = readManifest(folder)?.scope[0]?.replace(/^https?:\/\/|\/$/g, "") ?? "Documentation";
    const contents = pages.map((page, at) => `- [${escapeLabel(page.title)}](#${anchor(at)})`).join("\n");
    writeFileSync(file, `# ${escapeText(title)}\n\n## Table of contents\n\n${contents}\n`);
    for (const [at, page] of pages.entries()) writeFileSync(file, `\n---\n\n${section(page, at, link)}\n`);
    renameSync(temporary, join(folder, FILES.compiled));
  } finally {
    closeSync(file);
    rmSync(temporary, { force: true });
  }
}

const anchor = (page: number, line?: number) => `page-${page + 1}${line === undefined ? "" : `-${line}`}`;
const anchorTag = (id: string) => `<a id="${id}"></a>`;

function distinctPages(files: PartialFile[]): CompiledPage[] {
  const seen = new Set<string>();
  return files.flatMap((file) => {
    const { url, title, body } = readPartial(file.path);
    const content = digest(`${title}\n${body}`);
    if (file.listed?.omnibus || seen.has(content) || seen.has(url)) return [];
    seen.add(content);
    if (url) seen.add(url);
    const anchors = file.listed?.length === body.length ? file.listed.anchors : [];
    const lines = new Map(anchors.flatMap(([line, ...ids]) => ids.map((id) => [id, line] as const)));
    return [{ ...file, url, title: title || file.name, lines, targets: new Set<number>() }];
  });
}

function linker(pages: CompiledPage[], aliases: Map<string, string>): (url: string) => string {
  const indexOf = pageIndex(pages, aliases);
  return (url) => {
    const [, address = "", fragment = ""] = /^(http[^#]*)(#.*)?$/.exec(url) ?? [];
    const at = indexOf(address + routeOf(fragment));
    const page = at === undefined ? undefined : pages[at];
    if (at === undefined || !page) return url;
    const id = fragment.slice(1);
    const line = page.lines.get(id) ?? page.lines.get(new URLSearchParams(`id=${id}`).get("id") ?? "");
    if (line !== undefined) page.targets.add(line);
    return `#${anchor(at, line)}`;
  };
}

function linked(page: CompiledPage, link: (url: string) => string) {
  const lines = scanLines(readPartial(page.path).body);
  return lines.map((line) => (line.code ? line : { ...line, text: changeLinks(line.text, link) }));
}

function section(page: CompiledPage, at: number, link: (url: string) => string): string {
  const lines = linked(page, link);
  const texts = lines.map(({ text }, line) =>
    page.targets.has(line) ? `${anchorTag(anchor(at, line))}\n\n${text}` : text,
  );
  const heading = lines[0] && headingOf(lines[0]) ? texts.shift() : `# ${escapeText(page.title)}`;
  // A fence that a page leaves open would swallow the pages after it.
  const unclosed = /^[`~]+/.exec(lines.at(-1)?.open ?? "")?.[0];
  if (unclosed) texts.push(unclosed);
  const source = page.url && `Source: <${page.url.replace(/[\s<>]/g, destination)}>`;
  return [anchorTag(anchor(at)), heading, source, texts.join("\n").replace(/^\n+/, "")].filter(Boolean).join("\n\n");
}
