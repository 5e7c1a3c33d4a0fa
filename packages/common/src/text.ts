/** Reads a file's bytes as editors save them: UTF-8 or UTF-16, with or without a BOM, else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // One damaged byte in a UTF-8 file must not garble its other accents.
    const lenient = new TextDecoder("utf-8").decode(bytes);
    return /[\u0080-\ufffc]/.test(lenient) ? lenient : decodeWindows1252(bytes);
  }
}

// Some Node versions decode this label as Latin-1 unless they are streaming.
function decodeWindows1252(bytes: Uint8Array): string {
  return new TextDecoder("windows-1252").decode(bytes, { stream: true });
}

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
