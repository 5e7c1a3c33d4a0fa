export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

const EDGE_BYTES = 512;

export interface LineHandlers {
  line(text: string): void;
  /** Gets the two ends of a line that was too long to keep, which is where its id stands. */
  tooLong(head: string, tail: string): void;
}

/** Returns a function that takes chunks and reports each non-empty line, in bounded memory. */
export function splitLines(handlers: LineHandlers, limit = MAX_MESSAGE_BYTES): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;
  let head: string | undefined;

  const add = (part: Buffer) => {
    parts.push(part);
    size += part.length;
    if (size <= limit) return;
    head ??= Buffer.concat(parts, Math.min(size, EDGE_BYTES)).toString();
    parts = [Buffer.concat(parts.slice(-2)).subarray(-EDGE_BYTES)];
  };
  const finish = () => {
    const start = head;
    // A line that came in one piece needs no copy.
    const bytes = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    const text = String(bytes).trim();
    parts = [];
    size = 0;
    head = undefined;
    if (start !== undefined) handlers.tooLong(start, text);
    else if (text) handlers.line(text);
  };

  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(10); end !== -1; end = chunk.indexOf(10, start)) {
      add(chunk.subarray(start, end));
      start = end + 1;
      finish();
    }
    if (start < chunk.length) add(chunk.subarray(start));
  };
}
