import { labelsOf } from "../../languages/expressions.ts";
import { referencesOf } from "../../languages/facts.ts";
import { type Contract, spellingsOf } from "./contract.ts";

const CLIENT_METHOD = /^(?:find(?:Unique|First|Many)|create|update|upsert|delete|count|aggregate|groupBy)/;

export const prisma: Contract = {
  usedAs: ({ symbol: { kind, name } }) =>
    kind === "model" || kind === "view" ? [name, spellingsOf(name).camel] : [name],
  /** The client's `prisma.article` is told from any other `article` by what is called on it. */
  isUse({ symbol }, { name, receiver, line }, file) {
    if (symbol.kind === "field") return receiver !== undefined;
    if (name === symbol.name && /^[A-Z]/.test(name)) return true;
    const nearby = referencesOf(file.facts, undefined, [line, line + 1]);
    const isQueried = nearby.some((one) => CLIENT_METHOD.test(one.name) && labelsOf(one.receiver ?? "").includes(name));
    return receiver !== undefined && isQueried;
  },
};
