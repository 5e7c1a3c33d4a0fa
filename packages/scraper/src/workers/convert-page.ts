import { createHash } from "node:crypto";
import { type Conversion, convert, type Source } from "../content/convert.ts";
import { blocksOf, type Draft, type Outline } from "../model/draft.ts";

export interface Converted extends Omit<Conversion, "draft"> {
  /** Encoded, since the main thread only stores it. */
  draft: Uint8Array;
  hash: string;
  outline: Outline;
  isEmpty: boolean;
}

export function convertPage(source: Source): Converted {
  const { draft, redirect, scripted } = convert(source);
  return {
    draft: new TextEncoder().encode(JSON.stringify(draft)),
    hash: createHash("sha1").update(source.bytes).digest("base64url"),
    outline: outlineOf(draft),
    isEmpty: scripted === "shell" && blocksOf(draft.body).length === 0,
    redirect,
    scripted,
  };
}

export const outlineOf = ({ links, menus }: Draft): Outline => ({ links, menus });
