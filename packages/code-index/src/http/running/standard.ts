import type { Call } from "./call.ts";
import { resultInPhp } from "./standard-php.ts";
import { hasHole, joined, knownText, textOf } from "./texts.ts";
import { choiceOf, eachOf, text, type Value } from "./values.ts";

/** These give their first argument, or what they are called on, as far as a path is concerned. */
const PASS_ON = new Set(
  `String str string encodeURIComponent encodeURI quote quote_plus urlencode rawurlencode PathEscape QueryEscape EscapeDataString
  toString ToString to_s to_string to_owned as_str into clone freeze trim strip Trim unwrap bind Uri URI toUri toUriString toURL toHttpUrl create_uri list tuple`.split(
    /\s+/,
  ),
);
const FORMATS = /^(?:Sprintf|sprintf|format|Format|format!)$/;
const JOINS_PATHS =
  /^(?:urljoin|urlJoin|joinURL|JoinPath|Url\.Combine|URI\.join|URL|(?:path|posix|os\.path)\.[jJ]oin)$/;
const FOR_EACH = /^(?:forEach|each|map|ForEach|for_each)$/;
const PLACEHOLDER = /%(?:\((\w+)\))?[sdvq]|\{(\w*)(?::[^{}]*)?\}/g;

/** The result of a call of a language's own functions on texts, lists and tables. Undefined for any other call. */
export async function standardResult(call: Call): Promise<Value | undefined> {
  const { receiver, name, args, outside = name } = call;
  const [first] = args;
  if (receiver?.is === "text") return ofText(receiver.text, call);
  if (receiver?.is === "list") return ofList(receiver.items, call);
  if (receiver?.is === "table" && /^(?:values|items|entries)$/.test(name)) return listOf(receiver, name);
  if (receiver?.is === "table" && name === "get") return receiver.entries.get(textOf(first));
  if (receiver?.is === "table" && name === "merge") {
    const more = first?.is === "table" ? first.entries : call.named;
    return { ...receiver, entries: new Map([...receiver.entries, ...more]) };
  }
  if (receiver?.is === "table" && /^each(?:_pair)?$/.test(name) && first?.is === "function") {
    for (const [key, value] of [...receiver.entries]) await call.run.invoke(first, [text(key), value]);
    return receiver;
  }
  if (first?.is === "table" && /^Object\.(?:values|entries)$/.test(outside)) return listOf(first, name);
  if (outside === "Object.assign" || outside === "dict") {
    const entries = args.flatMap((one) => (one.is === "table" ? [...one.entries] : []));
    return { is: "table", entries: new Map([...entries, ...call.named]) };
  }
  const ofPhp = receiver === undefined && call.place.path.endsWith(".php") ? resultInPhp(call) : undefined;
  if (ofPhp) return ofPhp;
  if (FORMATS.test(name) && first?.is === "text") return formatted(first.text, args.slice(1), call);
  if (JOINS_PATHS.test(outside) || JOINS_PATHS.test(name)) return joinedPath(name === "URL" ? args.toReversed() : args);
  // A library's `z.string()` or `Type.String({ … })` makes a schema, and is no conversion.
  const isOfModule = receiver?.is === "opaque" && receiver.outside !== undefined && !receiver.given;
  const makesSchema = /^string$/i.test(name) && isOfModule && (!first || first.is === "table" || name === "string");
  if (!PASS_ON.has(name) || makesSchema) return undefined;
  const isOfLibrary = receiver === undefined || (receiver.is === "opaque" && receiver.outside !== undefined);
  return isOfLibrary && first ? first : receiver;
}

export function joinedPath(parts: Value[]): Value {
  const [first = "", ...rest] = parts.map((part) => textOf(part));
  return text(rest.reduce((start, end) => `${start.replace(/\/$/, "")}/${end.replace(/^\//, "")}`, first));
}

function ofText(own: string, call: Call): Value | undefined {
  const { name, args } = call;
  const [first, second] = args.map(knownText);
  if (name === "format" || name === "formatted" || name === "%") return formatted(own, args.flatMap(eachOf), call);
  if (name === "join")
    return text(
      eachOf(args[0])
        .map((item) => textOf(item))
        .join(own),
    );
  if (name === "concat") return joined([text(own), ...args]);
  if (/^(?:toUpperCase|upper|upcase|ToUpper)$/.test(name)) return text(hasHole(own) ? own : own.toUpperCase());
  if (/^(?:toLowerCase|lower|downcase|ToLower)$/.test(name)) return text(hasHole(own) ? own : own.toLowerCase());
  if (/^(?:rstrip|TrimEnd|trimEnd|chomp)$/.test(name)) return text(first === "/" ? own.replace(/\/$/, "") : own);
  if (/^(?:lstrip|TrimStart)$/.test(name)) return text(first === "/" ? own.replace(/^\//, "") : own);
  if (/^replace(?:All)?$/i.test(name)) {
    // A pattern mostly tidies slashes or fills in parameters, and leaves the path as it is.
    const isPlain = first !== undefined && args[0]?.is === "text" && args[0].kind !== "pattern";
    return text(isPlain ? own.split(first).join(second ?? textOf(args[1])) : own);
  }
  return PASS_ON.has(name) || /^(?:path|request_uri)$/.test(name) ? text(own) : undefined;
}

async function ofList(items: Value[], call: Call): Promise<Value | undefined> {
  const { name, args, receiver, run } = call;
  const [first] = args;
  if (name === "join") return text(items.map((item) => textOf(item)).join(textOf(first, ",")));
  if (/^(?:push|append|add|Add|<<)$/.test(name)) items.push(...args);
  else if (name === "extend") items.push(...args.flatMap((one) => (one.is === "list" ? one.items : one)));
  else if (name === "concat") return joined([{ is: "list", items }, ...args]);
  else if (FOR_EACH.test(name) && first?.is === "function") {
    const results: Value[] = [];
    for (const item of [...items]) results.push(await run.invoke(first, [item]));
    return { is: "list", items: results };
  } else if (name === "find") return choiceOf(items);
  else if (name !== "filter" && !PASS_ON.has(name)) return undefined;
  return receiver;
}

function listOf({ entries }: { entries: Map<string, Value> }, name: string): Value {
  const items = [...entries].map(
    ([key, value]): Value => (name === "values" ? value : { is: "list", items: [text(key), value] }),
  );
  return { is: "list", items };
}

function formatted(pattern: string, args: Value[], { named }: Call): Value {
  let next = 0;
  return text(
    pattern.replace(PLACEHOLDER, (whole, percentName?: string, braceName?: string) => {
      const key = percentName ?? braceName ?? "";
      const value = key === "" ? args[next++] : (named.get(key) ?? args[Number(key)]);
      return value ? textOf(value) : whole;
    }),
  );
}
