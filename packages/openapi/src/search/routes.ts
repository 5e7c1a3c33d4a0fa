import { fitOf, isVersion, pathKey, segmentsOf, withoutOrigin } from "@docent/common/url-paths";
import { percentDecoded } from "../loading/references.ts";
import { append } from "../model/maps.ts";
import { serversOf } from "../model/servers.ts";
import type { Operation } from "../model/types.ts";

export interface RouteMatch {
  operation: Operation;
  /** Higher where more of the path is matched by fixed text. */
  fit: number;
}

const MAX_SEGMENTS = 40;
const OPEN_ENDED = /\{(\+\w+|\w*(path|ref|file_?name|[+*]))\}$/i;

/** Finds operations by URL template, or by a path or URL with real values in it. */
export class Routes {
  readonly #byKey = new Map<string, Operation[]>();
  readonly #byLength = new Map<number, { operation: Operation; segments: string[] }[]>();

  constructor(operations: Operation[]) {
    for (const operation of operations) {
      append(this.#byKey, pathKey(operation.path), operation);
      const segments = segmentsOf(operation.path.toLowerCase());
      append(this.#byLength, segments.length, { operation, segments });
    }
  }

  withKey(key: string): Operation[] {
    return this.#byKey.get(key) ?? [];
  }

  /** The operations that a request to this address would reach, the best first. */
  match(address: string): RouteMatch[] {
    const given = segmentsOf(pathKey(withoutOrigin(address)))
      .slice(0, MAX_SEGMENTS)
      .map((segment) => percentDecoded(segment).toLowerCase());
    let matches = this.#matchSegments(given);
    // The value of a last parameter such as `{path}` may hold slashes.
    for (let end = given.length - 1; matches.length === 0 && end > 1; end--) {
      matches = this.#matchSegments(given.slice(0, end)).filter(({ operation }) => OPEN_ENDED.test(operation.path));
    }
    return matches;
  }

  #matchSegments(given: string[]): RouteMatch[] {
    const matches: RouteMatch[] = [];
    // The address may hold the server's base path, or lack a version that the spec's paths start with.
    for (let length = given.length + 2; length >= Math.min(1, given.length); length--) {
      const extra = given.slice(0, Math.max(0, given.length - length));
      for (const { operation, segments } of this.#byLength.get(length) ?? []) {
        const missing = segments.slice(0, Math.max(0, length - given.length));
        const fit = fitOf(segments.slice(missing.length), given.slice(extra.length));
        if (fit === undefined || !missing.every(isVersion) || !isBase(extra, operation)) continue;
        matches.push({ operation, fit: fit - (extra.length + missing.length) * 0.01 });
      }
    }
    return matches.sort((a, b) => b.fit - a.fit);
  }
}

function isBase(extra: string[], operation: Operation): boolean {
  if (extra.every(isVersion)) return true;
  const tail = `/${extra.join("/")}`;
  return serversOf(operation.spec, operation).some((server) => server.toLowerCase().endsWith(tail));
}
