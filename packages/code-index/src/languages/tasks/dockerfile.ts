import { matchesIn, plainReader } from "../extraction/plain-reader.ts";
import type { Language } from "../language.ts";
import { blank } from "../syntax/blank.ts";
import { Lines } from "../syntax/lines.ts";

const COMMENT = /#(?<=^[ \t\ufeff]{0,80}#).*/gm;
const FROM =
  /^[ \t\ufeff]*FROM(?:[ \t]|\\\r?\n)+(?:--\S+\s+)*(\S+)(?:(?:[ \t]|\\\r?\n)+AS[ \t]+([\w.-]+))?(?=[ \t]*(?:#.*)?\r?$)/dgim;
const COPIES_FROM = /(?:--|,|--mount=)from=([\w.-]+)/dg;

export const dockerfile: Language = {
  id: "docker",
  extensions: ["dockerfile"],
  fileNames: ["Dockerfile", "Containerfile", "Dockerfile.*", "Dockerfile-*", "Containerfile.*"],
  isData: true,
  mention: { after: String.raw`\btarget\b\W{1,6}` },
  // No file can name another's stage.
  findModule: () => "outside",
  extract(text) {
    const reader = plainReader(new Lines(text), COMMENT);
    const { out, at } = reader;
    const code = text.replace(COMMENT, blank);
    const heads = [...code.matchAll(FROM)];
    for (const [position, head] of heads.entries()) {
      const body = code.slice(head.index, heads[position + 1]?.index).trimEnd();
      const node = at(head.index, head.index + body.length);
      const [, image, name] = (head.indices ?? []).map((span) => span && at(...span));
      // In `FROM node AS node`, the first is an image.
      const base = image?.text === name?.text ? undefined : image;
      const readBody = () => {
        for (const stage of [base, ...matchesIn(node, COPIES_FROM, reader, body)]) {
          if (stage) out.as("call", () => out.name(stage));
        }
      };
      if (name) out.define({ kind: "stage", node, name }, readBody);
      else readBody();
    }
    return out.facts();
  },
};
