import { lastName, unapplied } from "../../languages/expressions.ts";
import { extensionKey, memberKey, nameKey } from "../lookup-keys.ts";
import { nearestFirst } from "../nearness.ts";
import type { Loader } from "../resolution/loader.ts";
import { declaredMember } from "../resolution/members.ts";
import { type Entity, isType } from "../resolution/source-file.ts";
import { isEntity } from "../resolution/values.ts";
import { bestFirst } from "./definition-order.ts";
import { isFileMeant, type WrittenName } from "./written-name.ts";

/** Every definition of a name. In "what calls empty?", the question mark may have been part of it. */
export function findMeant(loader: Loader, { parts, file }: WrittenName): Entity[] {
  const found = findDefinitions(loader, parts, file);
  if (parts.length === 0 || found.some(({ symbol }) => symbol.name === parts.at(-1))) return found;
  const asking = findDefinitions(loader, parts.with(-1, `${parts.at(-1)}?`), file);
  if (asking.length > 0) return asking;
  if (found.length > 0 || parts.length < 2) return found;
  // A target may have dots in its name, and a shell function colons.
  return [".", "::"].flatMap((sign) => findDefinitions(loader, [parts.join(sign)], file));
}

function findDefinitions(loader: Loader, parts: string[], file: string | undefined): Entity[] {
  const name = parts.at(-1);
  if (name === undefined) return [];
  const holder = parts.at(-2);
  const lower = name.toLowerCase();
  const named = loader
    .files(candidatePaths(loader, name, holder, file))
    .flatMap((source) =>
      source.where(
        (symbol) => symbol.name.length === name.length && symbol.kind !== "impl" && symbol.name.toLowerCase() === lower,
      ),
    );

  const wanted = `.${parts.join(".")}`;
  const exact = named.filter((entity) => nameWithPath(entity).endsWith(wanted));
  if (exact.length > 0) return bestFirst(exact);
  const inAnyCase = named.filter((entity) => nameWithPath(entity).toLowerCase().endsWith(wanted.toLowerCase()));
  if (inAnyCase.length > 0 || !holder) return bestFirst(inAnyCase);

  const extending = loader
    .files(loader.defining(extensionKey(name)).filter((path) => file === undefined || isFileMeant(path, file)))
    .flatMap((source) => source.named(name))
    .filter(({ symbol }) => symbol.extends && lastName(unapplied(symbol.extends)) === holder);
  const inherited = findDefinitions(loader, parts.slice(0, -1), file)
    .filter(isType)
    .flatMap((type) => declaredMember(loader, type, name))
    .filter(isEntity);
  if (inherited.length + extending.length > 0) return bestFirst([...new Set([...inherited, ...extending])]);
  // A package passes on the names of its modules: `requests.get` is in requests/api.py.
  return bestFirst(
    named.filter((entity) => entity.symbol.qualifiedName === name && nameWithPath(entity).includes(`.${holder}.`)),
  );
}

function candidatePaths(loader: Loader, name: string, holder: string | undefined, file: string | undefined): string[] {
  const all = nearestFirst(loader.defining(nameKey(name)), "");
  if (file !== undefined) return loader.paths.has(file) ? [file] : all.filter((path) => isFileMeant(path, file));
  if (!holder) return all;
  const withHolder = new Set([...loader.defining(nameKey(holder)), ...loader.defining(memberKey(holder, name))]);
  return all.filter((path) => withHolder.has(path) || path.toLowerCase().includes(holder.toLowerCase()));
}

/** `.shop.cart.Cart.pay` for `Cart.pay` in shop/cart.py. */
function nameWithPath({ file, symbol }: Entity): string {
  const module = file.path.replace(/(?:\/(?:index|__init__|mod))?\.\w+$/, "");
  return `.${module.replaceAll("/", ".")}.${symbol.qualifiedName}`;
}
