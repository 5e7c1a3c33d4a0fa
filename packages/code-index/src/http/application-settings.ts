import { nameOf } from "../languages/path-index.ts";
import type { Sources } from "./running/sources.ts";
import { holeFor } from "./running/texts.ts";
import { serviceOf } from "./services.ts";

/** The settings of a JVM application, by their dotted keys in small letters and without dashes. */
export type Settings = ReadonlyMap<string, string>;

/** Those of a profile, such as `application-dev.yml`, may not be in force. */
const SETTINGS_FILE =
  /^(?:(?:src\/main\/)?resources\/|config\/)?(?:application|bootstrap|config)\.(?:properties|ya?ml|conf)$/;
const PLACEHOLDER = /\$\{([^{}:]+)(?::([^{}]*))?\}/g;
/** Settings may refer to each other in a ring. */
const MAX_REFERENCES = 5;

const known = new WeakMap<Sources, Map<string, Settings>>();
const plainKey = (key: string) => key.toLowerCase().replaceAll("-", "");

/** The folder that has a file's `src/main` or `src/test`, or else its project's. */
export function moduleOf(path: string, { paths }: Sources): string {
  const at = `/${path}`.search(/\/src\/(?:main|test)\//);
  return at < 0 ? serviceOf(path, paths) : path.slice(0, Math.max(0, at - 1)) || ".";
}

function isSettingsFile(path: string, sources: Sources): boolean {
  if (!SETTINGS_FILE.test(nameOf(path))) return false;
  const module = moduleOf(path, sources);
  return SETTINGS_FILE.test(module === "." ? path : path.slice(module.length + 1));
}

/** The settings that are in force for a file's code. */
export async function settingsFor(path: string, sources: Sources): Promise<Settings> {
  const byModule = known.get(sources) ?? new Map<string, Settings>();
  known.set(sources, byModule);
  const module = moduleOf(path, sources);
  const settings = byModule.get(module) ?? (await readSettings(module, sources));
  byModule.set(module, settings);
  return settings;
}

export function settingIn(settings: Settings, ...keys: string[]): string {
  return withSettings(keys.map((key) => settings.get(plainKey(key))).find(Boolean) ?? "", settings);
}

/** Fills in `${key}` and `${key:default}`. One that nothing sets becomes a hole, and so does an expression. */
export function withSettings(written: string, settings: Settings): string {
  let filled = written;
  for (let turn = 0; turn < MAX_REFERENCES; turn++) {
    filled = filled.replace(
      PLACEHOLDER,
      (_, key: string, fallback?: string) => settings.get(plainKey(key)) ?? fallback ?? holeFor(key),
    );
  }
  return filled.replace(/[$#]\{(?!\?)([^{}]*)\}/g, (_, inside: string) => holeFor(inside));
}

/** The path that a module's `web.xml` gives to a kind of servlet. It is a hole where there are several. */
export async function servletPathFor(path: string, kind: RegExp, sources: Sources): Promise<string | undefined> {
  const module = moduleOf(path, sources);
  const file = sources.paths.find((one) => one.endsWith("WEB-INF/web.xml") && moduleOf(one, sources) === module);
  const elements = (file ? await sources.textOf(file) : "").split(
    /(?=<servlet(?:-mapping)?>)|<\/servlet(?:-mapping)?>/,
  );
  const nameIn = (element: string) => /<servlet-name>([^<]*)/.exec(element)?.[1];
  const names = elements.filter((one) => one.startsWith("<servlet") && kind.test(one)).map(nameIn);
  const mappings = elements.filter((one) => one.startsWith("<servlet-mapping>") && names.includes(nameIn(one)));
  const [only, another] = mappings.flatMap((one) => one.match(/(?<=<url-pattern>)\/[^<*]*/g) ?? []);
  return another === undefined ? only?.replace(/\/$/, "") : holeFor("servlet");
}

/** What Spring puts before every path of an application. */
export function contextPathIn(settings: Settings): string {
  const context = settingIn(settings, "server.servlet.context-path", "server.context-path", "spring.webflux.base-path");
  return context.replace(/\/$/, "");
}

async function readSettings(module: string, sources: Sources): Promise<Settings> {
  const files = sources.paths.filter((path) => isSettingsFile(path, sources));
  const of = (folder: string) => files.filter((path) => moduleOf(path, sources) === folder);
  const own = of(module).length > 0 ? of(module) : of((await applicationUsing(module, files, sources)) ?? module);
  const settings = new Map<string, string>();
  // A properties file overrides the others.
  for (const path of own.toSorted((a, b) => Number(a.endsWith("properties")) - Number(b.endsWith("properties")))) {
    for (const [key, value] of entriesIn(await sources.textOf(path), path)) settings.set(plainKey(key), value);
  }
  return settings;
}

/** A module without settings runs with those of the one application that depends on it. */
async function applicationUsing(module: string, files: string[], sources: Sources): Promise<string | undefined> {
  const applications = new Set(files.map((path) => moduleOf(path, sources)));
  const users = new Set<string>();
  for (const path of sources.paths.filter((one) => /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/.test(one))) {
    const folder = moduleOf(path, sources);
    const names = applications.has(folder) ? (await sources.textOf(path)).match(/(?<=<artifactId>|:)[\w.-]+/g) : [];
    if (names?.some((name) => name === nameOf(module))) users.add(folder);
  }
  return users.size === 1 ? [...users][0] : undefined;
}

/** Keys nest by their indentation, in YAML as in HOCON. Later documents of a file belong to profiles. */
function entriesIn(text: string, path: string): [string, string][] {
  const [first = ""] = text.split(/^#?---\s*$/m).filter((part) => /^\s*\w/m.test(part));
  const entries: [string, string][] = [];
  let parents: { indent: number; key: string }[] = [];
  for (const line of first.split("\n")) {
    const [, space = "", key, rest = ""] = /^(\s*)(\w[\w.-]*)\s*[:={](.*)/.exec(line) ?? [];
    if (key === undefined) continue;
    const outer = path.endsWith(".properties") ? [] : parents.filter(({ indent }) => indent < space.length);
    parents = [...outer, { indent: space.length, key }];
    const value = rest.replace(/\s#.*/, "").trim();
    entries.push([parents.map((one) => one.key).join("."), value.replace(/^(["'])(.*)\1$/, "$2")]);
  }
  return entries;
}
