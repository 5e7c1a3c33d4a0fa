import { lastName } from "../../../languages/expressions.ts";
import { type CallCode, type Code, dottedName, type Parameter, type TypeName } from "../../../languages/sketch/code.ts";
import { parametersIn } from "../../paths.ts";
import type { Declared, DeclaredParameter, Router } from "../../router.ts";
import { argumentOf, type Call } from "../../running/call.ts";
import { constructorIn, lineageOf } from "../../running/members.ts";
import type { Run } from "../../running/run.ts";
import { knownText } from "../../running/texts.ts";
import { type Closure, eachOf, opaque, type TypeRef } from "../../running/values.ts";

const PLACES = { Path: "path", Query: "query", Header: "header", Cookie: "cookie" } as const;
const GIVEN_BY_FASTAPI = /^(?:Request|Response|BackgroundTasks|WebSocket|SecurityScopes|HTTPConnection)$/;
const MAX_DEPENDENCY_DEPTH = 4;

interface Inputs extends Required<Pick<Declared, "parameters" | "queryTypes" | "mayTakeMore">> {
  fields: Omit<DeclaredParameter, "in">[];
  /** Whether a lone field is still a field, and not the body itself. */
  isEmbedded: boolean;
  media?: string;
}

/** What a FastAPI handler declares, with the parameters of its dependencies. */
export async function describeFastApi(handler: Closure, route: Call, router: Router, path: string): Promise<Declared> {
  const { named, run, code } = route;
  const inputs: Inputs = { parameters: [], queryTypes: [], mayTakeMore: false, fields: [], isEmbedded: false };
  await addInputs(handler, parametersIn(path), inputs, run, 0);
  const { fields, isEmbedded, media, ...query } = inputs;
  const [only, another] = fields;
  const model = code.args.find(({ name }) => name === "response_model")?.value;
  const type = (model && typeIn(model)) ?? handler.code.returns;
  const status = /\d{3}/.exec(knownText(named.get("status_code")) ?? nameOfValue(named.get("status_code")))?.[0];
  return {
    ...query,
    summary: knownText(named.get("summary")),
    description: knownText(named.get("description")) ?? handler.code.doc,
    operationId: knownText(named.get("operation_id")),
    tags: eachOf(named.get("tags") ?? router.settings.get("tags")).flatMap((tag) => knownText(tag) ?? []),
    isDeprecated: knownText(named.get("deprecated")) === "true",
    body: only ? { media, ...(another || isEmbedded ? { fields } : { type: only.type }) } : null,
    response: { type: type && { type, path: model ? route.place.path : handler.scope.path }, status: status ?? "200" },
  };
}

const nameOfValue = (value: Call["args"][number] | undefined) => (value?.is === "opaque" ? value.name : "");

/** `response_model` is a value in the code, and `list[Item]` has become a group of its two names. */
function typeIn(code: Code): TypeName | undefined {
  const name = dottedName(code);
  if (name && "line" in code) return { name, line: code.line };
  const [outer, ...inner] = code.is === "group" ? code.parts.flatMap((part) => typeIn(part) ?? []) : [];
  return outer && { ...outer, args: inner };
}

async function addInputs(owner: Closure, inPath: string[], inputs: Inputs, run: Run, depth: number): Promise<void> {
  for (const parameter of owner.code.parameters.filter(({ rest }) => !rest)) {
    const { type, source } = await sourceOf(parameter, owner, run);
    if (GIVEN_BY_FASTAPI.test(lastName(type?.type.name ?? ""))) continue;
    if (source?.name === "Depends" || source?.name === "Security") {
      await addDependency(source, type, inPath, inputs, run, depth);
      continue;
    }
    const fallback =
      source && parameter.fallback === source.code
        ? argumentOf(source, 0, "default")
        : parameter.fallback && (await run.evaluateBeside(parameter.fallback, owner));
    const alias = knownText(source?.named.get("alias"));
    const found = {
      name: alias ?? (source?.name === "Header" ? parameter.name.replaceAll("_", "-") : parameter.name),
      type,
      isRequired:
        fallback?.is !== "text" &&
        fallback?.is !== "list" &&
        !(parameter.fallback && parameter.fallback !== source?.code),
      description: knownText(source?.named.get("description")),
      fallback: knownText(fallback),
    };
    const [, place] = Object.entries(PLACES).find(([name]) => name === source?.name) ?? [];
    const isForm =
      source?.name === "Form" || source?.name === "File" || JSON.stringify(type?.type ?? "").includes("UploadFile");
    if (inPath.includes(found.name)) inputs.parameters.push({ ...found, in: "path" });
    else if (place === "query" && type && (await isModel(type, run))) inputs.queryTypes.push(type);
    else if (place) inputs.parameters.push({ ...found, in: place });
    else if (isForm || source?.name === "Body" || (type && (await isModel(type, run)))) {
      inputs.fields.push(found);
      inputs.isEmbedded ||=
        knownText(source?.named.get("embed")) === "true" || (isForm && !(type && (await isModel(type, run))));
      if (isForm)
        inputs.media =
          source?.name === "Form" ? (inputs.media ?? "application/x-www-form-urlencoded") : "multipart/form-data";
    } else inputs.parameters.push({ ...found, in: "query" });
  }
}

/** `Query(…)` and its like stand as the default, in `Annotated`, or in an alias of that. */
async function sourceOf(
  { type, fallback }: Parameter,
  owner: Closure,
  run: Run,
): Promise<{ type?: TypeRef; source?: Call }> {
  const written = type && { type, path: owner.scope.path };
  const alias = written && (await run.classNamed(written));
  const meant = alias?.code.alias ? { type: alias.code.alias, path: alias.scope.path } : written;
  const isCall = (code: Code | undefined): code is CallCode => code?.is === "call";
  const [annotated] = await run.marksOf(meant?.type.extras?.filter(isCall), alias?.code.alias ? alias : owner);
  const [given] = await run.marksOf([fallback].filter(isCall), owner);
  return { type: meant, source: given ?? annotated };
}

async function addDependency(
  source: Call,
  type: TypeRef | undefined,
  inPath: string[],
  inputs: Inputs,
  run: Run,
  depth: number,
) {
  const given = argumentOf(source, 0, "dependency") ?? (type && (await run.classNamed(type)));
  const maker = given?.is === "class" ? constructorIn(await lineageOf(given, run), opaque()) : given;
  if (maker?.is === "function" && depth < MAX_DEPENDENCY_DEPTH) await addInputs(maker, inPath, inputs, run, depth + 1);
  else if (given?.is === "class" && type) inputs.queryTypes.push(type);
  else if (type?.type.name.endsWith("OAuth2PasswordRequestForm")) {
    inputs.fields.push({ name: "username", isRequired: true }, { name: "password", isRequired: true });
    Object.assign(inputs, { isEmbedded: true, media: "application/x-www-form-urlencoded" });
  } else inputs.mayTakeMore ||= !(given?.is === "opaque" && given.outside?.startsWith("fastapi.security"));
}

/** A model or a dictionary is a body, also in a list or a union. */
async function isModel({ type, path }: TypeRef, run: Run): Promise<boolean> {
  if (/^[dD]ict$/.test(lastName(type.name))) return true;
  const found = await run.classNamed({ type, path });
  if (found) return found.code.kind !== "enum" && !found.code.alias;
  for (const inner of type.args ?? []) if (await isModel({ type: inner, path }, run)) return true;
  return false;
}
