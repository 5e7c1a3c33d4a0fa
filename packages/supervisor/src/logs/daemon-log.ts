import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { DocentError } from "@docent/common/errors";
import { type Paths, shortHash } from "@docent/common/paths";
import { appendCapped, enforceCap, readFrom, redactInPlace, sizeOf } from "./capped-file.ts";
import type { Redact } from "./secrets.ts";

const TAIL_LINES = 12;
const TAIL_LINE_LENGTH = 300;

export function daemonLogFile(paths: Paths, id: string): string {
  const name = id.replace(/[^\w.-]/g, "_").slice(0, 80);
  return join(paths.logs, `daemon-${name === id ? id : `${name}-${shortHash(id).slice(-6)}`}.log`);
}

/** One daemon's output. */
export class DaemonLog {
  readonly #file: string;
  #runStart = 0;
  #cleanedTo = 0;
  #unwritten = "";

  constructor(
    paths: Paths,
    id: string,
    readonly redact: Redact,
  ) {
    this.#file = daemonLogFile(paths, id);
  }

  /** Marks a new run, so that its error does not quote an earlier one. */
  begin(): void {
    this.#flush();
    this.#runStart = sizeOf(this.#file);
  }

  /** Lines are written together, so that a chatty server costs one write for each read of its pipe. */
  write(line: string): void {
    if (!this.#unwritten) queueMicrotask(() => this.#flush());
    this.#unwritten += `${line}\n`;
  }

  withDescriptor<T>(use: (fd: number) => T): T {
    const fd = openSync(this.#file, "a", 0o600);
    try {
      return use(fd);
    } finally {
      closeSync(fd);
    }
  }

  /** Hides the secrets that a daemon has written to the file itself, and keeps the file within its cap. */
  clean(): void {
    try {
      this.#cleanedTo = redactInPlace(this.#file, this.#cleanedTo, this.redact);
      enforceCap(this.#file);
      if (sizeOf(this.#file) < this.#cleanedTo) this.#cleanedTo = 0;
    } catch {
      // A full or read-only disk says nothing about the daemon's health.
    }
  }

  /** The error for a run that failed, with the last lines of that run. */
  explain(cause: string): DocentError {
    this.#flush();
    const lines = stripVTControlCharacters(readFrom(this.#file, this.#runStart).slice(-20_000)).split("\n");
    const telling = lines.filter((line) => line.trim() && !/^\s*at .*(node:|node_modules)/.test(line));
    const tail = telling.slice(-TAIL_LINES).map((line) => line.slice(0, TAIL_LINE_LENGTH));
    return new DocentError("DAEMON_START_FAILED", cause, { logTail: tail.join("\n") || undefined });
  }

  #flush(): void {
    if (this.#unwritten) appendCapped(this.#file, this.redact(this.#unwritten));
    this.#unwritten = "";
  }
}
