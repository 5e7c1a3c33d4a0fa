import { nameOf } from "../../languages/path-index.ts";
import { LIMITS } from "../limits.ts";
import { memberKey, nameKey } from "../lookup-keys.ts";
import { isAside, nearestFirst } from "../nearness.ts";
import type { Loader } from "../resolution/loader.ts";
import { declaredMember } from "../resolution/members.ts";
import { type Entity, isData, isFunction, isType, parentOf } from "../resolution/source-file.ts";
import { isEntity } from "../resolution/values.ts";

/** The parts of a name as a person writes it: `Cart::add()`, `Cart#add`, `List<T>.Add`. */
export function partsOf(name: string): string[] {
  const bare = name.slice(0, 500).replace(/^\(\*?(\w+)\)|\.prototype\b|<[^<>]*>|\(.*$/g, "$1");
  return bare
    .trim()
    .split(/(?:\.|::|->|\\|(?<=[\w$])#)+/)
    .filter(Boolean);
}

/** In "what calls empty?", the question mark may have been part of the name. */
export function findMeant(loader: Loader, parts: string[]): Entity[] {
  const found = findDefinitions(loader, parts);
  if (found.some(({ symbol }) => symbol.name === parts.at(-1))) return found;
  const asking = parts.length > 0 ? findDefinitions(loader, parts.with(-1, `${parts.at(-1)}?`)) : [];
  return asking.length > 0 ? asking : found;
}

function findDefinitions(loader: Loader, parts: string[]): Entity[] {
  const name = parts.at(-1);
  if (name === undefined) return [];
  const holder = parts.at(-2);
  const lower = name.toLowerCase();
  const all = nearestFirst(loader.defining(nameKey(name)), "");
  const likely = new Set(
    holder ? [...loader.defining(nameKey(holder)), ...loader.defining(memberKey(holder, name))] : [],
  );
  const paths = holder
    ? all.filter((path) => likely.has(path) || path.toLowerCase().includes(holder.toLowerCase()))
    : all;
  const named = loader
    .files(paths.slice(0, LIMITS.filesForName))
    .flatMap((file) =>
      file.where(
        (symbol) => symbol.name.length === name.length && symbol.kind !== "impl" && symbol.name.toLowerCase() === lower,
      ),
    );

  const wanted = `.${parts.join(".")}`;
  const withPath = ({ file, symbol }: Entity) =>
    `.${file.path.replace(/(?:\/(?:index|__init__|mod))?\.\w+$/, "").replaceAll("/", ".")}.${symbol.qualifiedName}`;
  const tests: ((entity: Entity) => boolean)[] = [
    (entity) => withPath(entity).endsWith(wanted),
    (entity) => withPath(entity).toLowerCase().endsWith(wanted.toLowerCase()),
  ];
  for (const test of tests) {
    const found = named.filter(test);
    if (found.length > 0) return ranked(found);
  }
  if (!holder) return [];
  const inherited = findDefinitions(loader, parts.slice(0, -1))
    .filter(isType)
    .flatMap((type) => declaredMember(loader, type, name))
    .filter(isEntity);
  // A package passes on the names of its modules: `requests.get` is in requests/api.py.
  const inPackage = (entity: Entity) =>
    entity.symbol.qualifiedName === name && withPath(entity).includes(`.${holder}.`);
  return ranked(inherited.length > 0 ? [...new Set(inherited)] : named.filter(inPackage));
}

function ranked(entities: Entity[]): Entity[] {
  const cost = (entity: Entity) => {
    const { kind, scope, declaration } = entity.symbol;
    const parent = parentOf(entity);
    const isLocal = scope || (parent && isFunction(parent));
    const isMember = parent && parent.symbol.kind !== "namespace";
    const byKind = isType(entity)
      ? 0
      : kind === "namespace"
        ? 9
        : kind === "constructor"
          ? 4
          : isData(entity)
            ? isMember
              ? 6
              : 2
            : isMember
              ? 2
              : 1;
    // Of a partial class, the part in the file of its name.
    const isHome = nameOf(entity.file.path).replace(/\.\w+$/, "") === entity.symbol.name;
    return (
      byKind - (isHome ? 0.5 : 0) + (declaration ? 3 : 0) + (isLocal ? 5 : 0) + (isAside(entity.file.path) ? 8 : 0)
    );
  };
  const sorted = entities
    .map((entity) => ({ entity, cost: cost(entity) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ entity }) => entity);
  const real = sorted.filter(({ symbol }) => symbol.kind !== "namespace");
  return (real.length > 0 ? real : sorted).slice(0, LIMITS.targets);
}
