import { tryParseJson } from "@docent/common/json";
import { tooDeep, Unreadable } from "./limits.ts";

export interface Parsed {
  value: unknown;
  warnings: string[];
}

/** Reads JSON or YAML by content, whatever the file is called. The lenient parsers load only when needed. */
export async function parseDocument(content: string): Promise<Parsed> {
  const text = withoutFence(content);
  const start = text.slice(0, 4096).trimStart();
  if (/^<(!doctype|html|\?xml)/i.test(start)) {
    throw new Unreadable("it is an HTML or XML page; name the JSON or YAML document itself", 1);
  }
  if (!/^([{[]|\/[/*])/.test(start)) return (await import("./yaml.ts")).parseYaml(text);
  const value = tryParseJson(text);
  if (value !== undefined) return { value, warnings: [] };
  try {
    return (await import("./loose-json.ts")).parseLooseJson(text);
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    // YAML in flow style starts like JSON, but broken JSON must not pass for it.
    if (!/^\{\s*[\w'#]/.test(start)) throw error;
    return (await import("./yaml.ts")).parseYaml(text);
  }
}

/** A spec pasted from a chat may keep its Markdown fence. Line numbers stay as they are. */
function withoutFence(text: string): string {
  if (!/^\s*```/.test(text)) return text;
  const opened = text.replace(/```\w*/, "");
  return opened.trimEnd().replace(/```$/, "");
}
