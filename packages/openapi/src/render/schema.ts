import type { DocumentationReply } from "@docent/common/api-routes";
import { namedIn } from "../model/schemas.ts";
import { type Shape, shapeOf } from "../model/shape.ts";
import { type NamedSchema, routeOf } from "../model/types.ts";
import { operationsUsing, usersOf } from "../model/usage.ts";
import { fit, narrowing, whole } from "./budget.ts";
import { constraintsOf, defaultOf } from "./facts.ts";
import type { Direction } from "./fields.ts";
import { codeBlock, oneLine, shorten, someOf } from "./prose.ts";
import { drillLine, relatedTypesOf } from "./related.ts";

const TOKENS = { usual: 900, most: 3500 };
const FULL_TOKENS = { usual: 4000, most: 8000 };

/** A type to show: a named schema, or a part of one or of an endpoint. */
export interface Subject {
  id: string;
  name: string;
  shape: Shape;
  direction: Direction;
  skip: number;
  isFull: boolean;
}

export function documentType({ id, name, shape, direction, skip, isFull }: Subject): DocumentationReply {
  const { usual, most } = isFull ? FULL_TOKENS : TOKENS;
  const { text, writer } = fit(shape.spec, direction, [whole(usual), ...narrowing(usual, most)], (each) =>
    each.type(shape, { level: 0, address: id, skip }),
  );
  const about = shorten(shape.description, isFull ? 8000 : 800);
  const facts = constraintsOf(shape).join(", ");
  const isShortened = !isFull && (about.isCut || writer.isShortened);
  const pageId = skip ? `${id}+${skip}` : id;
  const lines = [
    shape.is("deprecated") ? "**Deprecated.**" : "",
    about.text,
    codeBlock("ts", text + defaultOf(shape) + (facts && ` // ${facts}`)),
    drillLine([writer], isShortened ? pageId : undefined),
  ];
  const tabs = [{ name: "", content: lines.filter(Boolean).join("\n") }];
  return { id, name, source: shape.spec.source, tabs, relatedTypes: relatedTypesOf([writer]), relatedEndpoints: [] };
}

export function documentSchema(schema: NamedSchema, skip: number, isFull: boolean): DocumentationReply {
  const { spec, id, name, node } = schema;
  const reply = documentType({ id, name, shape: shapeOf(spec, node), direction: "both", skip, isFull });
  const most = isFull ? 100 : 12;
  const operations = operationsUsing(schema);
  const parts = [...namedIn(spec, [node], schema)];
  const holders = usersOf(schema).filter((user) => user.type === "schema");
  const names = (schemas: NamedSchema[], count: number) =>
    someOf(
      schemas.map((each) => oneLine(each.name)),
      count,
    );
  const related = [
    parts.length > 0 ? `Made of: ${names(parts, most * 2)}` : "",
    holders.length > 0 ? `Part of: ${names(holders, most)}` : "",
  ];
  const users = operations.map((operation) => oneLine(`\`${routeOf(operation)}\` (${operation.name})`));
  const tabs = [
    ...reply.tabs,
    {
      name: "",
      content: [`Used by:${users.length > 0 ? `\n${someOf(users, most, "\n")}` : " no endpoint"}`, ...related]
        .filter(Boolean)
        .join("\n"),
    },
  ];
  const brief = (item: { name: string; id: string }) => ({ name: item.name, id: item.id });
  const types = [...parts.slice(0, most * 2), ...holders.slice(0, most), ...(reply.relatedTypes ?? [])];
  return {
    ...reply,
    tabs,
    relatedTypes: [...new Map(types.map((type) => [type.id, brief(type)])).values()].filter((type) => type.id !== id),
    relatedEndpoints: operations.slice(0, most).map(brief),
  };
}
