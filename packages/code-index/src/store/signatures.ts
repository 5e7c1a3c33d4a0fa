/**
 * A chunk's signature has one bit set for each run of three characters in it, whatever their case. A text can only be
 * in a chunk whose signature has all of the text's bits, so a search for it reads few others.
 */
export const SIGNATURE_BYTES = 128;

const BITS = Math.log2(SIGNATURE_BYTES * 8);
const SPACE = 32;
const LAST_ASCII = 127;

/** The signatures of these texts, one after another. */
export function signaturesOf(texts: string[]): Uint8Array {
  const signatures = new Uint8Array(texts.length * SIGNATURE_BYTES);
  for (const [row, text] of texts.entries()) {
    const offset = row * SIGNATURE_BYTES;
    let run = 0;
    for (let at = 0; at < text.length; at++) {
      run = ((run << 8) | folded(text.charCodeAt(at))) & 0xffffff;
      if (at < 2) continue;
      const bit = Math.imul(run, 0x9e3779b1) >>> (32 - BITS);
      const byte = offset + (bit >>> 3);
      signatures[byte] = (signatures[byte] ?? 0) | (1 << (bit & 7));
    }
  }
  return signatures;
}

/** Tests the signature that begins at an offset: false means that its chunk does not hold the text. */
export function signatureTest(text: string): (signatures: Uint8Array, offset: number) => boolean {
  const wanted = signaturesOf([text]);
  const places = [...wanted.keys()].filter((place) => wanted[place] !== 0);
  return (signatures, offset) => {
    for (const place of places) {
      const bits = wanted[place] ?? 0;
      if (((signatures[offset + place] ?? 0) & bits) !== bits) return false;
    }
    return true;
  };
}

/** Both cases of a letter give one byte, and so do all characters beyond ASCII, whose cases are harder to pair. */
function folded(code: number): number {
  return code > LAST_ASCII ? LAST_ASCII + 1 : code | SPACE;
}
