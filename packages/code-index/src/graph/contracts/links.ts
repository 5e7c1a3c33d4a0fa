import { holdsValue, referencesOf } from "../../languages/facts.ts";
import type { Edge } from "../answers.ts";
import { inBatches } from "../limits.ts";
import { callKey, contractKey, nameKey } from "../lookup-keys.ts";
import { edgeOf } from "../questions/edges.ts";
import { findIncoming } from "../questions/incoming.ts";
import type { LinkQuery } from "../questions/links.ts";
import { ownersOf } from "../resolution/inheritance.ts";
import type { Loader } from "../resolution/loader.ts";
import { resolve } from "../resolution/references.ts";
import { definitionOf, type Entity, isFunction, type SourceFile } from "../resolution/source-file.ts";
import { isEntity } from "../resolution/values.ts";
import type { Contract } from "./contract.ts";
import { graphql } from "./graphql.ts";
import { grpc } from "./grpc.ts";
import { prisma } from "./prisma.ts";

const BY_LANGUAGE: Record<string, Contract> = { protobuf: grpc, prisma, graphql };

const contractOf = ({ file, symbol }: Entity): Contract | undefined =>
  symbol.graphql ? graphql : BY_LANGUAGE[file.language.id];
const isCode = ({ language }: SourceFile) => !language.isData && !(language.id in BY_LANGUAGE);

/** The code that implements the subjects that are gRPC methods or services, or GraphQL fields. */
export async function findImplementations({ loader, subjects, isGenerated }: LinkQuery): Promise<Edge[]> {
  const edges = await loader.settleEach(subjects, (subject) => {
    const isService = subject.symbol.kind === "service";
    const members = isService ? subject.file.where(({ parent }) => parent === subject.index) : [subject];
    return members.flatMap((member) => {
      const contract = contractOf(member);
      const names = [...new Set(contract?.implementedAs?.(member))];
      const candidates = names.flatMap((name) =>
        loader
          .files(loader.defining(nameKey(name)))
          .filter(isCode)
          .flatMap((file) => file.named(name)),
      );
      return candidates.flatMap((code): Edge[] => {
        const [holder] = ownersOf(loader, code);
        const certainty = isGenerated(code.file.path) ? undefined : contract?.implements?.(code, member, holder);
        if (!certainty) return [];
        const from = definitionOf(isService && holder ? holder : code);
        const link = { name: subject.symbol.name, to: definitionOf(subject), resolved: certainty === "resolved" };
        return [{ kind: "implements", path: from.path, line: from.symbol.line, from, ...link }];
      });
    });
  });
  return edges.flat();
}

/** The code that uses the subjects that a schema defines, and the clients of what the other subjects implement. */
export async function findClients(query: LinkQuery, direct: Edge[], onlyCalls: boolean): Promise<Edge[]> {
  const { loader, subjects } = query;
  const edges = await usesOf(query, subjects.filter(contractOf), direct, onlyCalls);
  const implemented = await loader.settleEach(subjects.filter(isFunction), (code) =>
    implementedBy(loader, code).map((contract) => ({ code, contract })),
  );
  for (const { code, contract } of implemented.flat().filter((one) => !subjects.includes(one.contract))) {
    const selections = (await findIncoming({ ...query, subjects: [contract] }, true)).edges;
    const uses = [...selections, ...(await usesOf(query, [contract], selections, true))];
    edges.push(
      ...uses.map((edge) => ({ ...edge, to: definitionOf(code), via: contract.symbol.qualifiedName, resolved: false })),
    );
  }
  return edges;
}

function implementedBy(loader: Loader, code: Entity): Entity[] {
  if (!isCode(code.file)) return [];
  const { name } = code.symbol;
  return loader
    .files(loader.defining(contractKey(name)))
    .flatMap((file) => file.where((symbol) => contractKey(symbol.name) === contractKey(name)))
    .filter(
      (entity) =>
        contractOf(entity)?.implementedAs?.(entity).includes(name) &&
        contractOf(entity)?.implements?.(code, entity, ownersOf(loader, code)[0]),
    );
}

/** A GraphQL field is also used wherever the operation, fragment or constant that selects it is. */
async function usesOf(query: LinkQuery, symbols: Entity[], selections: Edge[], onlyCalls: boolean): Promise<Edge[]> {
  const edges: Edge[] = [];
  for (const symbol of symbols) edges.push(...(await usesOfOne(query, symbol, onlyCalls)));
  const seen = new Set<string>();
  // A fragment adds the places where it is spread, which this loop then reaches too.
  const open = selections.filter(({ to }) => to?.symbol.graphql && to.symbol.kind === "field");
  for (const { from, to } of open) {
    if (!from || seen.has(from.id)) continue;
    seen.add(from.id);
    const [selector] = await query.loader.entities([from.id]);
    if (!selector) continue;
    const { kind, name, graphql: isInGraphql } = selector.symbol;
    const isNamedInCode = kind === "fragment" || (holdsValue(kind) && !isInGraphql);
    const named = isNamedInCode ? (await findIncoming({ ...query, subjects: [selector] }, false)).edges : [];
    const generated = kind === "operation" ? await usesOfOne(query, selector, onlyCalls) : [];
    const uses = [...named, ...generated]
      .filter((edge) => edge.kind !== "import")
      .map((edge) => ({ ...edge, to, via: name }));
    edges.push(...uses);
    if (kind === "fragment") open.push(...uses);
  }
  return edges;
}

async function usesOfOne(query: LinkQuery, symbol: Entity, onlyCalls: boolean): Promise<Edge[]> {
  const { loader, pathFilter, isGenerated } = query;
  const contract = contractOf(symbol);
  const names = [...new Set(contract?.usedAs(symbol))];
  const keys = names.flatMap((name) => [callKey(name), nameKey(name)]);
  const paths = await loader.settle(() => keys.flatMap((key) => loader.mentioning(key)));
  const edges = await usesOfHolder(query, symbol);
  for (const batch of inBatches([...new Set(paths)].filter((path) => pathFilter(path) && !isGenerated(path)))) {
    const files = (await loader.settle(() => loader.files(batch))).filter(isCode);
    const sites = files.flatMap((file) =>
      names
        .flatMap((name) => referencesOf(file.facts, name))
        .filter((reference) => contract?.isUse?.(symbol, reference, file) ?? true)
        .map((reference) => ({ file, reference })),
    );
    const found = await loader.settleEach(sites, ({ file, reference }) => {
      // A name that leads to code that somebody wrote means that code.
      const isOwn = resolve(loader, file, reference).values.some(
        (value) => isEntity(value) && !isGenerated(value.file.path) && !contract?.isDescribedBy?.(symbol, value),
      );
      return isOwn ? [] : [edgeOf(file, reference, { target: symbol, resolved: false })];
    });
    edges.push(...found.flat());
  }
  return edges.filter(({ kind }) => !onlyCalls || kind !== "import");
}

/** An operation in a string is used wherever the constant is that holds the string. */
async function usesOfHolder(query: LinkQuery, operation: Entity): Promise<Edge[]> {
  const { kind, line } = operation.symbol;
  if (kind !== "operation") return [];
  const holders = operation.file.where(
    (symbol) => holdsValue(symbol.kind) && !symbol.graphql && symbol.start <= line && line <= symbol.end,
  );
  if (holders.length === 0) return [];
  const { edges } = await findIncoming({ ...query, subjects: holders.slice(-1) }, false);
  return edges.map((edge) => ({ ...edge, to: definitionOf(operation) }));
}
