import {
  type Assign,
  allIn,
  type CallCode,
  type Code,
  dottedName,
  type TypeName,
} from "../../../languages/sketch/code.ts";
import type { Declared, DeclaredParameter } from "../../router.ts";
import { lineageOf } from "../../running/members.ts";
import type { Run } from "../../running/run.ts";
import type { Closure, TypeRef } from "../../running/values.ts";

const READS_QUERY = /\.(?:(?:Default|Get)?Query(?:Array|Map|Param)?|URL\.Query\(\)\.(?:Get|Has))$/;
const READS_HEADER = /^\w+\.(?:GetHeader|(?:Request(?:\(\))?\.)?Header\.Get)$/;
const READS_FORM = /^\w+\.(?:(?:Default|Get)?PostForm|PostFormValue|FormFile)$/;
const BINDS_BODY =
  /^\w+\.(?:Should)?Bind(?:JSON|BodyWith(?:JSON)?)$|^json\.NewDecoder\(\w+(?:\.Request(?:\(\))?)?\.Body\)\.Decode$|^render\.(?:Bind|DecodeJSON)$/;
/** These read the query of a GET request, and the body of any other. */
const BINDS_EITHER = /^\w+\.(?:Should)?Bind$/;
const BINDS_QUERY = /^\w+\.(?:Should)?BindQuery$/;
const WRITES_JSON = /^\w+\.(?:Indented|Pure)?JSON$/;
const STATUSES: Record<string, string> = { StatusOK: "200", StatusCreated: "201", StatusAccepted: "202" };

/** What a Go handler's own lines read of the request and write as the answer. */
export async function describeGoHandler(
  handler: Closure | undefined,
  { methods, comment }: { methods: string[]; comment: string | undefined },
  run: Run,
): Promise<Declared> {
  if (!handler) return wordsIn(comment);
  const { code, scope } = handler;
  const all = allIn(code.body);
  const variables = all.filter((one) => one.is === "assign");
  const requests = [code, ...all].flatMap((one) =>
    one.is === "function" ? one.parameters.map(({ name }) => name) : [],
  );
  const calls = all
    .filter((one) => one.is === "call")
    .map((call) => ({ call, chain: chainOf(call.callee, variables) }));
  const isOnRequest = (chain: string) => [...requests, "json", "render"].includes(chain.split(".", 1)[0] ?? "");
  const callsOf = (pattern: RegExp) =>
    calls.filter(({ chain }) => pattern.test(chain) && isOnRequest(chain)).map(({ call }) => call);
  const namesRead = (pattern: RegExp) =>
    callsOf(pattern).flatMap(({ args: [first] }) => (first?.value.is === "literal" ? first.value.text : []));
  const typeIn = async (value: Code | undefined) => value && typeOfValue(value, variables, scope.path, run);
  const typeBound = (pattern: RegExp) => {
    const [call] = callsOf(pattern);
    return typeIn(call?.args[dottedName(call.callee)?.startsWith("render.") ? 1 : 0]?.value);
  };

  const isRead = methods.every((method) => method === "GET" || method === "HEAD");
  const either = await typeBound(BINDS_EITHER);
  const queryType = (await typeBound(BINDS_QUERY)) ?? (isRead ? either : undefined);
  const bodyType = (await typeBound(BINDS_BODY)) ?? (isRead ? undefined : either);
  const fields = namesRead(READS_FORM).map((name) => ({ name }));
  const media = callsOf(/\.FormFile$/).length > 0 ? "multipart/form-data" : "application/x-www-form-urlencoded";
  const form = fields.length > 0 ? { fields, media } : undefined;
  const answer = callsOf(WRITES_JSON).findLast(statusOf);
  const encoded = answer?.args[1] ?? callsOf(/^json\.NewEncoder\(\w*\)\.Encode$/).at(-1)?.args[0];
  return {
    ...wordsIn(code.doc ?? comment),
    parameters: [
      ...namesRead(READS_QUERY).map((name): DeclaredParameter => ({ name, in: "query" })),
      ...namesRead(READS_HEADER).map((name): DeclaredParameter => ({ name, in: "header" })),
      ...(await taggedFieldsOf(queryType, run)),
    ],
    mayTakeMore: true,
    body: bodyType ? { type: bodyType } : form,
    response: { type: await typeIn(encoded?.value), status: answer && statusOf(answer) },
  };
}

