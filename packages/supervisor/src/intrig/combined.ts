import { DocentError, messageOf } from "@docent/common/errors";
import type { ApiClient } from "./rest/client.ts";
import { builtInDocumentation, intrigDocumentation, intrigIdOf, type Resource } from "./rest/documentation.ts";
import type { Documentation } from "./rest/shapes.ts";

/** The built-in daemon's ids for a part, a later page or the long form of something already shown. */
const FOLLOW_UP = /(\.full|\+\d+)$/;

const hasCode = (error: unknown, ...codes: DocentError["code"][]) =>
  error instanceof DocentError && codes.includes(error.code);
const isDown = (error: unknown) => hasCode(error, "DAEMON_START_FAILED", "DAEMON_UNAVAILABLE");

/** Undefined where the daemon has nothing with that id or name. */
export async function tabsOnly(intrig: ApiClient, wanted: Resource): Promise<Documentation | undefined> {
  return (await intrigDocumentation(intrig, wanted)) ?? tabsByName(intrig, wanted);
}

async function tabsByName(intrig: ApiClient, resource: Resource, hint?: string) {
  const id = await intrigIdOf(intrig, resource, hint);
  return id === undefined ? undefined : intrigDocumentation(intrig, { type: resource.type, id });
}

/** The contract from the synced specs, followed by the daemon's tabs. The failure of one does not cost the other. */
export async function contractAndTabs(intrig: ApiClient, reader: ApiClient, wanted: Resource): Promise<Documentation> {
  // The two daemons have ids of their own, so each is asked for the other's by route or name.
  const nameOf = ({ method, path, name, source }: Documentation): Resource => {
    return { type: wanted.type, source, id: wanted.type === "endpoint" ? `${method?.toUpperCase()} ${path}` : name };
  };
  let outage: unknown;
  const unlessDown = (error: unknown) => {
    if (!isDown(error)) throw error;
    outage = error;
    return undefined;
  };

  const byId = await intrigDocumentation(intrig, wanted).catch(unlessDown);
  let contract: Documentation;
  try {
    contract = await builtInDocumentation(reader, byId ? nameOf(byId) : wanted);
  } catch (error) {
    if (outage) throw outage;
    const isAmbiguous = hasCode(error, "INVALID_INPUT");
    const tabs = byId ?? (isAmbiguous ? undefined : await tabsByName(intrig, wanted));
    if (!tabs) throw error;
    const isAbsent = isAmbiguous || hasCode(error, "RESOURCE_NOT_FOUND");
    return isAbsent ? tabs : withNote(tabs, `The synced spec could not be read: ${messageOf(error)}`);
  }
  if (!byId && (contract.id.includes(".") || FOLLOW_UP.test(wanted.id))) return contract;

  const tabs = outage
    ? undefined
    : (byId ?? (await tabsByName(intrig, nameOf(contract), contract.name).catch(unlessDown)));
  if (outage) return withNote(contract, `Intrig's hook documentation is missing: ${messageOf(outage)}`);
  if (!tabs) return contract;
  return { ...contract, id: byId?.id ?? contract.id, name: tabs.name, tabs: [...contract.tabs, ...tabs.tabs] };
}

function withNote(found: Documentation, note: string): Documentation {
  return { ...found, notes: [...(found.notes ?? []), note] };
}
