import { defaultEncoding } from "@docent/common/text";
import { decodeBuffer } from "encoding-sniffer";
import { clean } from "../html/clean.ts";
import { readFacts, resolverFor } from "../html/links.ts";
import { parseHtml } from "../html/parse.ts";
import { flow } from "../markdown/blocks.ts";
import { destination } from "../markdown/escape.ts";
import { changeLinks, headingOf, scanLines } from "../markdown/scan.ts";
import type { Draft, Item } from "../model/draft.ts";
import { routeOf } from "../model/urls.ts";
import { type Scripted, scriptedKind } from "./scripted.ts";

export interface Source {
  url: string;
  format: "html" | "markdown";
  bytes: Uint8Array;
  /** From the Content-Type header. */
  charset?: string | undefined;
  generatorRules: boolean;
}

export interface Conversion {
  draft: Draft;
  redirect?: string | undefined;
  scripted?: Scripted | undefined;
}

export function convert(source: Source): Conversion {
  return source.format === "html" ? convertHtml(source) : { draft: adoptMarkdown(source) };
}

/** How far to look for a declared encoding. Browsers heed a late `<meta>` too, and Markdown has only its BOM. */
const DECLARED_WITHIN_BYTES = { html: 65_536, markdown: 3 };

/** The BOM decides, then the header, then `<meta>`, as in a browser. */
function decodePage({ bytes, charset, format }: Source): string {
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), {
    transportLayerEncodingLabel: charset,
    defaultEncoding: defaultEncoding(bytes),
    maxBytes: DECLARED_WITHIN_BYTES[format],
  });
}

function convertHtml(source: Source): Conversion {
  const { url } = source;
  const root = parseHtml(decodePage(source));
  const resolve = resolverFor(root, url);
  const facts = readFacts(root, resolve);
  clean(root, source.generatorRules);
  const body = { key: "body", items: flow(root.children, { resolve, texInText: facts.hasMathScript, ids: [] }) };
  const scripted = facts.hasScript ? scriptedKind(root, body, facts.links, url) : undefined;
  const { title, menus, links, next } = facts;
  const redirect = root.chars < 1000 && facts.redirect !== url ? facts.redirect : undefined;
  return { draft: { url, title, menus, links, next, body }, redirect, scripted };
}

/** Markdown stays as it was written, apart from its front matter and relative links. */
function adoptMarkdown(source: Source): Draft {
  const { url } = source;
  const text = decodePage(source).replace(/\r\n?/g, "\n");
  const [matter = ""] = /^---[ \t]*\n(?=[\w"'-]+:).*?\n---[ \t]*(?:\n|$)/s.exec(text) ?? [];
  const links = new Set<string>();
  const absolute = (reference: string) => {
    const target = URL.parse(reference, url);
    if (!target?.protocol.startsWith("http")) return reference;
    links.add(target.href.replace(/#.*/, routeOf));
    return destination(target.href);
  };
  const lines = scanLines(text.slice(matter.length));
  const markdown = lines
    .map(({ text, code }) => {
      if (code) return text;
      const changed = changeLinks(text, absolute);
      // `llms.txt` files often list bare URLs.
      for (const [bare] of text.matchAll(/(?<=^|[\s<])https?:\/\/[^\s<>]*[^\s<>.,:;)]/g)) absolute(bare);
      return changed;
    })
    .join("\n")
    .replace(/^(?:[ \t]*\n)+/, "")
    .trimEnd();
  const declared = /^title:[ \t]*(["']?)(.+?)\1[ \t]*$/m.exec(matter)?.[2];
  const title = declared ?? lines.map(headingOf).find(Boolean)?.text ?? "";
  const items: Item[] = markdown ? [{ kind: "text", markdown, chars: markdown.length, linkChars: 0 }] : [];
  return { url, title, links: [...links], menus: [], body: { key: "body", items }, verbatim: true };
}
