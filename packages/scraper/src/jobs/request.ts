import { isIP } from "node:net";
import { DocentError } from "@docent/common/errors";
import type { DocsConfig } from "@docent/common/settings/docs";
import type { z } from "zod";
import type { ScrapeRequest } from "../model/job.ts";
import { pageUrl } from "../model/urls.ts";
import { refusalOf } from "../net/address.ts";
import type { scrapeDocumentation } from "../tools.ts";

const invalid = (message: string) => new DocentError("INVALID_INPUT", message);

/** Checks a call's arguments, and fills in the config's defaults. */
export function toRequest(args: z.output<typeof scrapeDocumentation.input>, config: DocsConfig): ScrapeRequest {
  const url = startUrl(args.url.trim());
  const version = args.version?.trim() || "latest";
  if (version.length > 100 || /[/\\\p{Cc}]|^\.+$/u.test(version)) {
    throw invalid('"version" is a label of at most 100 characters, such as 3.11 or v2, and not a path.');
  }
  return {
    url: url.href,
    version,
    maxPages: args.maxPages ?? config.maxPages,
    basePath: basePrefix(args.basePath?.trim(), url),
    useHeadless: args.useHeadless ?? config.useHeadless,
    generatorRules: config.generatorRules,
    maxDepth: config.maxDepth,
    maxQueryVariants: config.maxQueryVariants,
  };
}

/** People leave the scheme out, as they do in a browser. */
function withScheme(typed: string): string {
  if (/^(?:localhost|127\.[\d.]+|\[::1\])(?::\d+)?(?:\/|$)/.test(typed)) return `http://${typed}`;
  return /^[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:\/|$)/.test(typed) ? `https://${typed}` : typed;
}

function startUrl(typed: string): URL {
  const text = withScheme(typed);
  const url = pageUrl(text);
  if (!url) throw invalid('"url" must be an HTTP or HTTPS URL, such as https://docs.example.com/guide/.');
  if (URL.parse(text)?.username) throw invalid('"url" holds a user name. Sites behind a login cannot be scraped.');
  const refusal = isIP(url.hostname.replace(/^\[|\]$/g, "")) ? refusalOf(url.hostname, true) : undefined;
  if (refusal) throw invalid(`${refusal}. Give the site's own URL.`);
  return url;
}

function basePrefix(basePath: string | undefined, start: URL): string | undefined {
  if (!basePath) return undefined;
  const text = basePath.startsWith(start.host) ? `${start.protocol}//${basePath}` : basePath;
  const base = pageUrl(URL.parse(text, start.origin)?.href ?? "");
  if (!base) throw invalid('"basePath" must be a path such as /docs/, or an HTTP or HTTPS URL.');
  return base.origin + base.pathname;
}