/** A comment's own words, without what swag or go-swagger reads after them. */
function wordsIn(comment: string | undefined): Declared {
  const tagged = (tag: string) => new RegExp(`@${tag}[ \\t]+([^@\\n]+)`).exec(comment ?? "")?.[1]?.trim();
  const words = comment
    ?.split(/(?:^|\s)(?:@[A-Z]|swagger:)/, 1)[0]
    ?.replace(/^\w+ godoc\s*/, "")
    .trim();
  return { summary: tagged("Summary"), description: tagged("Description") ?? (words || undefined) };
}

/** `r.URL.Query().Get` for that chain, also where its start was first put into a variable. */
function chainOf(code: Code, variables: Assign[]): string {
  if (code.is === "member") return `${chainOf(code.of, variables)}.${code.name}`;
  if (code.is === "call")
    return `${chainOf(code.callee, variables)}(${code.args.map(({ value }) => chainOf(value, []))})`;
  if (code.is !== "name") return "";
  const value = variables.find(({ target }) => target.name === code.name)?.value;
  return value?.is === "call" ? chainOf(value, []) : code.name;
}

function statusOf({ args: [first] }: CallCode): string | undefined {
  if (first?.value.is === "member") return STATUSES[first.value.name];
  return first?.value.is === "literal" && first.value.text.startsWith("2") ? first.value.text : undefined;
}

/** The type of a literal, of a call of the repository's function, or of a variable that is declared once. */
async function typeOfValue(code: Code, variables: Assign[], path: string, run: Run): Promise<TypeRef | undefined> {
  const refOf = (type: TypeName | undefined, where = path) =>
    type && !/^(?:any|error|\w+\.(?:H|Map))$/.test(type.name) ? { type, path: where } : undefined;
  if (code.is === "table") return refOf(code.type);
  if (code.is === "call" && (code.callee.is === "name" || code.callee.is === "member")) {
    const callee = await run.meaningAt(path, code.callee.line, code.callee.name, code.callee.is === "member");
    return callee?.is === "function" ? refOf(callee.code.returns, callee.scope.path) : undefined;
  }
  const [only, another] = variables.filter(
    ({ target, declares }) => declares && code.is === "name" && target.name === code.name,
  );
  if (!only || another) return undefined;
  return refOf(only.type) ?? (only.value && typeOfValue(only.value, [], path, run));
}

/** The parameters of the query that a struct is bound to, which its `form` or `query` tags name. */
async function taggedFieldsOf(ref: TypeRef | undefined, run: Run): Promise<DeclaredParameter[]> {
  const found = ref && (await run.classNamed(ref));
  const holders = found ? (await lineageOf(found, run)).filter((one) => one.is === "class") : [];
  const structs = holders.map(({ code, scope }) => ({ members: code.members, path: scope.path }));
  if (ref?.type.fields) structs.push({ members: ref.type.fields, path: ref.path });
  return structs.flatMap(({ members, path }) =>
    members.flatMap((field): DeclaredParameter[] => {
      if (field.is !== "assign") return [];
      const markNamed = (pattern: RegExp) => field.marks?.find(({ callee }) => pattern.test(dottedName(callee) ?? ""));
      const tag = markNamed(/^(?:form|query)$/)?.args[0]?.value;
      const name = tag?.is === "literal" ? tag.text.split(",", 1)[0] : undefined;
      if (!name || name === "-") return [];
      const isRequired = markNamed(/^required$/) !== undefined;
      return [
        { name, in: "query", type: field.type && { type: field.type, path }, isRequired, description: field.doc },
      ];
    }),
  );
}
