import { DocentError } from "@docent/common/errors";
import type { ToolContext, ToolReply } from "@docent/common/tools/definition";
import type { Embeddings } from "@docent/retrieval/embeddings";
import type { z } from "zod";
import type { Tracker } from "../indexing/tracker.ts";
import type { Repository } from "../repositories/repository.ts";
import type { query } from "../tools.ts";
import { answerChanges } from "./answers/git/changes.ts";
import { answerHistory } from "./answers/git/history.ts";
import { branchesNamedIn } from "./answers/git/revisions.ts";
import { answerLiteral } from "./answers/literal.ts";
import type { Question } from "./answers/question.ts";
import { answerRead, answerWholeFile } from "./answers/read.ts";
import { answerDefinition, answerRelation } from "./answers/relations.ts";
import { answerName, answerSearch } from "./answers/search.ts";
import type { Answer } from "./hit.ts";
import type { Intent } from "./intents/intent.ts";
import { interpret } from "./intents/interpret.ts";
import { settlePlaces } from "./intents/places.ts";
import { bothFilters, pathFilterOf } from "./path-filter.ts";
import { indexNotes } from "./reply/notes.ts";
import { toReply } from "./reply/reply.ts";
import { Session } from "./session.ts";
import { filesProgress, inTime, withProgress } from "./wait.ts";

export type QueryArguments = z.output<typeof query.input>;
export type QueryReply = ToolReply<z.output<typeof query.output>>;

export interface QueryContext extends ToolContext {
  repository: Repository;
  embeddings: Embeddings;
  waitMs: number;
}

/** More would leave no room for code. */
const MAX_RESULTS = 100;

export async function answerQuery(args: QueryArguments, context: QueryContext): Promise<QueryReply> {
  const { repository, embeddings, caller, signal } = context;
  const intent = interpret(args);
  const asked = args.branch?.trim() || undefined;
  let tracker: Tracker | undefined;
  let branches: Awaited<ReturnType<typeof branchesNamedIn>> | undefined;
  const update = async () => {
    tracker = await repository.tracker(asked, { commitsOnly: caller.remote });
    if (intent.kind === "changes" || intent.kind === "history") {
      branches = await branchesNamedIn(intent, asked, repository, signal);
      if (branches.branch !== undefined) tracker = await repository.tracker(branches.branch);
      const view = await tracker.update();
      await repository.fetchIfLacking(view.commit);
      return view;
    }
    return tracker.update();
  };
  const fresh = await withProgress(inTime(update(), context.waitMs), context, () => filesProgress(tracker));
  const view = fresh ?? tracker?.partial();

  const offset = args.offset ?? 0;
  let answer: Answer = { intent: intent.kind === "name" ? "search" : intent.kind, hits: [], total: 0, notes: [] };
  if (view) {
    const root = caller.remote ? undefined : repository.parts.source.location;
    const places = settlePlaces(intent, view.paths, root);
    answer = await dispatch(places.intent, {
      text: args.query,
      offset,
      pathFilter: bothFilters(pathFilterOf(args.path, view.paths, root), places.selected),
      limit: Math.min(args.maxResults, MAX_RESULTS),
      session: new Session(view, signal),
      repository,
      embeddings,
      isWorkingTree: tracker === repository.workingTree,
      isRemote: caller.remote,
      branches,
    });
    answer.notes.unshift(...places.notes);
  }
  const notes = indexNotes({
    repository,
    tracker,
    view,
    isFresh: fresh !== undefined,
    answer,
    isRemote: caller.remote,
  });
  const heading = {
    repo: repository.parts.source.name,
    branch: view?.branch ?? asked ?? "",
    commit: view?.commit ?? "",
  };
  return toReply({ ...heading, query: args.query, offset }, { ...answer, notes: [...notes, ...answer.notes] });
}

async function dispatch(intent: Intent, question: Question): Promise<Answer> {
  switch (intent.kind) {
    case "read":
      return (await answerRead(intent, question)) ?? answerSearch(question);
    case "text":
      return answerLiteral(intent, question);
    case "regex":
      throw new DocentError("INVALID_INPUT", "regular expressions cannot be searched for. Ask for exact text.");
    case "definition":
      return answerDefinition(intent, question);
    case "history":
      return answerHistory(intent, question);
    case "changes":
      return answerChanges(intent, question);
    case "name":
      return (await answerWholeFile(question)) ?? answerName(intent.name, question);
    case "search":
      return (await answerWholeFile(question)) ?? answerSearch(question);
    default:
      return answerRelation(intent.kind, intent, question);
  }
}
