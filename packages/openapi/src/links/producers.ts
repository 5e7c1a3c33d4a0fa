import { isTemplate, pathKey, segmentsOf } from "@docent/common/url-paths";
import { splitRef } from "../loading/references.ts";
import { append, memoize } from "../model/maps.ts";
import { responsesOf } from "../model/messages.ts";
import type { Operation, Spec } from "../model/types.ts";
import { entriesOf } from "../model/values.ts";
import { type Need, needsOf } from "./needs.ts";
import { resourceOf } from "./resources.ts";
import { yieldsOf } from "./yields.ts";

const MAX_PRODUCERS = 8;
const MAX_CANDIDATES = 300;

/** An input of an operation, and the operations that give its value, the best first. */
export interface Dependency {
  name: string;
  required: boolean;
  producers: Operation[];
}

const graphOf = memoize((spec: Spec) => new ProducerGraph(spec));

export const dependenciesOf = memoize((operation: Operation) =>
  operation.isWebhook ? [] : graphOf(operation.spec).dependenciesOf(operation),
);

/** Evidence, the strongest first: the spec's own links, the collection that a path extends, what responses hold. */
class ProducerGraph {
  readonly #linked = new Map<Operation, Map<string, Operation[]>>();
  readonly #byPath = new Map<string, Operation[]>();
  readonly #byResource = new Map<string, Operation[]>();

  constructor(spec: Spec) {
    const callable = spec.operations.filter(({ isWebhook }) => !isWebhook);
    const byName = new Map(callable.map((operation) => [operation.name, operation]));
    for (const operation of callable) append(this.#byPath, pathKey(operation.path), operation);
    for (const operation of callable) {
      this.#readLinks(operation, byName);
      if (!isSource(operation)) continue;
      for (const resource of yieldsOf(operation)) {
        if (!takesIdOf(operation, resource)) append(this.#byResource, resource, operation);
      }
    }
  }

  dependenciesOf(operation: Operation): Dependency[] {
    const found = new Map<string, Dependency>();
    for (const [name, producers] of this.#linked.get(operation) ?? []) {
      found.set(name, { name, required: true, producers });
    }
    for (const need of needsOf(operation)) {
      const { name, required } = need;
      const all = new Set([...(found.get(name)?.producers ?? []), ...this.#producersFor(need, operation)]);
      if (all.size > 0) found.set(name, { name, required, producers: [...all].slice(0, MAX_PRODUCERS) });
    }
    return [...found.values()];
  }

  #producersFor(need: Need, consumer: Operation): Operation[] {
    const siblings = (this.#byPath.get(need.collection ?? "") ?? []).filter(isSource);
    siblings.sort((a, b) => Number(b.method === "POST") - Number(a.method === "POST"));
    const resource = need.resources.find((each) => this.#byResource.has(each)) ?? "";
    const own = segmentsOf(consumer.path);
    const ranked = (this.#byResource.get(resource) ?? [])
      .slice(0, MAX_CANDIDATES)
      .map((producer) => ({ producer, cost: costOf(producer, resource, own) }))
      .sort((a, b) => a.cost - b.cost);
    return [...siblings, ...ranked.map(({ producer }) => producer)].filter((producer) => producer !== consumer);
  }

  #readLinks(producer: Operation, byName: Map<string, Operation>): void {
    const { refs } = producer.spec;
    for (const { node } of responsesOf(producer)) {
      for (const [, entry] of entriesOf(node.links)) {
        const link = refs.resolve(entry) ?? {};
        const [, path = "", verb = ""] = splitRef(refs.text(link.operationRef)).segments;
        const consumer =
          byName.get(refs.text(link.operationId)) ??
          this.#byPath.get(pathKey(path))?.find(({ method }) => method === verb.toUpperCase());
        if (!consumer || consumer === producer) continue;
        const inputs = this.#linked.get(consumer) ?? new Map<string, Operation[]>();
        this.#linked.set(consumer, inputs);
        for (const [name, value] of entriesOf(link.parameters)) {
          if (refs.text(value).includes("$response"))
            append(inputs, name.replace(/^(path|query|header)\./, ""), producer);
        }
      }
    }
  }
}

const isSource = ({ method, deprecated }: Operation) => !deprecated && /^(GET|POST|QUERY)$/.test(method);

/** An operation that must be given such an id is no way to learn one. */
function takesIdOf({ path }: Operation, resource: string): boolean {
  return segmentsOf(path).some(
    (segment, index, all) => isTemplate(segment) && [segment, all[index - 1] ?? ""].map(resourceOf).includes(resource),
  );
}

/** A good producer asks for few ids that the consumer does not have already, and is named after the thing. */
function costOf(producer: Operation, resource: string, consumerSegments: string[]): number {
  const segments = segmentsOf(producer.path);
  const differing = segments.findIndex((segment, index) => segment !== consumerSegments[index]);
  const own = differing < 0 ? [] : segments.slice(differing);
  const isNamed = resourceOf(segments.at(-1) ?? "") === resource;
  return own.filter(isTemplate).length * 2 + own.length * 0.5 - (isNamed ? 1 : 0);
}
