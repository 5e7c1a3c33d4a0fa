import { roleOf } from "@docent/common/file-role";
import { isObject, type JsonObject } from "@docent/common/json";
import { withoutOrigin } from "@docent/common/url-paths";
import { load } from "js-yaml";
import { joinPaths } from "./paths.ts";
import type { Place } from "./running/call.ts";
import type { Sources } from "./running/sources.ts";

const MAY_BE_SPEC = /(?:api|swagger|spec).*\.(?:ya?ml|json)$/i;
const SPEC_SIGN = /(?:^|[{,])\s*["']?(?:openapi|swagger)["']?\s*:\s*["']?\d/m;
const METHOD = /^(?:get|put|post|delete|options|head|patch|trace)$/;

/** What a spec says of an operation, as far as it leads to code. */
export interface SpecifiedOperation {
  method: string;
  path: string;
  /** The path of the spec's first server. */
  base: string;
  operationId: string;
  place: Place;
}

export interface SpecFiles {
  /** For each spec, the operations that have an id. References to other files are not followed. */
  specs: SpecifiedOperation[][];
  /** The specs that do not parse. */
  broken: string[];
}

export async function readSpecFiles(sources: Sources): Promise<SpecFiles> {
  const found: SpecFiles = { specs: [], broken: [] };
  for (const path of sources.paths.filter((one) => MAY_BE_SPEC.test(one) && roleOf(one) !== "test")) {
    if ((await sources.signsIn(path, [SPEC_SIGN])).length === 0) continue;
    const text = await sources.textOf(path);
    const document = parsed(text);
    if (isObject(document)) found.specs.push(operationsIn(document, path, text.split("\n")));
    else found.broken.push(path);
  }
  return found;
}

function parsed(text: string): unknown {
  try {
    return load(text, { json: true });
  } catch {
    return undefined;
  }
}

function operationsIn({ paths, servers, basePath }: JsonObject, file: string, lines: string[]): SpecifiedOperation[] {
  const [server] = Array.isArray(servers) ? servers : [];
  const address = isObject(server) ? server.url : basePath;
  const base = typeof address === "string" && !address.includes("{") ? joinPaths(withoutOrigin(address)) : "";
  const linesOfIds = new Map(lines.map((text, at) => [/operationId\W+([\w./-]+)/.exec(text)?.[1], at + 1]));
  const operations: SpecifiedOperation[] = [];
  for (const [path, item] of Object.entries(isObject(paths) ? paths : {})) {
    for (const [method, operation] of Object.entries(isObject(item) ? item : {})) {
      const operationId = isObject(operation) ? operation.operationId : undefined;
      if (!METHOD.test(method) || typeof operationId !== "string") continue;
      const line = linesOfIds.get(operationId) ?? 1;
      operations.push({
        method: method.toUpperCase(),
        path,
        base,
        operationId,
        place: { path: file, line, end: line },
      });
    }
  }
  return operations;
}
