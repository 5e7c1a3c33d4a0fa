import { embedQuery } from "@docent/retrieval/pipeline";
import type { Repository } from "../../repositories/repository.ts";
import type { Question } from "../answers/question.ts";
import { inTime } from "../wait.ts";

const NEAREST = 60;
/** With more of them missing, vectors would only favour the files that happen to have theirs. */
const MOST_MISSING = 0.1;
const FIRST_WAIT = { ms: 1500, chunks: 3000 };

const waitedFor = new WeakSet<Repository>();

/** Once after a start, so that the first answer ranks like the next where that costs only a moment. */
async function awaitVectors({ embeddings, repository, session }: Question): Promise<void> {
  if (waitedFor.has(repository) || session.view.isPartial) return;
  waitedFor.add(repository);
  const { commits } = repository.parts;
  const ready = async () => {
    const embedder = embeddings.status().state === "downloading" ? undefined : await embeddings.settled();
    if (embedder && (commits.missing(embedder.id) ?? 0) <= FIRST_WAIT.chunks) await commits.fill();
  };
  await inTime(ready(), FIRST_WAIT.ms);
}

/** The chunks closest in meaning, each from 0 to 1; none, with a note, while search is by words alone. */
export async function nearestChunks(question: Question): Promise<{ scores: Map<number, number>; notes: string[] }> {
  const { embeddings, repository, session, text } = question;
  const { view, signal } = session;
  const lexical = (why?: string) => ({ scores: new Map(), notes: why ? [`Ranked by words alone: ${why}.`] : [] });
  await awaitVectors(question);
  const embedder = embeddings.current();
  if (!embedder) {
    const { state } = embeddings.status();
    if (state === "off") return lexical();
    return lexical(state === "unavailable" ? "embeddings are unavailable" : "the embedding model is not ready yet");
  }
  const missing = repository.parts.commits.missing(embedder.id);
  if (missing === undefined || missing > view.chunkCount * MOST_MISSING) return lexical("vectors are still being made");

  const vector = await embedQuery(embedder, text, signal);
  if (!vector) return lexical("embeddings are unavailable");
  const scope = session.scopeOf(question.pathFilter);
  const nearest = await view.reader.nearest({ model: embedder.id, vector, scope, limit: NEAREST }, signal);
  // Models differ in how far apart they put things, so only the spread within one answer means anything.
  const [best = 0, worst = 0] = [nearest[0]?.score, nearest.length < NEAREST ? 0 : nearest.at(-1)?.score];
  const kept = nearest.filter(({ score }) => score > Math.max(0, worst));
  return { scores: new Map(kept.map(({ id, score }) => [id, (score - worst) / (best - worst)])), notes: [] };
}
