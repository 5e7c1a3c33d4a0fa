import type { Outline } from "../model/draft.ts";
import { plainPath } from "../model/urls.ts";

/** URL prefixes. The first is the widest on the host that answered, and names the site. */
export type Scope = string[];

const asFolder = (path: string) => (path.endsWith("/") ? path : `${path}/`);
const parentOf = (path: string) => path.replace(/[^/]*\/?$/, "") || "/";
const isFile = (path: string) => /\.(?:[sx]?html?|php|aspx?|jsp|mdx?|markdown|txt|xml|gz)$/i.test(path);
const folderOf = (path: string) => (isFile(path) ? parentOf(path) : asFolder(path));

export function scopeTest(scope: Scope): (url: URL) => boolean {
  const prefixes = scope
    .map((prefix) => new URL(prefix))
    .map(({ host, pathname }) => ({ host, path: plainPath(pathname) }));
  return ({ host, pathname }) => {
    const own = asFolder(plainPath(pathname));
    return prefixes.some((prefix) => prefix.host === host && own.startsWith(prefix.path));
  };
}

/** The scope of a scrape, from the URL as typed, the URL that answered, and that page's links. */
export function scopeOf(typed: URL, final: URL, outline: Outline, basePath?: string): Scope {
  const at = ({ origin }: URL, path: string) => origin + path;
  if (basePath !== undefined) {
    const base = new URL(basePath, typed);
    const path = folderOf(base.pathname);
    return [...new Set(base.host === typed.host ? [at(final, path), at(base, path)] : [at(base, path)])];
  }
  const found = landingFolder(final, outline);
  const asked = folderOf(typed.pathname);
  // A redirect from `/docs/` down to its first page keeps all of `/docs/`, on another host too unless that is all of it.
  const keepsAsked =
    found.startsWith(asked) && (typed.host === final.host || asked !== "/" || isSameSite(typed, final));
  return [...new Set([at(final, keepsAsked ? asked : found), at(typed, asked)])];
}

const isSameSite = (a: URL, b: URL) => a.hostname.replace(/^www\./, "") === b.hostname.replace(/^www\./, "");

/** `/guide/intro` is a folder if it links to pages below it, and otherwise a leaf of `/guide/`. */
function landingFolder({ host, pathname }: URL, { links, menus }: Outline): string {
  if (isFile(pathname)) return parentOf(pathname);
  const folder = asFolder(pathname);
  const parent = parentOf(pathname);
  const pathsOf = (urls: string[]) =>
    urls.flatMap((link) => {
      const url = URL.parse(link);
      const path = url?.host === host ? asFolder(url.pathname.replace(/\/index\.html?$/, "/")) : folder;
      return path === folder ? [] : [path];
    });
  const paths = pathsOf(links);
  if (paths.some((path) => path.startsWith(folder))) return folder;
  // With no link to go by, `/docs` must not stand for the whole host.
  if (parent === "/" && paths.every((path) => path === "/")) return folder;
  if (pathname !== folder) return parent;
  // Some generators give every leaf a folder of its own; its siblings in a menu give it away.
  const siblings = new Set(pathsOf(menus.flat()).filter((path) => path !== parent && parentOf(path) === parent));
  return parent !== "/" && siblings.size >= 2 ? parent : folder;
}
