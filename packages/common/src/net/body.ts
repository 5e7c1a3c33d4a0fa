import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate, inflateRaw } from "node:zlib";
import { systemCode } from "../errors.ts";

export class BodyTooLarge extends Error {
  constructor(limit: number) {
    super(`it is larger than ${Math.round(limit / 2 ** 20)} MB`);
  }
}

export class BodyDamaged extends Error {}

/** The whole body of a reply, unpacked. Reading and unpacking both stop at `limit` bytes. */
export async function readBody(reply: IncomingMessage, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  const announced = Number(reply.headers["content-length"] ?? 0);
  let size = 0;
  for await (const chunk of reply) {
    size += chunk.length;
    if (Math.max(size, announced) > limit) throw new BodyTooLarge(limit);
    chunks.push(chunk);
  }
  return unpack(Buffer.concat(chunks, size), reply.headers["content-encoding"]?.trim().toLowerCase(), limit);
}

export const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

export async function unpack(bytes: Buffer, encoding: string | undefined, limit: number): Promise<Buffer> {
  const options = { maxOutputLength: limit };
  try {
    if (encoding?.endsWith("gzip") && isGzip(bytes)) return await promisify(gunzip)(bytes, options);
    if (encoding === "br") return await promisify(brotliDecompress)(bytes, options);
    if (encoding !== "deflate") return bytes;
    // Servers disagree on whether "deflate" has a zlib header.
    const hasHeader = ((bytes[0] ?? 0) & 15) === 8;
    return await promisify(hasHeader ? inflate : inflateRaw)(bytes, options);
  } catch (error) {
    if (systemCode(error) === "ERR_BUFFER_TOO_LARGE") throw new BodyTooLarge(limit);
    throw new BodyDamaged(`its ${encoding} data is damaged`);
  }
}
