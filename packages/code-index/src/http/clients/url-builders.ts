import { joinPaths } from "../paths.ts";
import type { Call } from "../running/call.ts";
import { textOf } from "../running/texts.ts";
import { builder, text, type Value } from "../running/values.ts";

const STARTS_URL = /(?:^|\.)UriComponentsBuilder\.(?:from\w+|newInstance)$|(?:^|\.)UriBuilder\.from(?:Uri|Path)$/;
const ADDS_SEGMENTS = /^(?:path|pathSegment|segment|addPathSegments?|addEncodedPathSegments?)$/;

/** Spring's, JAX-RS's or OkHttp's builder of a URL. Its query is of no interest. */
export function urlBuilder(start: string): Value {
  let url = start;
  return builder(({ name, args }) => {
    if (ADDS_SEGMENTS.test(name))
      url = [url.replace(/\/$/, ""), joinPaths("/", ...args.map((one) => textOf(one))).slice(1)].join("/");
    return /^(?:build\w*|toUriString|toString)$/.test(name) ? text(url) : undefined;
  });
}

/** The result of a call that makes a URL in Java or Kotlin. */
export function urlMadeBy({ outside = "", name, args: [first] }: Call): Value | undefined {
  if (STARTS_URL.test(outside)) return urlBuilder(textOf(first));
  if (/(?:^|\.)(?:URI\.create|HttpUrl\.(?:parse|get))$/.test(outside)) return first;
  if (name !== "StringBuilder") return undefined;
  let written = first?.is === "text" && first.kind === "number" ? "" : textOf(first);
  return builder((next) => {
    if (next.name === "append") written += textOf(next.args[0]);
    return next.name === "toString" ? text(written) : undefined;
  });
}
