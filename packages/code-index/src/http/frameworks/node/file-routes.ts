import { inFolder } from "../../../languages/path-index.ts";
import { allIn } from "../../../languages/sketch/code.ts";
import { parametersOfSchema, typeOfSchema } from "../../document/schema-values.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, type Declared, type DeclaredParameter, METHODS, type Router } from "../../router.ts";
import type { Place } from "../../running/call.ts";
import { evaluate } from "../../running/evaluate.ts";
import { exportOf } from "../../running/exports.ts";
import { placeOf } from "../../running/starts.ts";
import { knownText } from "../../running/texts.ts";
import { type Closure, entryOf, type Value } from "../../running/values.ts";
import { layersOf } from "../../running/wrappers.ts";
import type { Framework } from "../framework.ts";
import { describeNodeHandler } from "./node-handlers.ts";

export const EXPORTS_METHOD =
  /\bexport\b[^\n]{0,200}\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|fallback)\b|\bexport\s+(?:const\s+)?[{*]/;

/** The paths of a file's folders: `[id]` is a parameter, `[...all]` takes the rest, `[[id]]` is optional and `(shop)` only groups. */
export function pathsOfFolders(written: string): string[] {
  const segments = written.split("/").filter((segment) => !/^\(.*\)$|^@/.test(segment));
  const required = segments.filter((segment) => !/^\[\[[^\]]*\]\]$/.test(segment));
  const withParameters = (segment: string) =>
    segment.replace(
      /\[\[?(\.\.\.)?([\w-]*)(?:=\w+)?\]\]?/g,
      (_, dots, name) => `{${name || "rest"}${dots ? "*" : ""}}`,
    );
  return [...new Set([required, segments].map((parts) => parts.map(withParameters).join("/")))];
}

/** One application for a project, with the prefix that a setting of its configuration file gives. */
export async function appIn(
  root: string,
  config: string,
  setting: string,
  framework: Framework,
  place: Place,
  run: RouteRun,
): Promise<Router> {
  const app = run.sharedRouter(framework, root, place);
  if (app.routes.length > 0) return app;
  const paths = ["js", "mjs", "cjs", "ts", "mts"].map((ending) => inFolder(root, `${config}.${ending}`));
  const path = paths.find((one) => run.sources.paths.includes(one));
  const module = path === undefined ? undefined : await run.module(path);
  const [outer, name] = setting.includes(".") ? setting.split(".") : [undefined, setting];
  const itemsIn = (codes = module?.code ?? []) =>
    allIn(codes).flatMap((code) => (code.is === "table" ? code.items : []));
  const holders = outer ? itemsIn().flatMap((item) => (item.name === outer ? item.value : [])) : undefined;
  // A redirect may have `basePath: false`.
  const item = itemsIn(holders).find((one) => one.name === name && !(one.value.is === "literal" && one.value.kind));
  const base = module && item && (await evaluate(item.value, module.scope, run));
  // A base that only the deployment sets belongs to the server's URL, as its host does.
  app.prefix = knownText(base) ?? "";
  return app;
}

/** The function that answers, inside any wrappers, and the options that it stands among. */
export function unwrapped(value: Value | undefined): { handler?: Closure; options?: Value } {
  for (const layer of layersOf(value).reverse()) {
    if (layer.is === "function") return { handler: layer };
    const handler = entryOf(layer, "handler") ?? entryOf(layer, "fn");
    if (handler?.is === "function") return { handler, options: layer };
  }
  return {};
}

/** It only hands over to another framework's application, whose routes are read there. */
export const handsOver = (value: Value): boolean => layersOf(value).some(({ is }) => is === "router");

/** What a handler reads of its request, and the schemas that its wrapper is given. */
function describe(value: Value | undefined, path: string): Declared {
  const { handler, options } = unwrapped(value);
  const read = describeNodeHandler(handler);
  const schemaOf = (part: RegExp) =>
    [...(options?.is === "table" ? options.entries : [])].find(([name]) => part.test(name))?.[1];
  const searched = allIn(handler?.code.body ?? []).flatMap((code): DeclaredParameter[] => {
    if (code.is !== "call" || code.callee.is !== "member" || !/^get(?:All)?$/.test(code.callee.name)) return [];
    const [of, key] = [code.callee.of, code.args[0]?.value];
    return "name" in of && of.name === "searchParams" && key?.is === "literal" ? [{ name: key.text, in: "query" }] : [];
  });
  const body = typeOfSchema(schemaOf(/^body(?:Schema)?$/), path);
  return {
    ...read,
    parameters: [
      ...parametersOfSchema(schemaOf(/^query(?:Schema)?$/), "query", path),
      ...(read.parameters ?? []),
      ...searched,
    ],
    body: body ? { type: body } : read.body,
    response: { type: typeOfSchema(schemaOf(/^response(?:Schema)?$/), path) },
  };
}

/** The line that exports a method's handler, or else the default one. The facts of a file do not keep it. */
async function placeOfExport(path: string, methods: string[], run: RouteRun): Promise<Place> {
  const lines = (await run.sources.textOf(path)).split("\n");
  const words = [...methods, "default"];
  const at = lines.findIndex((text) => text.startsWith("export") && words.some((word) => text.includes(word)));
  const line = Math.max(at, 0) + 1;
  return { path, line, end: line };
}

/** `value` is what the file offers for these methods. */
export async function addFileRoute(
  app: Router,
  methods: string[],
  paths: string[],
  value: Value | undefined,
  file: string,
  run: RouteRun,
): Promise<void> {
  const { handler } = unwrapped(value);
  const place = handler && placeOf(handler);
  const exported = await placeOfExport(file, methods, run);
  const describeAt = (whole: string): Declared => {
    const declared = describe(value, file);
    // Next.js puts the path's parameters into the query.
    const isOwn = ({ name }: DeclaredParameter) => !whole.includes(`{${name}}`) && !whole.includes(`{${name}*}`);
    return { ...declared, parameters: declared.parameters?.filter(isOwn) };
  };
  for (const path of paths)
    run.route(app, {
      methods,
      path,
      place: place?.path === file ? place : exported,
      handler: place,
      describe: describeAt,
    });
}

export const topOf = (path: string): Place => ({ path, line: 1, end: 1 });

/** A file that exports a function for each method. */
export async function addExportedMethods(app: Router, paths: string[], file: string, run: RouteRun): Promise<void> {
  for (const name of [...METHODS, "fallback"]) {
    const value = await exportOf(file, name, run);
    if (!value || handsOver(value)) continue;
    await addFileRoute(app, [name === "fallback" ? ANY : name], paths, value, file, run);
  }
}
