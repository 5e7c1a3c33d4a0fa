import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate, inflateRaw } from "node:zlib";
import { systemCode } from "@docent/common/errors";
import { Failure, Skip } from "./faults.ts";

export const MAX_PAGE_BYTES = 20 * 2 ** 20;

const tooLarge = () => new Skip("it is larger than 20 MB");

/** The whole body, unpacked. Reading and unpacking both stop at the size limit. */
export async function readBody(response: IncomingMessage): Promise<Buffer> {
  if (Number(response.headers["content-length"]) > MAX_PAGE_BYTES) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise((resolve, reject) => {
    response.on("end", resolve).on("error", reject);
    response.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_PAGE_BYTES) reject(tooLarge());
      else chunks.push(chunk);
    });
  });
  return unpack(Buffer.concat(chunks, size), response.headers["content-encoding"]?.trim().toLowerCase());
}

export const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

export async function unpack(bytes: Buffer, encoding: string | undefined): Promise<Buffer> {
  const limit = { maxOutputLength: MAX_PAGE_BYTES };
  try {
    if (encoding?.endsWith("gzip") && isGzip(bytes)) return await promisify(gunzip)(bytes, limit);
    if (encoding === "br") return await promisify(brotliDecompress)(bytes, limit);
    // Servers disagree on whether "deflate" has a zlib header.
    if (encoding === "deflate")
      return await promisify(((bytes[0] ?? 0) & 15) === 8 ? inflate : inflateRaw)(bytes, limit);
    return bytes;
  } catch (error) {
    throw systemCode(error) === "ERR_BUFFER_TOO_LARGE"
      ? tooLarge()
      : new Failure(`its ${encoding} data is damaged`, false);
  }
}
