import { splitWords } from "@docent/retrieval/words";
import { referencesOf } from "../../languages/facts.ts";
import { type Entity, isFunction, isType, parentOf } from "../resolution/source-file.ts";
import { type Contract, spellingsOf } from "./contract.ts";

const ROOT = /^(?:Query|Mutation|Subscription)$/;
const SERVES_GRAPHQL =
  /resolve|graphql|graphene|strawberry|ariadne|Dgs|(?:Query|Mutation|Subscription|Schema|Batch)Mapping|\bField\b/i;
const OPERATION_ENDINGS = ["Query", "LazyQuery", "SuspenseQuery", "Mutation", "Subscription"];

const inWords = (text: string) => ` ${splitWords(text).join(" ")} `;

/** What stands around a definition: its name, its signature and its annotations, and those of its class. */
function surroundingsOf(entity: Entity | undefined): string {
  if (!entity) return "";
  const { qualifiedName, signature, start, line } = entity.symbol;
  const annotations = referencesOf(entity.file.facts, undefined, [start, line]).map(
    ({ name, receiver = "" }) => `${receiver} ${name}`,
  );
  const parent = parentOf(entity);
  return [qualifiedName, signature, ...annotations, parent && isType(parent) ? surroundingsOf(parent) : ""].join(" ");
}

export const graphql: Contract = {
  usedAs({ symbol: { kind, name } }) {
    if (kind === "field" || kind === "constant") return [];
    if (kind === "fragment") return [`${name}Fragment`, `${name}FragmentDoc`];
    if (kind !== "operation") return ROOT.test(name) ? [] : [name];
    const { pascal } = spellingsOf(name);
    const endings = ["", ...OPERATION_ENDINGS];
    const generated = [`${pascal}Document`, `${pascal}GQL`, ...OPERATION_ENDINGS.map((end) => pascal + end)];
    return [...generated, ...endings.map((end) => `use${pascal}${end}`)];
  },
  implementedAs({ symbol: { kind, name } }) {
    if (kind !== "field") return [];
    const { snake, camel, pascal } = spellingsOf(name);
    return [
      name,
      snake,
      camel,
      pascal,
      `resolve_${snake}`,
      `resolve${pascal}`,
      `get${pascal}`,
      `Get${pascal}`,
      `${pascal}Async`,
      `Get${pascal}Async`,
    ];
  },
  implements(code, field) {
    const type = parentOf(field)?.symbol.name ?? "";
    const around = surroundingsOf(code);
    const isOfType = inWords(around.replaceAll(code.symbol.name, "")).includes(inWords(type));
    const isServing = SERVES_GRAPHQL.test(around) || /resolver/i.test(code.file.path);
    const isHeldByRoot = code.symbol.qualifiedName.split(".").at(-2) === type;
    if (!ROOT.test(type)) return isFunction(code) && isServing && isOfType ? "name" : undefined;
    if (isHeldByRoot) return "name";
    return isFunction(code) && isServing && (isOfType || /resolver/i.test(around + code.file.path))
      ? "name"
      : undefined;
  },
};
