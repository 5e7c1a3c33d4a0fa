import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "@docent/common/errors";
import { canonicalPath, type Paths } from "@docent/common/paths";
import { StateFile } from "@docent/common/state-file";
import { watch } from "chokidar";
import type { Logger } from "pino";
import * as z from "zod";
import type { Secrets } from "../logs/secrets.ts";
import { effectiveEnvironment, readEnvFile, readVariablesFile } from "./env-file.ts";
import { readText } from "./jsonc.ts";
import { type LoadedConfig, loadConfig } from "./load.ts";
import type { Config } from "./schema.ts";

/** An editor that saves in place empties the file first, which must not stop every server. */
const EMPTY_SETTLES_MS = 300;

/** The config in force. A broken file leaves the last good one, also across a restart. */
export class ConfigStore {
  env: NodeJS.ProcessEnv = process.env;
  /** Why the file on disk is not the one in force. */
  error: string | undefined;
  #loaded: LoadedConfig;
  #stamp = "";
  #emptySince: number | undefined;
  readonly #listeners: (() => void)[] = [];
  readonly #lastGood;

  constructor(
    private readonly paths: Paths,
    private readonly secrets: Secrets,
    private readonly log: Logger,
  ) {
    this.#lastGood = new StateFile(join(paths.state, "last-good-config.json"), z.object({ text: z.string() }));
    this.#loaded = loadConfig("", paths, this.env);
    this.refresh();
    if (this.error === undefined) return;
    try {
      this.#loaded = loadConfig(this.#lastGood.readCache()?.text ?? "", paths, this.env, secrets);
    } catch (error) {
      log.warn(`The last good config no longer loads: ${messageOf(error)}`);
    }
  }

  get current(): Config {
    return this.#loaded.config;
  }

  get writtenServers(): LoadedConfig["writtenServers"] {
    return this.#loaded.writtenServers;
  }

  get warnings(): string[] {
    return this.#loaded.warnings;
  }

  get faults(): ReadonlyMap<string, string> {
    return this.#loaded.faults;
  }

  /** Paths in the config are relative to its own folder, since the supervisor has none that means anything. */
  resolve(path: string): string {
    return canonicalPath(path, dirname(this.paths.config));
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Reads the files again if they changed. Cheap, so callers that must not miss an edit call it first. */
  refresh(): void {
    const stats = [this.paths.config, this.paths.env, this.paths.variables].map((file) =>
      statSync(file, { throwIfNoEntry: false }),
    );
    const stamp = stats.map((each) => `${each?.ino} ${each?.size} ${each?.ctimeMs}`).join();
    if (stamp === this.#stamp) return;
    if (stats[0]?.size || !this.#stamp) this.#emptySince = undefined;
    else if (!this.#hasSettled()) return;
    this.#stamp = stamp;
    try {
      this.env = effectiveEnvironment(this.paths);
      this.#learnSecrets();
      const text = readText(this.paths.config) ?? "";
      this.#loaded = loadConfig(text, this.paths, this.env, this.secrets);
      this.error = undefined;
      this.#lastGood.writeCache({ text });
    } catch (error) {
      this.error = this.secrets.redact(messageOf(error));
      this.log.error(`The config was not applied: ${this.error}`);
      return;
    }
    for (const problem of [...this.warnings, ...this.faults.values()]) this.log.warn(problem);
    for (const listener of this.#listeners) listener();
  }

  /** Returns the function that ends the watch. */
  watch(): () => Promise<void> {
    const folder = dirname(this.paths.config);
    const ignored = (path: string) => ![folder, this.paths.config, this.paths.env].includes(path);
    const watcher = watch(folder, { depth: 0, ignoreInitial: true, ignored })
      .on("all", () => this.refresh())
      .on("error", (error) => this.log.warn(`Watching the config: ${messageOf(error)}`));
    // A watcher misses a file behind a symlink, and folds quick edits into one event.
    const timer = setInterval(() => this.refresh(), 1000).unref();
    return () => {
      clearInterval(timer);
      return watcher.close();
    };
  }

  /** Every server gets the whole environment, whether or not the config refers to it. */
  #learnSecrets(): void {
    for (const [name, value = ""] of Object.entries(process.env)) this.secrets.learnIfNamed(name, value);
    const recorded = [readEnvFile(this.paths), readVariablesFile(this.paths)].flatMap((file) => Object.entries(file));
    for (const [name, value] of recorded) this.secrets.learnGiven(name, value);
  }

  #hasSettled(): boolean {
    this.#emptySince ??= performance.now();
    return performance.now() - this.#emptySince >= EMPTY_SETTLES_MS;
  }
}
