import type { Question } from "../../answers/question.ts";
import type { Remarks } from "../../hit.ts";
import { addScore, bestScore, type FileScores, scaled } from "../file-scores.ts";
import { type Ranking, rank, rankFiles, scoresByFile } from "../rank.ts";
import { MAX_TERMS, searchTermsOf } from "../search-terms.ts";
import { nearestChunks } from "../semantic.ts";
import { ledBy, readSpots, shownAt } from "../spots.ts";
import { CLUES, RELEVANT } from "../weights.ts";
import { definersOfNames } from "./definers.ts";
import { framesAmong, spotsOf } from "./frames.ts";
import { pastCommits } from "./past-commits.ts";
import { sharedPhrases } from "./phrases.ts";
import { type Place, placesIn } from "./places.ts";
import { isMostlyTrace, reportOf } from "./report.ts";
import { reportTerms } from "./report-terms.ts";
import { changedBySimilar } from "./similar-commits.ts";

const CUT = `Of this long query, the title and the ${MAX_TERMS} most repeated words were searched for. Ask for others apart.`;

/** The files that a report is likeliest to be about, one result each. A stack trace gives its frames first. */
export async function rankReport(question: Question): Promise<Ranking & Remarks> {
  const { session, text, pathFilter: filter } = question;
  const project = question.repository.projectName;
  const history = pastCommits(question);
  const report = reportOf(text);
  const title = searchTermsOf(report.title, project);
  const words = reportTerms(report.text);
  const places = placesIn(text, session.view.paths, project).filter(({ path }) => filter.has(path));

  const semantic = await nearestChunks({ ...question, text: report.title || report.text });
  const byTitle = await rank(title, session, { semantic: semantic.scores, filter });
  const byWords = await rank(words, session, { filter });
  const clues: [number, FileScores][] = [
    [CLUES.title, scaled(scoresByFile(byTitle))],
    [CLUES.words, scaled(scoresByFile(byWords))],
    [CLUES.phrases, sharedPhrases(report.text, [...byWords.head, ...byTitle.head])],
    [CLUES.places, pointedTo(places)],
    [CLUES.definitions, await definersOfNames(report.prose, session)],
    [CLUES.history, changedBySimilar(await history, words, title)],
  ];
  const ranking = await rankFiles(combined(clues, question), byWords.reading);

  const frames = await readSpots(await spotsOf(framesAmong(places), session), session);
  const shown = isMostlyTrace(report) ? ledBy(frames, ranking) : shownAt(frames, ranking);
  return { ...shown, notes: semantic.notes, gaps: words.isCut ? [CUT] : [] };
}

/** Frames count less the further out they are, and other paths the more of them there are. */
function pointedTo(places: Place[]): FileScores {
  const mentioned = new Set(places.filter(({ line }) => line === undefined).map(({ path }) => path));
  const scores: FileScores = new Map([...mentioned].map((path) => [path, 1 / Math.sqrt(mentioned.size)]));
  const inFrames = [...new Set(framesAmong(places).map(({ path }) => path))];
  for (const [depth, path] of inFrames.entries()) scores.set(path, Math.max(scores.get(path) ?? 0, 1 / (depth + 1)));
  return scores;
}

/** The relevant files in scope, by the weighted sum of their clues. */
function combined(clues: [number, FileScores][], { session, pathFilter }: Question): FileScores {
  const sums: FileScores = new Map();
  for (const [weight, scores] of clues) {
    for (const [path, score] of scores) {
      if (session.view.files.has(path) && pathFilter.has(path))
        addScore(sums, path, weight * score * session.priorOf(path));
    }
  }
  const floor = bestScore(sums) * RELEVANT;
  return new Map([...sums].filter(([, score]) => score >= floor));
}
