import { appendFileSync, copyFileSync, readFileSync, statSync, truncateSync } from "node:fs";

/** A log takes at most twice this on disk: the file, and one older part beside it. */
export const LOG_CAP_BYTES = 2 * 1024 * 1024;

export const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** Copies and truncates in place of renaming, since another process may hold the file open. */
export function enforceCap(file: string): void {
  if (sizeOf(file) <= LOG_CAP_BYTES) return;
  copyFileSync(file, `${file}.1`);
  truncateSync(file);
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
