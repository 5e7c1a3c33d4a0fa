import { DocentError } from "@docent/common/errors";
import { GUIDES, shortenGuides } from "./guides.ts";
import type { ApiClient } from "./rest/client.ts";
import { builtInDocumentation, intrigDocumentation, intrigIdOf, type Resource } from "./rest/documentation.ts";
import type { Documentation } from "./rest/shapes.ts";

// A page has two parts: the contract, which the built-in daemon writes from the spec, and Intrig's tabs on its hooks.

/** The built-in daemon's ids for a later page or the long form of something already shown. */
const FOLLOW_UP = /(\.full|\+\d+)$/;

/** What Intrig's daemon gave. Both are absent where it has nothing under that id. */
interface Tabs {
  page?: Documentation;
  outage?: DocentError;
}

/** Undefined where the daemon has nothing with that id or name. */
export async function tabsOnly(intrig: ApiClient, wanted: Resource): Promise<Documentation | undefined> {
  return (await intrigDocumentation(intrig, wanted)) ?? tabsByName(intrig, wanted);
}

/** The contract, followed by the tabs. The failure of one daemon does not cost the other's part. */
export async function contractAndTabs(intrig: ApiClient, builtIn: ApiClient, wanted: Resource): Promise<Documentation> {
  const guides = wanted.id.endsWith(GUIDES) && { ...wanted, id: wanted.id.slice(0, -GUIDES.length) };
  const whole = guides && (await intrigDocumentation(intrig, guides));
  if (whole) return whole;

  const byId = await tabsOrOutage(intrigDocumentation(intrig, wanted));
  // The two daemons have ids of their own, so each is asked for the other's by route or name.
  const contract = await pageOrFailure(builtInDocumentation(builtIn, byId.page ? byName(byId.page, wanted) : wanted));
  if (contract instanceof DocentError) return tabsWithoutContract(intrig, wanted, byId, contract);
  if (byId.page) return { ...joined(contract, byId), id: byId.page.id };

  const isFollowUp = contract.id.includes(".") || FOLLOW_UP.test(wanted.id);
  if (isFollowUp) return contract;
  if (byId.outage) return joined(contract, byId);
  return joined(contract, await tabsOrOutage(tabsByName(intrig, byName(contract, wanted), contract.name)));
}

function joined(contract: Documentation, { page, outage }: Tabs): Documentation {
  if (outage) return withNote(contract, `Intrig's hook documentation is missing: ${outage.message}`);
  if (!page) return contract;
  // Where the spec has no operation id, Intrig names the hooks after one that it makes up.
  const operation = contract.operation && { operationId: page.name, ...contract.operation };
  return { ...contract, name: page.name, operation, tabs: [...contract.tabs, ...shortenGuides(page)] };
}

async function tabsWithoutContract(intrig: ApiClient, wanted: Resource, byId: Tabs, failure: DocentError) {
  if (byId.outage) throw byId.outage;
  const isAmbiguous = failure.code === "INVALID_INPUT";
  const page = byId.page ?? (isAmbiguous ? undefined : await tabsByName(intrig, wanted));
  if (!page) throw failure;
  if (isAmbiguous || failure.code === "RESOURCE_NOT_FOUND") return page;
  return withNote(page, `The synced spec could not be read: ${failure.message}`);
}

async function tabsByName(intrig: ApiClient, resource: Resource, hint?: string) {
  const id = await intrigIdOf(intrig, resource, hint);
  return id === undefined ? undefined : intrigDocumentation(intrig, { type: resource.type, id });
}

async function tabsOrOutage(request: Promise<Documentation | undefined>): Promise<Tabs> {
  const page = await pageOrFailure(request);
  if (!(page instanceof DocentError)) return { page };
  if (page.code === "DAEMON_START_FAILED" || page.code === "DAEMON_UNAVAILABLE") return { outage: page };
  throw page;
}

function pageOrFailure<Page>(request: Promise<Page>): Promise<Page | DocentError> {
  return request.catch((error) => (error instanceof DocentError ? error : Promise.reject(error)));
}

function byName({ method, path, name, source }: Documentation, { type }: Resource): Resource {
  return { type, source, id: type === "endpoint" ? `${method?.toUpperCase()} ${path}` : name };
}

function withNote(page: Documentation, note: string): Documentation {
  return { ...page, notes: [...(page.notes ?? []), note] };
}
