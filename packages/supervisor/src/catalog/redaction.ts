import { homedir, tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { currentInstall } from "@docent/common/install";
import { isObject, type JsonObject } from "@docent/common/json";
import { expandHome } from "@docent/common/paths";
import { escapeRegExp } from "@docent/common/text";
import type { Config } from "../config/schema.ts";
import type { Host } from "../supervision/host.ts";

const HIDDEN = "…";
const START = `(?:file://|(?<![\\w./${HIDDEN}}\\]-]))`;
const SEGMENT = "/[^\\s/'\"`()<>,;:]+";
const ANY_PATH = new RegExp(`${START}(?:${SEGMENT})+`, "g");
/** These speak of what the caller asked for, which may be a URL's path. */
const ABOUT_THE_REQUEST = /^(INVALID_INPUT|\w+_NOT_FOUND):/;
/** The one place where an API's documentation may quote the file system. */
const UNRESOLVED_REFERENCE = /\$ref .* is unresolved: .*/g;

const patterns = new WeakMap<Config, RegExp>();

/** A copy of a result with `change` applied to each of its strings. */
export function mapStrings(object: JsonObject, change: (text: string) => string): JsonObject {
  const map = (value: unknown): unknown =>
    typeof value === "string"
      ? change(value)
      : Array.isArray(value)
        ? value.map(map)
        : isObject(value)
          ? mapStrings(value, change)
          : value;
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
}

/** Matches `places` and the folders above them. A top one, like `/api`, could be a URL's path, so a file must follow. */
function folderPattern(places: string[]): RegExp {
  const upwards = (path: string): string[] => (dirname(path) === path ? [] : [path, ...upwards(dirname(path))]);
  const folders = new Set(places.flatMap(upwards).flatMap((folder) => [folder, folder.replaceAll(" ", "%20")]));
  const choices = [...folders]
    .sort((a, b) => b.length - a.length)
    .map((folder) => escapeRegExp(folder) + (folder.lastIndexOf("/") > 0 ? "" : `(?=(?:${SEGMENT})+\\.\\w)`));
  return new RegExp(`${START}(?:${choices.join("|")})(?![\\w-]|\\.\\w)`, "g");
}

function placesOf({ paths, config }: Host): string[] {
  const { projects, repositories } = config.current;
  const specs = projects.flatMap((project) => Object.values(project.specs).map(({ url }) => url));
  const sources = [...specs, ...projects.flatMap(({ allowRefs }) => allowRefs), ...repositories.map(({ url }) => url)];
  const files = sources.flatMap((source = "") => source.replace(/^file:\/\//, "").match(/^[^:]+$/) ?? []);
  const named = [...files, ...[...projects, ...repositories].flatMap(({ path }) => path ?? [])];
  const own = [paths.data, paths.state, paths.logs, dirname(paths.config), homedir(), tmpdir(), currentInstall().root];
  // As written and with links followed. A spec's own name tells where a fault is, and nothing of the server.
  return [...named, ...own]
    .flatMap((path) => [resolve(dirname(paths.config), expandHome(path)), config.resolve(path)])
    .map((path) => (/\.(json|ya?ml)$/i.test(path) ? dirname(path) : path));
}

/** Cuts the server's folders and secrets out of a text that Docent wrote. */
function hideFolders(host: Host, text: string): string {
  const pattern = patterns.get(host.config.current) ?? folderPattern(placesOf(host));
  patterns.set(host.config.current, pattern);
  return host.secrets.redact(text).replace(pattern, HIDDEN);
}

/** A failure's text for a remote caller. It may quote the system or a program's output, and so hold any path. */
export function remoteFailure(host: Host, text: string): string {
  const hidden = hideFolders(host, text);
  if (ABOUT_THE_REQUEST.test(text)) return hidden;
  return hidden.replace(ANY_PATH, (path) => HIDDEN + path.slice(path.lastIndexOf("/")));
}

/** A result of Docent's own for a remote caller. Code and documentation stay as they are, whatever they mention. */
export function remoteResult(host: Host, tool: string | undefined, result: JsonObject): JsonObject {
  if (result.isError === true) return mapStrings(result, (text) => remoteFailure(host, text));
  if (tool === "get_project") return mapStrings(result, (text) => hideFolders(host, text));
  const { notes = [], documentation = "" } = isObject(result.structuredContent) ? result.structuredContent : {};
  const remarks = [notes, String(documentation).match(UNRESOLVED_REFERENCE) ?? []].flat().map(String);
  return remarks.reduce((shown, remark) => {
    const hidden = hideFolders(host, remark);
    return hidden === remark ? shown : mapStrings(shown, (text) => text.replaceAll(remark, () => hidden));
  }, result);
}

/** A failed result with `redact` applied to what it says, and not to the fields that make it a valid result. */
export function redactedFailure(result: JsonObject, redact: (text: string) => string): JsonObject {
  const { content, structuredContent } = result;
  const inText = (part: unknown) =>
    isObject(part) && typeof part.text === "string" ? { ...part, text: redact(part.text) } : part;
  return {
    ...result,
    ...(Array.isArray(content) && { content: content.map(inText) }),
    ...mapStrings({ structuredContent }, redact),
  };
}
