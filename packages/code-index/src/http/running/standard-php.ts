import type { Call } from "./call.ts";
import { joined, knownText, textOf } from "./texts.ts";
import { text, type Value } from "./values.ts";

/** PHP has functions for what other languages do with methods of texts and lists. */
export function resultInPhp({ name, args }: Call): Value | undefined {
  const [first, second] = args;
  if (name === "implode" && second?.is === "list")
    return text(second.items.map((item) => textOf(item)).join(textOf(first)));
  if (name === "array_merge") {
    if (args.every((one) => one.is === "list")) return joined(args);
    const entries = args.flatMap((one) => (one.is === "table" ? [...one.entries] : []));
    return { is: "table", entries: new Map(entries), rest: args.find((one) => one.is === "opaque") };
  }
  if (!/^[lr]?trim$/.test(name)) return undefined;
  if (first?.is !== "text" || knownText(second) !== "/") return first;
  const kept = name === "rtrim" ? first.text : first.text.replace(/^\//, "");
  return text(name === "ltrim" ? kept : kept.replace(/\/$/, ""));
}
