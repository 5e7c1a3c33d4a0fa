import { roleOf } from "@docent/common/file-role";
import type { Route } from "../../../http/routes.ts";
import { comparePaths, some } from "../../hit.ts";
import { endpointIn } from "../../intents/endpoint.ts";
import type { Session } from "../../session.ts";
import { findLines } from "../text/find-lines.ts";
import { textNeedle } from "../text/text.ts";
import { noSuchRoute } from "./sentences.ts";

/** The notes for something that no route serves. A framework that is not read still writes its paths down. */
export async function notesOfUnserved(asked: string | undefined, routes: Route[], session: Session): Promise<string[]> {
  const notes = [noSuchRoute(asked, routes)];
  const path = asked === undefined ? undefined : endpointIn(asked)?.path;
  const fixedStart = /^\/[^/{:?<][^{:?<]*/.exec(path ?? "")?.[0];
  if (!fixedStart) return notes;
  const places = await placesOfPath(fixedStart, routes, session);
  if (places.length === 0) return notes;
  return [...notes, `${fixedStart} is written at ${some(places)}: in a request, or in a route that could not be read.`];
}

/** The lines of the product that begin a text with the path, in the files that gave no route. */
async function placesOfPath(path: string, routes: Route[], session: Session): Promise<string[]> {
  const quoted = ['"', "'", "`"].map((quote) => `${quote}${path}`);
  const isSource = (file: string) => roleOf(file) === "source";
  const files = await findLines(textNeedle(quoted, { wholeWord: false }), session.view.scope, isSource, session);
  const withRoutes = new Set(routes.map(({ place }) => place.path));
  return files
    .filter(({ file }) => !withRoutes.has(file))
    .sort((a, b) => comparePaths(a.file, b.file))
    .flatMap(({ file, places }) => places.map(({ line }) => `${file}:${line}`));
}
