import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isInside } from "@docent/common/files";
import { grouped } from "@docent/common/lists";
import { pathKey, segmentsOf } from "@docent/common/url-paths";
import { append } from "../model/maps.ts";
import { basePathsOf } from "../model/servers.ts";
import type { Operation, Spec } from "../model/types.ts";

const keyOf = (method: string, path: string) => `${method} ${pathKey(segmentsOf(path).join("/")).toLowerCase()}`;

/** The routes that no spec describes. `root` is the folder that services' folders are relative to. */
export function uncoveredRoutes(routes: Operation[], specs: Spec[], root: string | undefined): Operation[] {
  const operations = specs.flatMap((spec) => spec.operations).filter(({ isWebhook }) => !isWebhook);
  const byKey = new Map<string, Operation[]>();
  for (const operation of operations) for (const key of keysOf(operation)) append(byKey, key, operation);
  const byName = grouped(operations, ({ name }) => name);
  const twins = grouped(routes, ({ method, path }) => keyOf(method, path));

  return routes.filter((route) => {
    const key = keyOf(route.method, route.path);
    const mounted = (byName.get(route.name) ?? []).filter((operation) => isMountedAs(operation, route));
    const describing = [...(byKey.get(key) ?? []), ...mounted];
    if (twins.get(key)?.length === 1) return describing.length === 0;
    // Of several services with one route, a spec describes the one in whose folder it lies.
    return !describing.some(({ spec }) => root && liesIn(spec, join(root, route.service ?? "")));
  });
}

/** A proxy or the server's settings may supply the start of a base path, so the code may hold any tail of it. */
function keysOf(operation: Operation): string[] {
  const { method, path } = operation;
  const tails = basePathsOf(operation)
    .map(segmentsOf)
    .flatMap((base) => base.map((_, start) => base.slice(start).join("/")));
  return ["", ...tails].map((tail) => keyOf(method, `${tail}/${path}`));
}

/** A spec may leave out the prefix under which the code mounts an operation of the same name. */
function isMountedAs({ method, path }: Operation, route: Operation): boolean {
  return method === route.method && pathKey(route.path).endsWith(pathKey(path));
}

function liesIn({ url }: Spec, folder: string): boolean {
  return url.protocol === "file:" && isInside(folder, fileURLToPath(url));
}
