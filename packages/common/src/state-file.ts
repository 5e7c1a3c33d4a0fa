import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { DocentError, messageOf, systemCode } from "./errors.ts";
import { writeAtomic } from "./files.ts";
import { isObject, type JsonObject, tryParseJson } from "./json.ts";
import { explainWriteFailure } from "./storage-fault.ts";

export interface StateFormat {
  /** The version that is written, 1 by default. The schema is also given older files, and may migrate them. */
  version?: number;
  /** The key that holds it. */
  versionKey?: "version" | "format";
  /** What the user should do about a damaged file. */
  fix?: string;
}

/** A zod schema, or a plain check of the same shape where the bridge, which loads no library, reads the file. */
export interface StateSchema<Value> {
  safeParse(json: JsonObject): { data?: Value };
}

export type Stored<Value> =
  { state: "ok"; value: Value } | { state: "absent" } | { state: "damaged" | "newer"; error: DocentError };

/** One of Docent's own JSON files, with a version and a schema. */
export class StateFile<Value extends object> {
  readonly #format: Required<StateFormat>;

  constructor(
    readonly path: string,
    private readonly schema: StateSchema<Value>,
    { version = 1, versionKey = "version", fix = "Restore it from a backup, or delete it." }: StateFormat = {},
  ) {
    this.#format = { version, versionKey, fix };
  }

  /** What is on disk now, for a caller that reports a fault itself, as `doctor` does. */
  inspect(): Stored<Value> {
    try {
      return this.#parse(readFileSync(this.path, "utf8"));
    } catch (error) {
      const code = systemCode(error);
      if (code === "ENOENT" || code === "ENOTDIR") return { state: "absent" };
      return this.#damaged(`cannot be read (${code ?? messageOf(error)})`);
    }
  }

  /** Undefined only where there is no file. Throws for one that is damaged or from a newer Docent. */
  read(): Value | undefined {
    const stored = this.inspect();
    if ("error" in stored) throw stored.error;
    return stored.state === "ok" ? stored.value : undefined;
  }

  /** For a file that is only a hint. One that cannot be used counts as absent. */
  peek(): Value | undefined {
    const stored = this.inspect();
    return stored.state === "ok" ? stored.value : undefined;
  }

  /** For a file that Docent can make again by itself. One that cannot be used is logged, and counts as absent. */
  readCache(): Value | undefined {
    const stored = this.inspect();
    if ("error" in stored) console.warn(`${this.path} is ignored, since it is ${stored.state}.`);
    return stored.state === "ok" ? stored.value : undefined;
  }

  /** Throws if the disk refuses, or the file is from a newer Docent. The same content is not written again. */
  write(value: Value): void {
    const { version, versionKey } = this.#format;
    const stored = this.inspect();
    if (stored.state === "newer") throw stored.error;
    const text = JSON.stringify({ [versionKey]: version, ...value });
    if (stored.state === "ok" && readFileSync(this.path, "utf8") === text) return;
    try {
      writeAtomic(this.path, text);
    } catch (error) {
      throw explainWriteFailure(error, dirname(this.path));
    }
  }

  /** For a file whose loss costs only what a restart would have remembered. A failure is logged. */
  writeCache(value: Value): void {
    // The user may have deleted Docent's folders, which must not come back while it shuts down.
    if (!existsSync(dirname(this.path))) return;
    try {
      this.write(value);
    } catch (error) {
      console.warn(`Could not write ${this.path}: ${messageOf(error)}`);
    }
  }

  #parse(text: string): Stored<Value> {
    // An editor may have added a byte order mark.
    const json = tryParseJson(text.replace(/^\ufeff/, ""));
    if (!isObject(json)) return this.#damaged("is damaged");
    const version = json[this.#format.versionKey];
    if (typeof version !== "number") return this.#damaged("is damaged");
    if (version > this.#format.version) {
      const cause = `${this.path} was saved by a newer Docent.`;
      return { state: "newer", error: new DocentError("STORE_UNAVAILABLE", cause, { fix: "Upgrade Docent." }) };
    }
    const { data: value } = this.schema.safeParse(json);
    return value ? { state: "ok", value } : this.#damaged("is damaged");
  }

  #damaged(problem: string): Stored<Value> {
    const error = new DocentError("STORE_UNAVAILABLE", `${this.path} ${problem}.`, { fix: this.#format.fix });
    return { state: "damaged", error };
  }
}
