import { lastName } from "../../../languages/expressions.ts";
import type { Code, Mark, TypeName } from "../../../languages/sketch/code.ts";
import { fieldsOf } from "../../document/fields.ts";
import { isCollection, primitiveOf } from "../../document/standard-types.ts";
import { parametersIn } from "../../paths.ts";
import type { Declared, DeclaredParameter } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import type { Run } from "../../running/run.ts";
import { knownText, textOf } from "../../running/texts.ts";
import type { Class, Closure, TypeRef } from "../../running/values.ts";
import { type AnnotatedMethod, markNamed, textIn } from "../annotations.ts";
import { bodyOf, emptyInputs, type Inputs, statusNamed } from "../inputs.ts";

interface Endpoint {
  path: string;
  methods: string[];
  /** An object without an attribute is the JSON body, as in minimal APIs and under `[ApiController]`. */
  readsBodies: boolean;
}

/** A parameter, or a member of the object that `[AsParameters]` takes apart. */
interface Input {
  name: string;
  type?: TypeName;
  fallback?: Code;
  marks?: Mark[];
}

const PLACES: Record<string, DeclaredParameter["in"]> = {
  FromRoute: "path",
  FromQuery: "query",
  FromUri: "query",
  FromHeader: "header",
};
/** Only the container knows what is a service, so that goes by the usual names. */
const IS_SERVICE =
  /^I[A-Z]|(?:Services?|Context|Repository|Manager|Client|Handler|Provider|Factory|Db|Store|Queries|Generator)$|^(?:CancellationToken|ClaimsPrincipal|HttpResponse)$/;
const HIDES_ITS_BODY = /^(?:I?ActionResult|I?Result|IHttpActionResult|HttpResponseMessage|\w+Result)$/;

export async function describeAspNetHandler(method: AnnotatedMethod, endpoint: Endpoint, run: Run): Promise<Declared> {
  const { handler, declarations, marks } = method;
  const inputs = emptyInputs();
  for (const parameter of handler.code.parameters) await addInput(parameter, handler, endpoint, inputs, run);
  const swagger = markNamed(marks, /^SwaggerOperation$/);
  const doc = declarations.map(({ code }) => code.doc).find(Boolean);
  return {
    parameters: inputs.parameters,
    queryTypes: inputs.queryTypes,
    mayTakeMore: inputs.mayTakeMore,
    summary: textIn(markNamed(marks, /^EndpointSummary$/) ?? swagger, "Summary"),
    description:
      textIn(markNamed(marks, /^EndpointDescription$/)) ?? knownText(swagger?.named.get("Description")) ?? doc,
    operationId: knownText(swagger?.named.get("OperationId") ?? markNamed(marks, /^Http/)?.named.get("Name")),
    isDeprecated: markNamed(marks, /^Obsolete$/) !== undefined,
    body: bodyOf(inputs),
    response: marks.map(responseIn).find(Boolean) ?? responseOf(handler.code.returns, handler.scope.path),
  };
}

/** `[ProducesResponseType<Order>(200)]` or `[ProducesResponseType(typeof(Order), 200)]`. */
function responseIn({ name, code, args, place }: Call): Declared["response"] {
  if (name !== "ProducesResponseType") return undefined;
  const status = args.map((one) => /\d{3}/.exec(textOf(one))?.[0]).findLast(Boolean);
  const written = code.args.find((one) => one.name === "Type" || (!one.name && args.length > 1))?.value;
  // The sketch of `typeof(List<Order>)` lacks its argument, and the return type then says more.
  const isWhole = written?.is === "name" && !isCollection(written.name);
  const type = code.typeArguments?.[0] ?? (isWhole ? written : undefined);
  return type && status?.startsWith("2") ? { type: { type, path: place.path }, status } : undefined;
}

function responseOf(type: TypeName | undefined, path: string): Declared["response"] {
  if (!type) return undefined;
  const [inner] = type.args ?? [];
  if (/^(?:Value)?Task$/.test(type.name)) return inner ? responseOf(inner, path) : { type: null };
  if (type.name === "Results")
    return type.args?.map((one) => responseOf(one, path)).find((one) => one?.status?.startsWith("2"));
  const status = statusNamed(type.name.replace(/AtRoute$/, ""));
  if (status) return { type: inner ? { type: inner, path } : null, status };
  return !inner && HIDES_ITS_BODY.test(type.name) ? undefined : { type: { type, path } };
}

async function addInput(
  input: Input,
  owner: Closure | Class,
  endpoint: Endpoint,
  inputs: Inputs,
  run: Run,
): Promise<void> {
  const marks = await run.marksOf(input.marks, owner);
  const source = markNamed(marks, /^(?:From\w+|AsParameters)$/);
  const typeName = lastName(input.type?.name ?? "HttpContext");
  if (/^Http(?:Context|Request)$/.test(typeName)) inputs.mayTakeMore = true;
  if (!input.type || source?.name.endsWith("Services") || typeName === "HttpRequest") return;
  const type = { type: input.type, path: owner.scope.path };
  const own = await run.classNamed(type);
  if (source?.name === "AsParameters") {
    // ASP.NET does not take apart what is inside such an object again.
    if (!own || owner.is === "class") return;
    for (const member of membersOf(own)) await addInput(member, own, endpoint, inputs, run);
    return;
  }
  const name = knownText(source?.named.get("Name")) ?? input.name;
  const found = {
    name,
    type,
    isRequired: markNamed(marks, /^(?:Bind)?Required$/) !== undefined || (!input.fallback && !input.type.isOptional),
    description: textIn(markNamed(marks, /^Description$/)),
    fallback: (input.fallback?.is === "literal" && input.fallback.text) || undefined,
  };
  const inPath = parametersIn(endpoint.path).find((one) => one.toLowerCase() === name.toLowerCase());
  const place = PLACES[source?.name ?? ""];
  const isSimple = await isReadFromText(type, run);
  const mayHaveBody = endpoint.methods.some((method) => !/^(?:GET|HEAD|DELETE|OPTIONS)$/.test(method));
  if (source?.name === "FromBody") inputs.body = type;
  else if (source?.name === "FromForm" || typeName.startsWith("IFormFile")) {
    inputs.fields.push(...(own && !isSimple ? fieldsOf(own.code.members, own.scope.path) : [found]));
    inputs.isMultipart ||= typeName.startsWith("IFormFile");
  } else if (place === "query" && own && !isSimple) inputs.queryTypes.push(type);
  else if (inPath && (place ?? "path") === "path") inputs.parameters.push({ ...found, name: inPath, in: "path" });
  else if (place) inputs.parameters.push({ ...found, in: place });
  else if (isCollection(typeName) && mayHaveBody) inputs.body ??= type;
  else if (isSimple) inputs.parameters.push({ ...found, in: "query" });
  else if (IS_SERVICE.test(typeName)) return;
  else if (!endpoint.readsBodies) inputs.mayTakeMore = true;
  else if (mayHaveBody) inputs.body ??= type;
}

function membersOf({ code }: Class): Input[] {
  const parameters = code.members.flatMap((one) => (one.is === "function" && one.isConstructor ? one.parameters : []));
  const properties = code.members.flatMap((one) =>
    one.is === "assign" ? [{ name: one.target.name, type: one.type, fallback: one.value, marks: one.marks }] : [],
  );
  return parameters.length > 0 ? parameters : properties;
}

async function isReadFromText({ type, path }: TypeRef, run: Run): Promise<boolean> {
  const item = (isCollection(type.name) && type.args?.[0]) || type;
  return primitiveOf(item.name) !== undefined || (await run.classNamed({ type: item, path }))?.code.kind === "enum";
}
