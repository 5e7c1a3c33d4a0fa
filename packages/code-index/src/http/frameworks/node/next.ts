import { foldersAbove, inFolder } from "../../../languages/path-index.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, METHODS, type Router } from "../../router.ts";
import { exportOf } from "../../running/exports.ts";
import type { Closure, Value } from "../../running/values.ts";
import { layersOf } from "../../running/wrappers.ts";
import type { Framework } from "../framework.ts";
import {
  addExportedMethods,
  addFileRoute,
  appIn,
  EXPORTS_METHOD,
  handsOver,
  pathsOfFolders,
  topOf,
  unwrapped,
} from "./file-routes.ts";
import { methodOf } from "./node-routes.ts";

const ROUTE_FILE = /(?:^|\/)(?:app\/(?<folders>.*\/)?route|pages\/(?<page>api(?:\/.*)?))\.[jt]sx?$/;
const COMPARES = /\bmethod(?:\??\.to\w+Case\(\))? *([!=])==? *(?:["'`]|\w+\.)(\w+)/g;
const SWITCHES = /\bswitch *\([^\n]{0,60}\bmethod\b/;
const LISTS = /\[([^[\]]{0,200})\]\s*\.includes\([\w.]*\bmethod\b/g;

/** The nearest folder with Next's configuration, or with a manifest that names Next. */
async function rootOf(file: string, { sources }: RouteRun): Promise<string | undefined> {
  for (const folder of foldersAbove(file)) {
    const [config, manifest] = [inFolder(folder, "next.config."), inFolder(folder, "package.json")];
    if (sources.paths.some((path) => path.startsWith(config))) return folder;
    if (sources.paths.includes(manifest) && /"next"\s*:/.test(await sources.textOf(manifest))) return folder;
  }
  return /["']next(?:\/\w+)?["']/.test(await sources.textOf(file)) ? file.replace(ROUTE_FILE, "") : undefined;
}

/** The methods that a handler compares its request's with. A sketch has no conditions, so its text is read. */
async function methodsTestedBy({ code, scope }: Closure, run: RouteRun): Promise<string[]> {
  const lines = (await run.sources.textOf(scope.path)).split("\n").slice(code.line - 1, code.end);
  const written = lines.filter((line) => !/^\s*(?:\/\/|\*)/.test(line)).join("\n");
  const comparisons = [...written.matchAll(COMPARES)];
  const cases = SWITCHES.test(written) ? [...written.matchAll(/\bcase +(?:["'`]|\w+\.)(\w+)/g)] : [];
  const listed = [...written.matchAll(LISTS)].flatMap(([, list]) => list?.match(/\w+/g) ?? []);
  const words = [...comparisons.map((match) => match[2]), ...cases.map((match) => match[1]), ...listed];
  const methods = METHODS.filter((method) => words.some((word) => word?.toUpperCase() === method));
  if (methods.every((method) => method === "OPTIONS" || method === "HEAD")) return [ANY];
  // After a test for one method, the code that follows may answer all the others.
  const refuses =
    /\b40[045]\b|not ?(?:allowed|supported)/i.test(written) || comparisons.some(([, sign]) => sign === "!");
  const last = code.body.at(-1);
  const goesOn = comparisons.length > 0 && !(last?.is === "group" && last.isBranch);
  return goesOn && !refuses ? [...methods, ANY] : methods;
}

/** The handler of each method, where a wrapper is given a table of them. */
function handlersListedIn(value: Value): [string, Value][] {
  const entries = layersOf(value).flatMap((layer) => (layer.is === "table" ? [...layer.entries] : []));
  return entries.filter(([name]) => methodOf(name.toLowerCase()));
}

async function addPage(app: Router, paths: string[], file: string, run: RouteRun): Promise<void> {
  const value = await exportOf(file, "default", run);
  if (!value || handsOver(value)) return;
  const listed = handlersListedIn(value);
  for (const [name, one] of listed)
    await addFileRoute(app, [methodOf(name.toLowerCase()) ?? ANY], paths, one, file, run);
  if (listed.length > 0) return;
  const { handler } = unwrapped(value);
  await addFileRoute(app, handler ? await methodsTestedBy(handler, run) : [ANY], paths, value, file, run);
}

export const next: Framework = {
  name: "Next.js",
  files: ROUTE_FILE,
  sign: new RegExp(`${EXPORTS_METHOD.source}|\\bexport default\\b|\\bmodule\\.exports\\b`),

  // The router of `next-connect` is a table of handlers that a chain of calls fills.
  onCall({ outside = "", receiver, name, args }) {
    if (/^next-connect(?:\.create(?:Edge)?Router)?$/.test(outside))
      return { is: "table", entries: new Map([["#connect", { is: "list", items: [] }]]) };
    if (receiver?.is !== "table" || !receiver.entries.has("#connect")) return undefined;
    const handler = args.at(-1);
    if (handler && methodOf(name)) receiver.entries.set(name, handler);
    return receiver;
  },

  async onEnd(run) {
    for (const file of run.filesOf(next)) {
      const root = await rootOf(file, run);
      if (root === undefined) continue;
      const { folders = "", page } = ROUTE_FILE.exec(file.slice(root.length))?.groups ?? {};
      // A folder whose name begins with an underscore is private.
      if (/(?:^|\/)_/.test(folders)) continue;
      const app = await appIn(root, "next.config", "basePath", next, topOf(file), run);
      const paths = pathsOfFolders(page?.replace(/\/index$/, "") ?? folders.replace(/\/$/, ""));
      await run.apart(() => (page ? addPage(app, paths, file, run) : addExportedMethods(app, paths, file, run)), file);
    }
  },
};
