import {
  appendFileSync,
  closeSync,
  copyFileSync,
  openSync,
  readFileSync,
  statSync,
  truncateSync,
  writeSync,
} from "node:fs";

/** A log takes at most twice this on disk: the file, and one older part beside it. */
export const LOG_CAP_BYTES = 2 * 1024 * 1024;

export const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** Copies and truncates in place of renaming, since another process may hold the file open. */
export function enforceCap(file: string): void {
  if (sizeOf(file) <= LOG_CAP_BYTES) return;
  copyFileSync(file, `${file}.1`);
  truncateSync(file);
}

/** Hides secrets in the whole lines from `offset` on, and returns their end. Each line keeps its place and length. */
export function redactInPlace(file: string, offset: number, redact: (text: string) => string): number {
  const size = sizeOf(file);
  if (size === 0 || size === offset) return size;
  const bytes = readFileSync(file);
  const descriptor = openSync(file, "r+");
  let start = offset <= bytes.length ? offset : 0;
  try {
    for (let end = bytes.indexOf("\n", start); end >= 0; end = bytes.indexOf("\n", start)) {
      const line = bytes.toString("utf8", start, end);
      const hidden = redact(line);
      if (hidden !== line) writeSync(descriptor, Buffer.from(hidden.padEnd(end - start)), 0, end - start, start);
      start = end + 1;
    }
    return start;
  } finally {
    closeSync(descriptor);
  }
}

export function appendCapped(file: string, text: string): void {
  try {
    appendFileSync(file, text, { mode: 0o600 });
    enforceCap(file);
  } catch {
    // A full disk must not take the supervisor down, and there is nowhere left to say so.
  }
}

export function readFrom(file: string, offset: number): string {
  if (sizeOf(file) === 0) return "";
  const bytes = readFileSync(file);
  return bytes.subarray(offset <= bytes.length ? offset : 0).toString();
}
