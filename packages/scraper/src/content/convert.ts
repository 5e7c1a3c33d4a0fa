import { isUtf8 } from "node:buffer";
import { decodeText } from "@docent/common/text";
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

/** BOM, then header, then `<meta>`, as a browser decides. An undeclared page is UTF-8 if it can be. */
function decodeHtml({ bytes, charset }: Source): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const fallback = isUtf8(buffer) ? "utf-8" : "windows-1252";
  // Browsers also heed a `<meta>` that comes after the first 1,024 bytes.
  const options = { defaultEncoding: fallback, maxBytes: fallback === "utf-8" ? 1024 : 65_536 };
  return decodeBuffer(buffer, charset ? { ...options, transportLayerEncodingLabel: charset } : options);
}

function convertHtml(source: Source): Conversion {
  const { url } = source;
  const root = parseHtml(decodeHtml(source));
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
function adoptMarkdown({ url, bytes, charset }: Source): Draft {
  const decoded = charset
    ? decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel: charset })
    : decodeText(bytes);
  const text = decoded.replace(/\r\n?/g, "\n");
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
