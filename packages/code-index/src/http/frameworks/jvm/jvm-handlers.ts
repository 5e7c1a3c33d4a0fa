import { lastName } from "../../../languages/expressions.ts";
import { isCollection, primitiveOf } from "../../document/standard-types.ts";
import type { Declared, DeclaredParameter } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import type { Run } from "../../running/run.ts";
import { knownText } from "../../running/texts.ts";
import { eachOf, type TypeRef } from "../../running/values.ts";
import { type AnnotatedMethod, markNamed, parameterMarks, textIn, valueIn } from "../annotations.ts";
import { bodyOf, emptyInputs, type Inputs, statusNamed } from "../inputs.ts";

/** In Spring a parameter without an annotation is read from the query, and in JAX-RS it is the body. */
type Style = "spring" | "jax-rs";

const SOURCES: [RegExp, DeclaredParameter["in"] | "form"][] = [
  [/^(?:PathVariable|PathParam|RestPath)$/, "path"],
  [/^(?:RequestParam|QueryParam|RestQuery)$/, "query"],
  [/^(?:RequestHeader|HeaderParam|RestHeader)$/, "header"],
  [/^(?:CookieValue|CookieParam|RestCookie)$/, "cookie"],
  [/^(?:RequestPart|FormParam|FormDataParam|RestForm)$/, "form"],
];
const ONLY_DESCRIBES =
  /^(?:Valid\w*|Not\w+|N[ou]n?[Nn]?ull\w*|Min|Max|Size|Parameter\w*|ApiParam|ModelAttribute|RequestBody|Positive\w*)$/;
const READS_REQUEST = /Request$|^(?:ServerWebExchange|UriInfo|Pageable|Sort|\w*Map|HttpHeaders|\w+Entity)$/;
const HIDES_ITS_BODY = /^(?:Response|ModelAndView|View|RedirectView|Object|Any)$/;

/** What a method of a controller or a resource declares, with Swagger's annotations. */
export async function describeJvmHandler(
  method: AnnotatedMethod,
  classMarks: Call[],
  style: Style,
  run: Run,
): Promise<Declared> {
  const { handler, declarations, marks } = method;
  const inputs = emptyInputs();
  for (const at of handler.code.parameters.keys()) await addInput(method, at, style, inputs, run);
  const operation = markNamed(marks, /^(?:Api)?Operation$/);
  const said = (...names: string[]) => names.map((name) => knownText(operation?.named.get(name))).find(Boolean);
  const all = [...marks, ...classMarks];
  const tags = operation?.named.get("tags") ?? valueIn(markNamed(all, /^(?:Tag|Api)$/), "name", "tags");
  const status = valueIn(markNamed(all, /^ResponseStatus$/), "code");
  const { returns } = handler.code;
  const rendersView =
    style === "spring" && returns?.name === "String" && !markNamed(all, /^(?:RestController|ResponseBody)$/);
  const isKnown = returns && !rendersView && !HIDES_ITS_BODY.test(returns.name);
  return {
    parameters: inputs.parameters,
    queryTypes: inputs.queryTypes,
    mayTakeMore: inputs.mayTakeMore,
    summary: textIn(operation, "summary"),
    description: said("description", "notes") ?? declarations.map(({ code }) => code.doc).find(Boolean),
    operationId: said("operationId", "nickname"),
    tags: eachOf(tags).flatMap((tag) => knownText(tag) ?? []),
    isDeprecated: markNamed(all, /^Deprecated$/) !== undefined,
    body: bodyOf(inputs),
    response: {
      type: isKnown ? { type: returns, path: handler.scope.path } : undefined,
      status: status?.is === "opaque" ? statusNamed(status.name) : undefined,
    },
  };
}

async function addInput(method: AnnotatedMethod, at: number, style: Style, inputs: Inputs, run: Run): Promise<void> {
  const { code, scope } = method.handler;
  const parameter = code.parameters[at];
  if (!parameter?.type) return;
  const type = { type: parameter.type, path: scope.path };
  const typeName = lastName(parameter.type.name);
  const marks = await parameterMarks(method, at, run);
  const [pattern, place] = SOURCES.find(([name]) => markNamed(marks, name)) ?? [];
  const source = pattern && markNamed(marks, pattern);
  const fallback = knownText(source?.named.get("defaultValue")) ?? textIn(markNamed(marks, /^DefaultValue$/));
  const mayLack = fallback !== undefined || parameter.type.isOptional || typeName === "Optional";
  const isDemanded = style === "spring" && source && knownText(source.named.get("required")) !== "false";
  const found = {
    name: textIn(source, "name") ?? parameter.name,
    type,
    isRequired: Boolean(isDemanded && !mayLack),
    description: textIn(markNamed(marks, /^(?:Parameter|ApiParam)$/), "description"),
    fallback,
  };
  const isPlain = marks.every(({ name }) => ONLY_DESCRIBES.test(name));
  if (markNamed(marks, /^RequestBody$/)) inputs.body = type;
  else if (place === "form" || /^(?:MultipartFile|FilePart)$/.test(typeName)) {
    inputs.fields.push(found);
    inputs.isMultipart ||= source?.name !== "FormParam";
  } else if (READS_REQUEST.test(typeName) && !(await run.classNamed(type))) inputs.mayTakeMore = true;
  else if (place) inputs.parameters.push({ ...found, in: place });
  else if (markNamed(marks, /^BeanParam$/)) inputs.mayTakeMore = true;
  else if (!isPlain) return;
  else if (style === "jax-rs") inputs.body = type;
  else if (await isSimple(type, run)) inputs.parameters.push({ ...found, in: "query" });
  else if (await run.classNamed(type)) inputs.queryTypes.push(type);
}

async function isSimple(ref: TypeRef, run: Run): Promise<boolean> {
  const name = lastName(ref.type.name);
  return primitiveOf(name) !== undefined || isCollection(name) || (await run.classNamed(ref))?.code.kind === "enum";
}
