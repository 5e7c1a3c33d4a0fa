import { escapeRegExp } from "@docent/common/text";
import { type Endpoint, segmentsOf } from "../../../http/matching.ts";
import type { Sources } from "../../../http/running/sources.ts";

/** The files in which a development server or a web server is told to hand some paths on. */
const PROXY_SETTINGS =
  /(?:^|\/)(?:(?:vite|next|nuxt|vue|webpack|astro|proxy)\.conf(?:ig)?\.\w+|setupProxy\.js|vercel\.json|netlify\.toml|Caddyfile|(?:nginx|default)\.conf)$/;

/** Why a URL may reach another server, or reach this one by another path. A start that the routes share is their own. */
export async function doubtByProxy(url: string, endpoints: Endpoint[], sources: Sources): Promise<string | undefined> {
  const [start] = segmentsOf(url);
  if (!start || endpoints.some(({ path }) => segmentsOf(path)[0] === start)) return undefined;
  const written = new RegExp(`["'\`\\s^]/${escapeRegExp(start)}(?![\\w-])`);
  for (const path of sources.paths.filter((one) => PROXY_SETTINGS.test(one))) {
    if (written.test(await sources.textOf(path))) return `${path} names /${start}, so a proxy may hand it on.`;
  }
  return undefined;
}
