import { nameOf } from "../../languages/path-index.ts";
import { isAside } from "../nearness.ts";
import { type Entity, isData, isFunction, isType, parentOf } from "../resolution/source-file.ts";

/** What moves a definition down the list. */
const COST = {
  type: 0,
  function: 1,
  method: 2,
  variable: 2,
  constructor: 4,
  field: 6,
  namespace: 9,
  prototype: 3,
  local: 5,
  aside: 8,
  /** A script or a target is often named like a function. */
  task: 6,
  /** Of a partial class, the part in the file of its name comes first. */
  awayFromHome: 0.5,
};

/** The definitions of one name, in the order in which they are likely to be meant. Namespaces count only alone. */
export function bestFirst(entities: Entity[]): Entity[] {
  const sorted = entities
    .map((entity) => ({ entity, cost: costOfKind(entity) + costOfPlace(entity) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ entity }) => entity);
  const real = sorted.filter(({ symbol }) => symbol.kind !== "namespace");
  return real.length > 0 ? real : sorted;
}

function costOfKind(entity: Entity): number {
  const { kind } = entity.symbol;
  if (isType(entity)) return COST.type;
  if (kind === "namespace" || kind === "constructor") return COST[kind];
  if (kind === "script" || kind === "target" || kind === "stage") return COST.task;
  const parent = parentOf(entity);
  const isMember = parent !== undefined && parent.symbol.kind !== "namespace";
  if (isData(entity)) return isMember ? COST.field : COST.variable;
  return isMember ? COST.method : COST.function;
}

function costOfPlace(entity: Entity): number {
  const { file, symbol } = entity;
  const parent = parentOf(entity);
  let cost = 0;
  if (symbol.declaration) cost += COST.prototype;
  if (symbol.scope || (parent && isFunction(parent))) cost += COST.local;
  if (isAside(file.path)) cost += COST.aside;
  if (nameOf(file.path).replace(/\.\w+$/, "") !== symbol.name) cost += COST.awayFromHome;
  return cost;
}
