import type { Outline } from "../model/draft.ts";
import { routeOf } from "../model/urls.ts";
import { isNamed, Named } from "./names.ts";
import { type Element, find, Holds, isElement, setOf, squeeze, textOf } from "./tree.ts";

export interface PageFacts extends Outline {
  title: string;
  /** Where a `<meta>` refresh sends the reader at once. */
  redirect?: string | undefined;
  hasScript: boolean;
  hasMathScript: boolean;
}

export type Resolve = (reference: string) => string | undefined;

const LISTS = setOf("ul ol dl");

/** Resolves as a browser does, against `<base href>` where there is one. */
export function resolverFor(root: Element, url: string): Resolve {
  const isBase = ({ tag, attrs }: Element) => tag === "base" && attrs.href !== undefined;
  const declared = root.holds & Holds.base ? find(root, isBase)?.attrs.href : undefined;
  const base = URL.parse(declared ?? url, url)?.href ?? url;
  const known = new Map<string, string | undefined>();
  return (reference) => {
    const cut = reference.indexOf("#");
    const path = cut < 0 ? reference : reference.slice(0, cut);
    if (!known.has(path)) known.set(path, URL.parse(path, base)?.href);
    const resolved = known.get(path);
    return resolved && cut >= 0 ? resolved + reference.slice(cut).trim() : resolved;
  };
}

export function readFacts(root: Element, resolve: Resolve): PageFacts {
  const facts: PageFacts = { title: "", menus: [], links: [], hasScript: false, hasMathScript: false };
  const links = new Set<string>();
  const menus = new Map<Element, Set<string>>();
  const routes = new Set<string>();

  const pageAt = (reference: string | undefined) => {
    const url = reference === undefined ? undefined : resolve(reference);
    if (!url?.startsWith("http")) return undefined;
    const cut = url.indexOf("#");
    if (cut < 0) return url;
    const route = routeOf(url.slice(cut));
    return url.slice(0, cut) + (routes.has(route) ? "" : route);
  };
  // An id such as `/definitions/Pet` makes `#/definitions/Pet` a place in the page.
  const notePlaces = ({ attrs, holds, children }: Element) => {
    if (attrs.id?.startsWith("/")) routes.add(`#${attrs.id}`);
    if (holds & Holds.route) children.filter(isElement).forEach(notePlaces);
  };
  notePlaces(root);

  const visit = (target: Element, menu: Element | undefined) => {
    const { tag, attrs, parent } = target;
    if (tag === "a" || tag === "area" || tag === "frame") {
      const url = attrs.download === undefined ? pageAt(attrs.href ?? attrs.src) : undefined;
      if (url) {
        links.add(url);
        if (menu) menus.set(menu, (menus.get(menu) ?? new Set()).add(url));
        if (attrs.rel === "next" || attrs.accesskey === "n") facts.next ??= url;
      }
    } else if (tag === "link" && attrs.rel === "next") facts.next ??= pageAt(attrs.href);
    else if (tag === "title") facts.title ||= squeeze(textOf(target));
    else if (tag === "meta" && attrs["http-equiv"]?.toLowerCase() === "refresh") {
      facts.redirect ??= pageAt(
        /^\s*[0-5](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(attrs.content ?? "")?.[1],
      );
    } else if (tag === "script") {
      facts.hasScript ||= !attrs.type?.includes("json");
      facts.hasMathScript ||= /mathjax|katex/i.test(attrs.src ?? attrs.type ?? "");
    }
    if (tag === "svg" || tag === "template" || tag === "noscript") return;
    let within = menu;
    if (!within && target.linkChars > target.chars / 2) {
      if (tag === "nav" || tag === "aside" || isNamed(target, Named.furniture | Named.contents)) within = target;
      else if (LISTS.has(tag)) within = parent;
    }
    for (const child of target.children) if (isElement(child)) visit(child, within);
  };
  visit(root, undefined);

  if (facts.next) links.add(facts.next);
  return { ...facts, links: [...links], menus: [...menus.values()].map((menu) => [...menu]) };
}
