import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The text of a user's file, as their editor shows it. A byte order mark decides the encoding where there is one. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, defaultEncoding(bytes));

/**
 * The encoding of text that declares none. These forms have been read since the first release, and the detectors that
 * were tried (chardet, jschardet) each misread some of them.
 */
export function defaultEncoding(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" | "windows-1252" {
  const [first, second, third, fourth] = bytes;
  if (first && second === 0 && third && fourth === 0) return "utf-16le";
  if (first === 0 && second && third === 0 && fourth) return "utf-16be";
  // One damaged byte in a UTF-8 file must not garble its other accents.
  return isUtf8(bytes) || /[\u0080-\ufffc]/.test(legacyHookDecode(bytes)) ? "utf-8" : "windows-1252";
}

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** One word for a POSIX shell, whatever the text holds. */
export const shellQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
