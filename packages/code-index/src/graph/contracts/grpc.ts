import { escapeRegExp } from "@docent/common/text";
import { type Entity, isFunction, parentOf } from "../resolution/source-file.ts";
import { type Contract, fieldNames, spellingsOf } from "./contract.ts";

const SERVICE_ENDINGS = ["Client", "Stub", "Grpc", "GrpcKt", "Base", "ImplBase", "Servicer", "Server"];
/** What registers a service in Node, where no base class does. */
const REGISTERS = ["addService", "GrpcMethod", "GrpcStreamMethod", "ServiceImpl"];

function methodNames({ symbol }: Entity): string[] {
  return [symbol.name, ...Object.values(spellingsOf(symbol.name))];
}

function extendsServiceBase(type: Entity | undefined, service: string): boolean {
  const name = escapeRegExp(service);
  const base = new RegExp(
    `(?:^|\\.)(?:Unimplemented)?${name}(?:(?:Coroutine)?(?:Impl)?Base|Servicer|Server|\\.Service)$`,
  );
  return type?.symbol.bases?.some((one) => base.test(one)) === true;
}

export const grpc: Contract = {
  usedAs(entity) {
    const { kind, name } = entity.symbol;
    if (kind === "method") return [...methodNames(entity), `${name}Async`];
    if (kind === "service")
      return [name, `New${name}Client`, `Register${name}Server`, ...SERVICE_ENDINGS.map((end) => name + end)];
    return kind === "field" ? fieldNames(name) : [name];
  },
  isUse: ({ symbol }, { receiver }) => receiver !== undefined || (symbol.kind !== "method" && symbol.kind !== "field"),
  implementedAs: (entity) => (entity.symbol.kind === "method" ? methodNames(entity) : []),
  isDescribedBy(method, code) {
    const { kind, name = "" } = parentOf(code)?.symbol ?? {};
    return (
      kind === "interface" && code.file.family === "javascript" && name.includes(parentOf(method)?.symbol.name ?? name)
    );
  },
  implements(code, method, holder) {
    const service = parentOf(method)?.symbol.name ?? "";
    if (!isFunction(code) || holder?.symbol.kind === "interface") return undefined;
    const { signature } = code.symbol;
    if (extendsServiceBase(holder, service)) return "resolved";
    const request = /\(\s*(?:stream\s+)?[\w.]*?(\w+)\s*\)/.exec(method.symbol.signature)?.[1] ?? "";
    const takesRequest = signature.includes(request) && /context|ctx|Request<|Observer|Call</i.test(signature);
    const isRegistered = REGISTERS.some((name) => code.file.facts.names.includes(name));
    const takesStream = signature.includes(`${service}_${method.symbol.name}Server`);
    return takesRequest || takesStream || isRegistered ? "name" : undefined;
  },
};
