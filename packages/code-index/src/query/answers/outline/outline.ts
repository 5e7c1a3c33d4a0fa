import { posix } from "node:path";
import { DocentError } from "@docent/common/errors";
import { type Answer, some } from "../../hit.ts";
import type { OutlineIntent } from "../../intents/intent.ts";
import { bothFilters, pathFilterOf } from "../../path-filter.ts";
import { ambiguityNote, noSuchSymbol } from "../links/sentences.ts";
import type { Question } from "../question.ts";
import { matchingFiles } from "../read.ts";
import { outlineFiles } from "./file.ts";
import { outlineFolder } from "./folder.ts";
import { outlineRepository } from "./repository.ts";

const MAX_NAMED = 10;

/** Undefined where a question in words names no file, folder or symbol, and so is about something else. */
export async function answerOutline(intent: OutlineIntent, question: Question): Promise<Answer | undefined> {
  const { session, repository, isRemote, pathFilter } = question;
  const { view } = session;
  const root = isRemote ? undefined : repository.parts.source.location;
  const named = pathFilterOf(intent.subject, view.paths, root);
  const isWhole = named.text === undefined || (intent.subject === repository.projectName && !intent.isExplicit);
  if (isWhole && pathFilter.text === undefined) return outlineRepository(question);

  const [file, ...others] = isWhole ? [] : matchingFiles(intent.subject, question);
  if (file !== undefined && others.length > 0) {
    throw new DocentError(
      "INVALID_INPUT",
      `${intent.subject} could be ${some([file, ...others], MAX_NAMED)}. Name one.`,
    );
  }
  const skipped = file && view.skipped.get(file);
  if (skipped)
    throw new DocentError("RESOURCE_NOT_FOUND", `${file} is not indexed (${skipped}), so it has no outline.`);
  if (file !== undefined) return outlineFiles([{ path: file }], question);

  const filter = isWhole ? pathFilter : bothFilters(named, pathFilter);
  if (view.paths.some(isWhole ? pathFilter.has : named.has)) return outlineFolder({ ...question, pathFilter: filter });
  const definitions = await session.graph.definitions(intent.subject, session.signal);
  const types = definitions.filter(
    ({ symbol }) => symbol.kind !== "constructor" && intent.subject.endsWith(symbol.name),
  );
  if (types.length > 0) {
    const answer = await outlineFiles(
      types.map(({ path, symbol }) => ({ path, within: symbol })),
      question,
    );
    return { ...answer, notes: [...ambiguityNote(intent.subject, types), ...answer.notes] };
  }
  if (!intent.isExplicit) return undefined;
  if (view.isPartial || isWhole) return { intent: "outline", hits: [], total: 0, notes: [] };
  const advice = await adviceFor(intent.subject, question);
  throw new DocentError("RESOURCE_NOT_FOUND", `the index has no file or folder ${intent.subject}. ${advice}`);
}

async function adviceFor(subject: string, question: Question): Promise<string> {
  if (!/[/\\]/.test(subject))
    return `${await noSuchSymbol(subject, question)} The subject "." outlines the repository.`;
  const name = posix.basename(subject);
  const alike = question.session.view.paths.flatMap((path) => {
    const end = `/${path}/`.indexOf(`/${name}/`);
    return end < 0 ? [] : path.slice(0, end + name.length);
  });
  return alike.length > 0 ? `Did you mean ${some([...new Set(alike)])}?` : 'The subject "." outlines the repository.';
}
