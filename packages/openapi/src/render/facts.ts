import { isObject, type JsonObject, tryParseJson } from "@docent/common/json";
import { memoize } from "../model/maps.ts";
import { elementOf, type Shape } from "../model/shape.ts";
import { entriesOf, isTrue, objectOf, stringsOf } from "../model/values.ts";
import { oneLine, someOf } from "./prose.ts";

const MAX_LITERAL = 200;

export function literal(value: unknown): string {
  const text = JSON.stringify(value) ?? "null";
  return text.length > MAX_LITERAL ? `${text.slice(0, MAX_LITERAL)}…` : text;
}

export const keyText = (name: string) => (/^[\p{L}\p{N}_$@.\-[\]]{1,200}$/u.test(name) ? name : literal(name));

export function defaultOf(shape: Shape): string {
  const value = shape.get("default");
  return value === undefined ? "" : ` = ${literal(asDeclared(shape, value))}`;
}

/** Some specs quote every value, so that an integer's default is `"20"`. */
export function asDeclared({ types }: Shape, value: unknown): unknown {
  if (typeof value !== "string" || types.length === 0 || types.includes("string")) return value;
  return /^(-?[\d.]{1,15}|true|false)$/.test(value) ? (tryParseJson(value) ?? value) : value;
}

/** The limits on a value, such as `1..100` or `max 80 chars`. */
export function constraintsOf(shape: Shape): string[] {
  const element = elementOf(shape);
  const pattern = element.get("pattern");
  const step = element.get("multipleOf");
  const exclusive = (keyword: string, inclusive: string, sign: string) => {
    const limit = isTrue(element.get(keyword)) ? numberAt(element, inclusive) : numberAt(element, keyword);
    return limit === undefined ? "" : `${sign} ${limit}`;
  };
  const above = exclusive("exclusiveMinimum", "minimum", ">");
  const below = exclusive("exclusiveMaximum", "maximum", "<");
  return [
    above,
    range(above ? undefined : numberAt(element, "minimum"), below ? undefined : numberAt(element, "maximum"), ""),
    below,
    range(numberAt(element, "minLength") || undefined, numberAt(element, "maxLength"), " chars"),
    range(numberAt(shape, "minItems") || undefined, numberAt(shape, "maxItems"), " items"),
    shape.is("uniqueItems") ? "unique" : "",
    typeof step === "number" ? `multiple of ${step}` : "",
    typeof pattern === "string" ? `pattern ${oneLine(pattern).slice(0, MAX_LITERAL)}` : "",
  ].filter(Boolean);
}

export function numberAt(shape: Shape, keyword: string): number | undefined {
  const value = shape.get(keyword);
  const number = typeof value === "number" || (typeof value === "string" && value) ? Number(value) : Number.NaN;
  return Number.isFinite(number) ? number : undefined;
}

function range(low: number | undefined, high: number | undefined, unit: string): string {
  if (low === undefined) return high === undefined ? "" : `max ${high}${unit}`;
  if (high === undefined) return `min ${low}${unit}`;
  return low === high ? `${low}${unit}` : `${low}..${high}${unit}`;
}

/** What an object's fields do not show: which must be given, and which tells its variants apart. */
export function rulesOf(shape: Shape): string[] {
  const rules: string[] = [];
  const alternatives = shape.alternatives.map((names) => names.map(keyText).join(" + "));
  if (alternatives.length > 0) rules.push(`requires ${someOf(alternatives, 12, " or ")}`);
  const declared = shape.get("discriminator");
  const { propertyName = declared, mapping } = objectOf(declared);
  if (typeof propertyName === "string") {
    rules.push(oneLine(`told apart by ${keyText(propertyName)}${isObject(mapping) ? pairsOf(mapping) : ""}`));
  }
  return rules;
}

/** A base type may map thousands of subtypes, and each of them inherits the mapping, so it is read once. */
const pairsOf = memoize((mapping: JsonObject) => {
  const pairs = entriesOf(mapping).map(([value, ref]) => `${literal(value)} = ${stringsOf(ref)[0]?.split("/").at(-1)}`);
  return pairs.length > 0 ? `: ${someOf(pairs, 12)}` : "";
});
