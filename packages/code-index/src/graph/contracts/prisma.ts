import { labelsOf } from "../../languages/expressions.ts";
import { type Contract, spellingsOf } from "./contract.ts";

const CLIENT_METHOD = /^(?:find(?:Unique|First|Many)|create|update|upsert|delete|count|aggregate|groupBy)/;

export const prisma: Contract = {
  usedAs: ({ symbol: { kind, name } }) =>
    kind === "model" || kind === "view" ? [name, spellingsOf(name).camel] : [name],
  /** The client's `prisma.article` is told from any other `article` by what is called on it. */
  isUse({ symbol }, { name, receiver }, all) {
    if (symbol.kind === "field") return receiver !== undefined;
    if (name === symbol.name && /^[A-Z]/.test(name)) return true;
    const isQueried = all.some((one) => CLIENT_METHOD.test(one.name) && labelsOf(one.receiver ?? "").includes(name));
    return receiver !== undefined && isQueried;
  },
};
