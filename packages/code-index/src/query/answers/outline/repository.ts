import { posix } from "node:path";
import { roleOf } from "@docent/common/file-role";
import type { View } from "../../../indexing/view.ts";
import { isCodeLanguage, languageOf } from "../../../languages/registry.ts";
import { type Answer, type Hit, inTurns, named, type Remarks, some } from "../../hit.ts";
import type { Session } from "../../session.ts";
import { pageOf, type Question } from "../question.ts";
import { shortName } from "../related.ts";
import { layoutNotes } from "./layout.ts";
import { mostUsedHits } from "./most-used.ts";
import { packageHits, taskNotes } from "./packages.ts";
import { readmeHits } from "./readme.ts";

const TOKENS_EACH = 200;
const MAX_NAMED = 15;
const TOOLING = /(?:^|\/)(?:scripts?|dev|tools?|hack|\.\w+)\//;
const ENTRY_FILE = /^(?:__main__|main|index|app|server|cli|manage|wsgi|asgi|Program|lib)$/;

interface Overview extends Remarks {
  readme: Hit[];
  /** By what they are called in a note. */
  sections: Record<string, Hit[]>;
}

const overviews = new WeakMap<View, Overview>();

/** What a repository is. Its packages, entry points and most used symbols take turns, and a note names those that follow. */
export async function outlineRepository(question: Question): Promise<Answer> {
  const { session, offset } = question;
  const overview = overviews.get(session.view) ?? (await overviewOf(session));
  overviews.set(session.view, overview);
  const all = [...overview.readme, ...inTurns(Object.values(overview.sections))];
  const hits = pageOf(all, question);
  const notes = [...overview.notes];
  for (const [title, section] of Object.entries(overview.sections)) {
    const later = section.filter((hit) => !hits.includes(hit)).map(mentionOf);
    if (later.length > 0) notes.push(`More ${title}: ${some(later, MAX_NAMED)}.`);
  }
  const { gaps } = overview;
  return {
    intent: "outline",
    hits,
    total: all.length,
    notes: offset === 0 ? notes : [],
    gaps,
    tokensEach: TOKENS_EACH,
  };
}

function mentionOf({ file, symbol, kind }: Hit): string {
  if (kind === "package") return posix.dirname(file);
  return symbol && !/^main$/i.test(shortName(symbol).replace(/.*\./, ""))
    ? `${symbol.replace(/.*\./, "")} (${file})`
    : file;
}

async function overviewOf(session: Session): Promise<Overview> {
  const packages = await packageHits(session);
  const sections = {
    packages: packages.hits,
    "entry points": await entryHits(
      packages.hits.map(({ file }) => posix.dirname(file)),
      session,
    ),
    "of the most used symbols": await mostUsedHits(session),
  };
  const notes = [...layoutNotes(session.view.paths), ...(await taskNotes(session))];
  return { readme: await readmeHits(session), sections, notes, gaps: packages.gaps };
}

/** The functions named main, and the files that have an entry point's usual name at the top of a package. */
async function entryHits(packageFolders: string[], session: Session): Promise<Hit[]> {
  const { view, graph, signal } = session;
  const isProduct = (path: string) => roleOf(path) === "source" && isCodeLanguage(languageOf(path));
  const related = ["entry point"];
  const mains = [...(await graph.definitions("main", signal)), ...(await graph.definitions("Main", signal))]
    .filter(({ path, symbol }) => symbol.name === (path.endsWith(".cs") ? "Main" : "main"))
    .filter(({ path, symbol }) => isProduct(path) && !symbol.scope && ["function", "method"].includes(symbol.kind))
    .map(({ path: file, symbol }): Hit => {
      const { start, end, signature } = symbol;
      return { file, start, end, score: 1, ...named(symbol), content: [signature], format: "text", related };
    });
  const byFile = new Map(mains.map((hit) => [hit.file, hit]));

  const tops = new Set([".", ...packageFolders]);
  const isNearTop = (path: string) => {
    const folder = posix.dirname(path);
    // An index file only counts in a package's own folder or its src, since every folder may have one.
    const mayLieDeeper = !/^(?:index|lib)\./.test(posix.basename(path)) || posix.basename(folder) === "src";
    const above = posix.dirname(folder).replace(/(?:^|\/)src$/, "") || ".";
    return (
      tops.has(folder) ||
      (mayLieDeeper && (tops.has(posix.dirname(folder)) || (path.endsWith(".py") && tops.has(above))))
    );
  };
  const isEntry = (path: string) => ENTRY_FILE.test(posix.parse(path).name) && isProduct(path) && isNearTop(path);
  const usual = view.paths.filter(isEntry);
  for (const file of usual) {
    const end = Math.max(1, (await session.lines(file)).length);
    const hit: Hit = {
      file,
      start: 1,
      end,
      score: 1,
      content: [],
      format: "text",
      related: ["entry point, by its name"],
    };
    if (!byFile.has(file)) byFile.set(file, hit);
  }
  const rankOf = ({ file }: Hit) =>
    Number(TOOLING.test(file)) * 200 + Number(!usual.includes(file)) * 100 + file.split("/").length;
  return [...byFile.values()].sort((a, b) => rankOf(a) - rankOf(b) || (a.file < b.file ? -1 : 1));
}
