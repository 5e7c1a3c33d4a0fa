import { isObject, type JsonObject } from "@docent/common/json";
import type { Paths } from "@docent/common/paths";
import type { Secrets } from "../logs/secrets.ts";
import { readVariablesFile } from "./env-file.ts";
import { type JsonPath, lineOf, parseJsonc } from "./jsonc.ts";
import { type Config, configJsonSchema, configSchema } from "./schema.ts";
import { isPerWindow } from "./server-entry.ts";
import { unknownKeys } from "./unknown-keys.ts";
import { expandVariables } from "./variables.ts";

export interface LoadedConfig {
  config: Config;
  /** The entries of `mcpServers` with their references still in them, for each window to fill in. */
  writtenServers: JsonObject;
  /** Why an entry cannot be used, by its place: `mcpServers.files`, `projects.0`, `http`. */
  faults: Map<string, string>;
  warnings: string[];
}

const ENTRY_LISTS = ["mcpServers", "projects", "repositories"];

/** Throws an error with the line and the cause where the file as a whole is broken. */
export function loadConfig(text: string, paths: Paths, env: NodeJS.ProcessEnv, secrets?: Secrets): LoadedConfig {
  const raw = parseJsonc(text, paths.config);
  const place = (path: JsonPath) => `${paths.config}, line ${lineOf(text, path)}: "${path.join(".")}"`;
  const faults = new Map<string, string>();
  const recorded = readVariablesFile(paths);
  const writtenServers = isObject(raw.mcpServers) ? raw.mcpServers : {};
  const getsPort = ([section, name]: JsonPath) => {
    const server = section === "mcpServers" && writtenServers[String(name)];
    return isObject(server) && server.url !== undefined && server.command !== undefined;
  };

  const unset: JsonPath[] = [];
  const expanded = expandVariables(raw, (name, fallback, path) => {
    // These two are filled in when the server starts.
    if (name === "PORT" && getsPort(path)) return undefined;
    if (name === "workspaceFolder" && path[0] === "mcpServers") return undefined;
    const found = env[name] ?? recorded[name];
    const value = fallback === undefined ? found : found || fallback;
    if (value !== undefined) {
      secrets?.learnIfNamed(name, value);
      const [section, server, field] = path.map(String);
      if (section === "mcpServers" && (field === "env" || field === "headers"))
        secrets?.learnGiven(name, value, server);
      return value;
    }
    const entry = path.slice(0, ENTRY_LISTS.includes(String(path[0])) ? 2 : 1).join(".");
    const windowMaySetIt = path[0] === "mcpServers" && isPerWindow(writtenServers[String(path[1])]);
    if (!windowMaySetIt)
      faults.set(entry, `${place(path)} uses \${${name}}, which is not set. Add ${name}=… to ${paths.env}.`);
    unset.push(path);
    return undefined;
  });
  if (faults.has("http")) deleteAt(expanded, ["http"]);
  // A reference is no valid choice or number. Its entry already has a fault, which must not spread to the whole file.
  const invalid = configSchema.safeParse(expanded).error?.issues.map(({ path }) => path.join(".")) ?? [];
  for (const path of unset) if (invalid.includes(path.join("."))) deleteAt(expanded, path);

  const parsed = configSchema.safeParse(expanded);
  if (!parsed.success) {
    const causes = parsed.error.issues.slice(0, 3).map(({ path, message }) => {
      const steps = path.map((step) => (typeof step === "number" ? step : String(step)));
      return `${place(steps)} ${message.replace(/^Invalid \w+: /, "")}`;
    });
    throw new Error(causes.join("; "));
  }
  if (secrets) learnSecrets(parsed.data, secrets);
  const unknown = text.trim() ? unknownKeys(raw, configJsonSchema()) : [];
  const warnings = unknown.map(({ path, hint }) => `${place(path)} is not a known key.${hint}`);
  return { config: parsed.data, writtenServers, faults, warnings };
}

function deleteAt(value: unknown, [step = "", ...rest]: JsonPath): void {
  if (typeof value !== "object" || value === null) return;
  if (rest.length === 0) Reflect.deleteProperty(value, step);
  else deleteAt(Reflect.get(value, step), rest);
}

function learnSecrets({ mcpServers, projects, repositories, code, embeddings, http }: Config, secrets: Secrets): void {
  for (const [server, { env, headers, oauth, args, url }] of Object.entries(mcpServers)) {
    secrets.learnFromEntry({ args, url });
    secrets.learnIfNamed("clientSecret", oauth?.clientSecret ?? "");
    secrets.learnIfNamed("privateKey", oauth?.privateKey ?? "");
    for (const [name, value] of [env, headers].flatMap(Object.entries)) secrets.learnGiven(name, value, server);
  }
  const specs = projects.flatMap((project) => Object.values(project.specs));
  const specHeaders = specs.flatMap((spec) => Object.entries(("headers" in spec && spec.headers) || {}));
  for (const [name, value] of specHeaders) secrets.learnGiven(name, value);
  secrets.learnIfNamed("apiKey", embeddings.apiKey ?? "");
  secrets.learnIfNamed("token", http?.token ?? "");
  for (const { url } of [...specs, ...repositories, embeddings, { url: code.databaseUrl }]) {
    if (url) secrets.learnFromUrl(url);
  }
}
