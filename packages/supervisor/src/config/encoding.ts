import { decodeText } from "@docent/common/text";

type Encode = (text: string) => Buffer;

const UNICODE: Encode[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(text, "utf16le"),
  (text) => Buffer.from(text, "utf16le").swap16(),
];
const WITH_MARK = UNICODE.map((encode) => (text: string) => encode(`\ufeff${text}`));

/** Encodes edited JSON as the file was. Undefined where no encoding would give the file's own bytes back. */
export function encodeLike(original: Buffer, json: string): Buffer | undefined {
  const before = decodeText(original);
  const encode = [...UNICODE, ...WITH_MARK].find((each) => each(before).equals(original));
  if (encode) return encode(json);
  if (before.length !== original.length) return undefined;

  // In a legacy encoding each character that the file had keeps its byte. A new one is escaped, so that any reader gets it.
  const asLatin1 = json.replace(/\P{ASCII}/gu, (character) => {
    const byte = original[before.indexOf(character)];
    return byte === undefined ? character.split("").map(escaped).join("") : String.fromCharCode(byte);
  });
  return Buffer.from(asLatin1, "latin1");
}

const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
