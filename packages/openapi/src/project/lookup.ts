import { DocentError } from "@docent/common/errors";
import { pathKey } from "@docent/common/url-paths";
import { serviceOf } from "../model/from-code.ts";
import { accepts, type Item, type Operation, routeOf } from "../model/types.ts";
import { oneLine, someOf } from "../render/prose.ts";
import type { ApiIndex } from "../search/api-index.ts";

/** An item, and the part of it that an id asks for: `ID.field.field`, then `+40` for a later page, then `.full`. */
export interface Address {
  item: Item;
  trail: string;
  skip: number;
  isFull: boolean;
}

const MAX_ID_LENGTH = 2000;
const KIND = { rest: "an endpoint", schema: "a schema" };
const TOOL_TYPE = { rest: "endpoint", schema: "schema" };

/** Takes an id from a search, `METHOD /path`, an operation id or a schema name. */
export function findAddress(apiIndex: ApiIndex, given: string, type?: Item["type"], source?: string): Address {
  const id = given.trim().slice(0, MAX_ID_LENGTH);
  const pick = (text: string, wanted: Item["type"] | undefined) => {
    const fits = (item: Item) =>
      (source ?? item.spec.source) === item.spec.source && (wanted ?? item.type) === item.type;
    const readings = candidates(apiIndex, text).map((items) => items.filter(fits));
    const matches = preferred(readings.find((items) => items.length > 0) ?? []);
    if (matches.length > 1) throw ambiguous(text, matches);
    return matches[0];
  };
  const whole = pick(id, type);
  if (whole) return { item: whole, trail: "", skip: 0, isFull: false };
  const other = type && pick(id, undefined);
  if (type && other) {
    const advice = `Ask for it with type "${TOOL_TYPE[other.type]}".`;
    throw new DocentError("RESOURCE_NOT_FOUND", `${id} is ${KIND[other.type]}, not ${KIND[type]}. ${advice}`);
  }

  const [, path = id, skip, full] = /^(.*?)(?:\+(\d+))?(\.full)?$/s.exec(id) ?? [];
  for (let end = path.length; end > 0; end = path.lastIndexOf(".", end - 1)) {
    const item = pick(path.slice(0, end), type) ?? pick(path.slice(0, end), undefined);
    if (item) return { item, trail: path.slice(end + 1), skip: Number(skip ?? 0), isFull: full !== undefined };
  }
  const { items, note } = apiIndex.search({ query: id, type, source }, 3);
  const near = items.map(describe);
  const advice = near.length > 0 ? `Nearest: ${near.join("; ")}.` : "Use search to find its id.";
  const cause = `There is no ${type ? TOOL_TYPE[type] : "endpoint or schema"} ${JSON.stringify(id.slice(0, 200))}.`;
  throw new DocentError("RESOURCE_NOT_FOUND", note ?? cause, { fix: advice });
}

/** Of items that fit alike, a spec's outranks the code's, an endpoint a schema, and one method any method. */
function preferred(items: Item[]): Item[] {
  const ranks = [
    (item: Item) => !item.spec.isFromCode,
    (item: Item) => item.type === "rest",
    (item: Item) => item.type === "rest" && item.method !== "ANY",
  ];
  return ranks.reduce((left, rank) => (left.some(rank) ? left.filter(rank) : left), items);
}

/** Readings of the text, the strictest first. */
function candidates({ names, routes }: ApiIndex, text: string): Item[][] {
  const byName = names.alike(text);
  const readings = [names.withId(text), byName.filter(({ name }) => name === text)];
  const [, method, path] = /^(?:([a-z-]+)\s+)?(\S.*)$/is.exec(text) ?? [];
  // Dots and a plus address a part, so they may not be overlooked.
  const hasSuffix = /\.full$|\+\d+$|\.(body|response|\d{3})\b/.test(text);
  if (path && (method || path.includes("/"))) {
    const sameMethod = (operation: Operation) => accepts(operation, method?.toUpperCase());
    const sameKey = routes.withKey(pathKey(path)).filter(sameMethod);
    readings.push(
      sameKey.filter((operation) => operation.path === path),
      sameKey,
    );
    const called = hasSuffix ? [] : routes.match(path).filter(({ operation }) => sameMethod(operation));
    readings.push(called.filter(({ fit }) => fit === called[0]?.fit).map(({ operation }) => operation));
  }
  return /[.+]/.test(text) ? readings : [...readings, byName, names.forHook(text)];
}

function describe(item: Item): string {
  if (item.type === "schema") return oneLine(`${item.name} (id ${item.id})`);
  const service = serviceOf(item);
  return oneLine(`${routeOf(item)} ${item.name} (id ${item.id})${service ? ` of ${service}` : ""}`);
}

function ambiguous(text: string, matches: Item[]): DocentError {
  const choices = matches.map((item) => `${describe(item)} in ${item.spec.source}`);
  const fix = `Use one's id: ${someOf(choices, 10, "; ")}.`;
  return new DocentError("INVALID_INPUT", `${text} fits ${matches.length} items.`, { fix });
}
