import { shortHash } from "@docent/common/paths";

/** Clients allow 64 characters, and put `mcp__docent__` or the like before each name. */
export const MAX_NAME_LENGTH = 51;
/** The limit for prompts. Tools had it too, and can still be called by the names that it gave them. */
export const FORMER_NAME_LENGTH = 53;

const HASH_LENGTH = 6;
const SHORTEST_PREFIX = 16;
export const clean = (text: string) => text.replace(/[^a-zA-Z0-9_-]/g, "_");

/**
 * The name under which a server's tool or prompt is listed. One that had to be changed ends in a hash of the original,
 * so that it does not depend on what else is listed.
 */
export function listedName(
  server: string,
  prefix: string,
  name: string,
  isTaken: (name: string) => boolean,
  limit = MAX_NAME_LENGTH,
): string {
  const plain = clean(prefix) + name;
  if (plain && plain === clean(plain) && plain.length <= limit && !isTaken(plain)) return plain;
  const room = limit - HASH_LENGTH - 1;
  // The tool's own name tells an agent more than its server's.
  const stem = (clean(prefix).slice(0, Math.max(SHORTEST_PREFIX, room - name.length)) + clean(name)).slice(0, room);
  for (let round = 0; ; round++) {
    const hashed = `${stem}_${shortHash(JSON.stringify([round, server, name])).slice(-HASH_LENGTH)}`;
    if (!isTaken(hashed)) return hashed;
  }
}

/** How every listed name with this prefix starts, even one that had to be shortened. */
export const shortestPrefix = (prefix: string) => clean(prefix).slice(0, SHORTEST_PREFIX);
