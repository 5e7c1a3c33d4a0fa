import { bestFits } from "../../../http/matching.ts";
import { type Requests, readRequests } from "../../../http/requests.ts";
import { MAX_ROUTES, type Routes, readRoutes } from "../../../http/routes.ts";
import type { View } from "../../../indexing/view.ts";
import type { Repository } from "../../../repositories/repository.ts";
import { some } from "../../hit.ts";
import { Session } from "../../session.ts";
import { sourcesOf } from "./sources.ts";

export interface Opened {
  session: Session;
  repository: Repository;
}

const routesByView = new WeakMap<View, Promise<Routes>>();
const requestsByView = new WeakMap<View, Promise<Requests>>();

/** Reads once for each view. Several calls may wait for one reading, so none of them can abort it. */
export function once<Found>(
  cache: WeakMap<View, Promise<Found>>,
  { view }: Session,
  read: (own: Session) => Promise<Found>,
) {
  const known = cache.get(view);
  if (known) return known;
  const reading = Session.open(view, new AbortController().signal).then(read);
  cache.set(view, reading);
  reading.catch(() => cache.delete(view));
  return reading;
}

export function routesOf({ session, repository }: Opened): Promise<Routes> {
  return once(routesByView, session, (own) => readRoutes(sourcesOf(own, repository)));
}

export function requestsOf(opened: Opened): Promise<Requests> {
  return once(requestsByView, opened.session, async (own) => {
    const { routes } = await routesOf(opened);
    return readRequests(sourcesOf(own, opened.repository), routes);
  });
}

export function gapsOfRoutes({ unfinished, isCut }: Routes): string[] {
  return [
    ...(unfinished.length > 0
      ? [`Routes may be missing, as ${some(unfinished)} could not be followed to the end.`]
      : []),
    ...(isCut ? [`Only the first ${MAX_ROUTES} routes were read.`] : []),
  ];
}

/** For a path that no route serves: the mounts that may answer it all the same. */
export function gapsAt(path: string | undefined, { unread }: Routes): string[] {
  return (path === undefined ? [] : bestFits(undefined, path, unread)).map(
    ({ endpoint: { place } }) =>
      `What is mounted at ${place.path}:${place.line} may answer it. Its routes could not be read.`,
  );
}

export function gapsOfRequests({ unfinished }: Requests): string[] {
  return unfinished.length > 0
    ? [`Requests may be missing, as ${some(unfinished)} could not be followed to the end.`]
    : [];
}
