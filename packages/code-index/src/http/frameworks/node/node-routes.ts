import { fromColons } from "../../paths.ts";
import { ANY, METHODS } from "../../router.ts";
import type { Place } from "../../running/call.ts";
import { placeOf } from "../../running/starts.ts";
import { hasHole, holeFor, textsOf } from "../../running/texts.ts";
import { type Closure, codeIn, eachOf, type Value } from "../../running/values.ts";

export const SCRIPTS = /\.[cm]?[jt]sx?$/;

export const methodOf = (name: string): string | undefined =>
  name === "all" ? ANY : METHODS.find((one) => one.toLowerCase() === name);

/** The methods in a text or a list. One that is only known at run time may be any. */
export function methodsIn(value: Value | undefined): string[] {
  const written = eachOf(value).flatMap(textsOf);
  return written.map((one) => (hasHole(one) || /^all$/i.test(one) ? ANY : one.toUpperCase()));
}

/** A colon that is escaped or doubled is no parameter, and a segment that is a pattern is not known. */
function fromNodePath(path: string): string {
  const parts = path.replace(/\/\(\.\*\)$/, "/*").split(/\\:|::/);
  const isPattern = (segment: string) => /[*?|]/.test(segment.replace(/\{[^{}]*\}/g, ""));
  const segments = parts.map(fromColons).join(":").split("/");
  return segments.map((segment) => (isPattern(segment) ? holeFor("pattern") : segment)).join("/");
}

/** Express 4 writes an optional part `/:id?`, and Express 5 `{/:id}`. Each gives two paths. */
export function pathsOf(value: Value | undefined): string[] {
  return (value?.is === "list" ? value.items : [value]).flatMap((one) => {
    if (one?.is === "text" && one.kind === "pattern") return [`/${holeFor("pattern")}`];
    return textsOf(one).flatMap((path) => {
      const optional = /\{([/.*][^{}]*)\}|(\/:\w+)\?/g;
      return [...new Set([path.replace(optional, ""), path.replace(optional, "$1$2")])].map(fromNodePath);
    });
  });
}

/** A route at "/" is served at its router's own path. */
export const ownPath = (path: string): string => (path === "/" ? "" : path);

export function functionIn(value: Value | undefined): Closure | undefined {
  const code = codeIn(value);
  return code?.is === "function" ? code : undefined;
}

/** A handler without a name is shown by the call that registers it, if it is written there. */
export function placeOfHandler(handler: Closure | undefined, registered: Place): Place | undefined {
  const place = handler && placeOf(handler);
  const isInline = place?.path === registered.path && place.line >= registered.line && place.end <= registered.end;
  return isInline && !place.name ? undefined : place;
}
