import { allIn, type Code, dottedName, type TypeName } from "../../../languages/sketch/code.ts";
import type { Declared, DeclaredParameter } from "../../router.ts";
import type { Closure } from "../../running/values.ts";

const READS = /^call\.(?:request\.)?(queryParameters|headers|cookies)\.(.+)$/;
const PLACES: Record<string, DeclaredParameter["in"]> = {
  queryParameters: "query",
  headers: "header",
  cookies: "cookie",
};

/** A Ktor handler declares nothing, so this is what it is seen to read from its call. */
export function describeKtorHandler(handler: Closure | undefined, description: string | undefined): Declared {
  if (!handler) return { description };
  const codes = allIn(handler.code.body);
  const parameters = codes.flatMap((code) => {
    const [, source = "", name = "get"] = READS.exec(dottedName(code) ?? "") ?? [];
    const place = PLACES[source];
    const isCalled = codes.some((one) => one.is === "call" && one.callee === code);
    return place && !isCalled && !name.includes(".") ? [{ name, in: place }] : [];
  });
  const type = codes.map(typeReceivedBy).find(Boolean);
  return {
    description: description ?? handler.code.doc,
    parameters,
    mayTakeMore: true,
    body: type && { type: { type, path: handler.scope.path } },
  };
}

function typeReceivedBy(code: Code): TypeName | undefined {
  const call = code.is === "assign" ? code.value : code;
  if (call?.is !== "call" || !/^call\.receive(?:Nullable)?$/.test(dottedName(call.callee) ?? "")) return undefined;
  return call.typeArguments?.[0] ?? (code.is === "assign" ? code.type : undefined);
}
