import { lastName } from "../../../languages/expressions.ts";
import { dottedName, type TypeName } from "../../../languages/sketch/code.ts";
import { parametersIn } from "../../paths.ts";
import type { Declared, DeclaredParameter, RouteEntry } from "../../router.ts";
import type { Call, Place } from "../../running/call.ts";
import type { Run } from "../../running/run.ts";
import { placeOf } from "../../running/starts.ts";
import { type Closure, codeIn, type Value } from "../../running/values.ts";

const MEDIA: Record<string, string> = { Json: "application/json", Form: "application/x-www-form-urlencoded" };
/** These extractors take nothing that a caller sends. */
const FROM_SERVER = /^(?:State|Extension|Data|ReqData|ConnectInfo)$/;

/** A function, also one with a layer of its own as in `list.layer(auth)`. */
export function handlerIn(value: Value | undefined): Closure | undefined {
  const code = codeIn(value?.is === "opaque" && value.given?.[0]?.is === "function" ? value.given[0] : value);
  return code?.is === "function" ? code : undefined;
}

export function rustRoute(
  methods: string[],
  path: string,
  handler: Closure | undefined,
  { place, run }: Pick<Call, "run"> & { place: Place },
): RouteEntry {
  return {
    methods,
    path,
    place,
    handler: handler?.code.name ? placeOf(handler) : undefined,
    describe: (whole) => (handler ? describeExtractors(handler, whole, run) : {}),
  };
}

/** What a handler's extractors and its result say, which axum and actix-web write alike. */
async function describeExtractors({ code, scope }: Closure, whole: string, run: Run): Promise<Declared> {
  const refOf = (type: TypeName) => ({ type, path: scope.path });
  const declared: Declared = { description: code.doc, parameters: [], queryTypes: [] };
  for (const { type: written } of code.parameters) {
    const type =
      written && (/^(?:Option|Result|Valid|WithRejection)$/.test(written.name) ? written.args?.[0] : written);
    const [extractor, inner] = [lastName(type?.name ?? ""), type?.args?.[0]];
    const media = MEDIA[extractor];
    if (inner && media) declared.body = { type: refOf(inner), media };
    else if (inner && extractor === "Query" && (await run.classNamed(refOf(inner))))
      declared.queryTypes?.push(refOf(inner));
    else if (inner && extractor === "Path") declared.parameters = await pathParameters(inner, whole, scope.path, run);
    else if (!FROM_SERVER.test(extractor)) declared.mayTakeMore = true;
  }
  const returned = jsonIn(code.returns);
  return {
    ...declared,
    body: declared.body ?? (declared.mayTakeMore ? undefined : null),
    isDeprecated: code.marks?.some(({ callee }) => dottedName(callee) === "deprecated"),
    response: { type: returned && refOf(returned) },
  };
}

/** `Path` takes a struct's fields by their names, and anything else by its place. */
async function pathParameters(type: TypeName, whole: string, path: string, run: Run): Promise<DeclaredParameter[]> {
  const struct = await run.classNamed({ type, path });
  const fields = struct?.code.kind ? [] : (struct?.code.members.filter((member) => member.is === "assign") ?? []);
  if (struct && fields.length > 0) {
    return fields.map(({ target, type: own, doc }) => ({
      name: target.name,
      in: "path",
      type: own && { type: own, path: struct.scope.path },
      description: doc,
    }));
  }
  const types = type.name === "tuple" ? (type.args ?? []) : [type];
  const names = parametersIn(whole);
  if (names.length !== types.length || type.name.endsWith("Map")) return [];
  return types.map((one, at) => ({ name: names[at] ?? "", in: "path", type: { type: one, path } }));
}

/** What is in the `Json` of a result such as `Result<(StatusCode, Json<User>), Error>`. */
function jsonIn(type: TypeName | undefined): TypeName | undefined {
  if (!type) return undefined;
  if (lastName(type.name) === "Json") return type.args?.[0];
  if (type.name === "tuple") return jsonIn(type.args?.at(-1));
  return /Result$|^Option$/.test(type.name) ? jsonIn(type.args?.[0]) : undefined;
}
