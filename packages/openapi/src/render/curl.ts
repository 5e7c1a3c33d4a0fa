import { isObject } from "@docent/common/json";
import { shellQuoted } from "@docent/common/text";
import { RUN_TIME_PART } from "../model/from-code.ts";
import { preferredMedia } from "../model/messages.ts";
import type { Credential } from "../model/security.ts";
import { elementOf, shapeOf } from "../model/shape.ts";
import type { Media, Operation, Parameter, Spec } from "../model/types.ts";
import { entriesOf, listOf, objectOf } from "../model/values.ts";
import { givenExample, sampleOf } from "./sample.ts";

/** One shell word, on one line, in which nothing is expanded. */
const quote = (text: string) => shellQuoted(text.replace(/[\r\n\0]+/g, " "));

/** Text from the spec, followed by one of the user's variables. */
const withVariable = (text: string, variable: string) =>
  /^[\w .:=-]*$/.test(text) ? `"${text}$${variable}"` : `${quote(text)}"$${variable}"`;

const encode = (text: string) => encodeURIComponent(Buffer.from(text).toString());
const textOf = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value));
/** An `@` at the start would make curl read a file. */
const headerName = (name: string) => name.replace(/[^\w.!#$%&'*+^`|~-]/g, "");

/** A command with the required inputs filled in. Secrets, and an unknown host, come from shell variables. */
export function curlFor(operation: Operation, server: string, credentials: Credential[]): string {
  const { spec, method, body } = operation;
  const media = body && preferredMedia(body.content);
  const taken = [...credentials.map(({ name }) => name.toLowerCase()), media && "content-type"];
  if (credentials.some(({ kind }) => kind !== "apiKey")) taken.push("authorization");
  const headers = requiredIn(operation, "header").filter(({ name }) => !taken.includes(name.toLowerCase()));
  const verb = /^[A-Z]+$/.test(method) ? method : quote(method);
  const methodOption = method === "HEAD" ? "-I" : `-X ${verb}`;
  const isImplied = method === "ANY" || (method === "GET" && !media);
  return [
    isImplied ? "curl" : `curl ${methodOption}`,
    urlArgument(operation, server, credentials),
    ...credentials.map(authOption),
    ...headers.map((header) => `-H ${quote(`${headerName(header.name)}: ${joined(spec, header)}`)}`),
    ...requiredIn(operation, "cookie").map((cookie) => `-b ${quote(`${cookie.name}=${encode(joined(spec, cookie))}`)}`),
    ...(media ? bodyOptions(spec, media) : []),
  ]
    .filter(Boolean)
    .join(" ");
}

function urlArgument(operation: Operation, server: string, credentials: Credential[]): string {
  const { spec } = operation;
  const template = spec.isFromCode ? operation.path.replace(RUN_TIME_PART, "UNKNOWN") : operation.path;
  const path = (template.split("#")[0] ?? "").replace(/\{([^{}]+)\}/g, (_, name: string) => {
    const parameter = requiredIn(operation, "path").find((each) => each.name === name);
    return encode(parameter ? joined(spec, parameter) : name);
  });
  const isAbsolute = /^https?:\/\//i.test(server);
  const prefix = /^[\w./-]+$/.test(server) ? server.replace(/^\.*\/?/, "/") : "";
  let url = `${isAbsolute ? server : prefix}${path.replace(/^\/?/, "/")}`.replaceAll(" ", "%20");
  // Some specs tell operations apart by a query in the path, and declare its parameters as well.
  const inPath = new URLSearchParams(path.split("?")[1]);
  const pairs = [
    ...requiredIn(operation, "query").flatMap((each) => (inPath.has(each.name) ? [] : queryPairs(spec, each))),
    ...requiredIn(operation, "querystring").flatMap((parameter) => formPairs(sampleFor(spec, parameter))),
  ];
  for (const [name, value] of pairs) url += `${url.includes("?") ? "&" : "?"}${encode(name)}=${encode(value)}`;
  const keys = credentials
    .filter((each) => each.kind === "apiKey" && each.in === "query")
    .map(({ name }, index) => `${quote(`${index > 0 || url.includes("?") ? "&" : "?"}${encode(name)}=`)}"$API_KEY"`);
  return `${/[[\]{}]/.test(url) ? "-g " : ""}${isAbsolute ? "" : '"$BASE_URL"'}${quote(url)}${keys.join("")}`;
}

const requiredIn = ({ parameters }: Operation, place: string) =>
  parameters.filter((parameter) => parameter.in === place && parameter.required);

const sampleFor = (spec: Spec, { name, schema, node }: Parameter) =>
  sampleOf(shapeOf(spec, schema), name, givenExample(spec, node));

const joined = (spec: Spec, parameter: Parameter) => listOf(sampleFor(spec, parameter)).map(textOf).join(",");

function queryPairs(spec: Spec, parameter: Parameter): [string, string][] {
  const value = sampleFor(spec, parameter);
  const { name, node } = parameter;
  if (node.content) return [[name, textOf(value)]];
  if (isObject(value)) return formPairs(value, node.style === "deepObject" ? name : "");
  return listOf(value).map((item) => [name, textOf(item)]);
}

/** Nested values take the usual bracket form, as in `items[0][price]`. */
function formPairs(value: unknown, prefix = ""): [string, string][] {
  if (typeof value !== "object" || value === null) return prefix ? [[prefix, textOf(value)]] : [];
  return Object.entries(value).flatMap(([key, item]) => formPairs(item, prefix ? `${prefix}[${key}]` : key));
}

function authOption({ kind, name, in: place }: Credential): string {
  if (kind === "basic" || kind === "digest") return `${kind === "digest" ? "--digest " : ""}-u "$USERNAME:$PASSWORD"`;
  if (kind === "mutualTLS") return '--cert "$CLIENT_CERT"';
  if (kind !== "apiKey") {
    const isBearer = ["bearer", "oauth2", "openIdConnect", ""].includes(kind);
    return `-H ${withVariable(`Authorization: ${isBearer ? "Bearer" : kind} `, "TOKEN")}`;
  }
  if (place === "cookie") return `-b ${withVariable(`${name}=`, "API_KEY")}`;
  return place === "query" ? "" : `-H ${withVariable(`${headerName(name)}: `, "API_KEY")}`;
}

function bodyOptions(spec: Spec, { type, schema, node }: Media): string[] {
  const shape = shapeOf(spec, schema);
  const value = sampleOf(shape, "", givenExample(spec, node));
  if (type.includes("x-www-form-urlencoded")) {
    const key = (name: string) => encode(name).replaceAll("%5B", "[").replaceAll("%5D", "]");
    return formPairs(value).map(([name, text]) => `-d ${quote(`${key(name)}=${encode(text)}`)}`);
  }
  if (type.startsWith("multipart/form-data")) {
    const isFile = (name: string) => {
      const field = elementOf(shapeOf(spec, shape.properties.get(name)));
      return field.get("format") === "binary" || field.types.includes("file") || field.get("contentMediaType");
    };
    const file = [...shape.properties.keys()].find(isFile);
    return entriesOf({ ...objectOf(value), ...(file && { [file]: "" }) }).map(([name, item]) => {
      const key = name.replaceAll("=", "%3D");
      return isFile(name) ? `-F ${quote(`${key}=@FILE`)}` : `--form-string ${quote(`${key}=${textOf(item)}`)}`;
    });
  }
  const isJson = type.includes("json") || (type === "*/*" && typeof value === "object");
  const header = `-H ${quote(`Content-Type: ${isJson && type.includes("*") ? "application/json" : type}`)}`;
  if (isJson) return [header, `-d ${quote(JSON.stringify(value))}`];
  const isText = type.startsWith("text/") && typeof value === "string" && !value.includes("\n");
  return [header, isText ? `--data-raw ${quote(value)}` : "--data-binary @FILE"];
}
