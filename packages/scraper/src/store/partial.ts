import { readFileSync } from "node:fs";
import { tryParseJson } from "@docent/common/json";
import { decodeText } from "@docent/common/text";

export interface PartialPage {
  url: string;
  title: string;
  body: string;
}

/** A JSON string is a YAML one, once the characters that YAML takes for line breaks or forbids are escaped. */
const quoted = (text: string) =>
  JSON.stringify(text).replace(/[\u007f-\u009f\u2028\u2029\ufffe\uffff]/g, (char) => {
    return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });

export function formatPartial({ url, title, body }: PartialPage): string {
  return `---\nurl: ${quoted(url)}\ntitle: ${quoted(title)}\n---\n\n${body}\n`;
}

/** Users may edit partials and add their own, so any saved form is read. */
export function readPartial(file: string): PartialPage {
  const text = decodeText(readFileSync(file)).replace(/\r\n?/g, "\n");
  const [matter = ""] = /^\s*---[ \t]*\n.*?\n---[ \t]*(?:\n|$)/s.exec(text) ?? [];
  const field = (name: string) => {
    const value = new RegExp(`^${name}:[ \\t]*(.*?)[ \\t]*$`, "m").exec(matter)?.[1] ?? "";
    const parsed = value.startsWith('"') ? tryParseJson(value) : undefined;
    return typeof parsed === "string" ? parsed : value.replace(/^'(.*)'$/, (_, inner) => inner.replaceAll("''", "'"));
  };
  const body = text
    .slice(matter.length)
    .replace(/^(?:[ \t]*\n)+/, "")
    .trimEnd();
  return { url: field("url"), title: field("title"), body };
}
