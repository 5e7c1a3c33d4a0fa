import { textOf } from "../running/texts.ts";
import { text, type Value } from "../running/values.ts";

/** Some clients resolve a URL as a browser does, so that one with a slash at its start drops the base's own path. */
export function baseFor(url: Value | undefined, base: Value | undefined): Value | undefined {
  const origin = /^(?:https?:\/\/[^/]+|\{\?[^}]*\})/.exec(textOf(base))?.[0];
  return origin !== undefined && textOf(url).startsWith("/") ? text(origin) : base;
}
