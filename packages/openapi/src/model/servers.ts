import type { Operation, Spec } from "./types.ts";
import { listOf, objectOf, stringsOf } from "./values.ts";

/** Base URLs with their variables at the defaults. One that stays relative has no known host. */
export function serversOf(spec: Spec, operation?: Operation): string[] {
  const { refs, root, url } = spec;
  const lists = [operation?.node.servers, operation?.pathItem.servers, root.servers].map(listOf);
  const declared = (lists.find((list) => list.length > 0) ?? []).map((entry) => {
    const server = refs.resolve(entry) ?? { url: entry };
    return refs.text(server.url).replace(/\{([^{}]+)\}/g, (whole, name: string) => {
      const variable = objectOf(objectOf(server.variables)[name]);
      return stringsOf(variable.default ?? variable.enum)[0] ?? whole;
    });
  });
  return (declared.length > 0 ? declared : [swaggerServer(spec, operation)]).map((server) => {
    const isRelative = !/^([a-z][\w+.-]*:\/\/|\{)/i.test(server);
    if (isRelative && /^(\/\/|[\w-]+(\.[\w-]+)*\.[a-z]{2,}(:\d+)?(\/|$))/i.test(server)) {
      return `https://${server.replace(/^\/\/|\/+$/g, "")}`;
    }
    const resolvable = isRelative && url.protocol !== "file:" && URL.canParse(server || "/", url.href);
    return (resolvable ? new URL(server || "/", url).href : server).replace(/\/+$/, "");
  });
}

function swaggerServer(spec: Spec, operation?: Operation): string {
  const { refs, root, url } = spec;
  const azure = objectOf(root["x-ms-parameterized-host"]);
  const template = withDefaults(spec, refs.text(azure.hostTemplate), azure.parameters);
  const host = (template || refs.text(root.host)).replace(/^\w+:\/\/|\/+$/g, "");
  const base = refs.text(root.basePath).replace(/^\/?/, "/");
  if (template && azure.useSchemePrefix === false) return template.replace(/\/+$/, "") + base;
  const schemes = stringsOf(operation?.node.schemes ?? root.schemes);
  const scheme = schemes.includes("https") ? "https" : (schemes[0] ?? (url.protocol === "http:" ? "http" : "https"));
  return host ? `${scheme}://${host}${base}` : base;
}

function withDefaults({ refs }: Spec, template: string, parameters: unknown): string {
  const declared = listOf(parameters).map((parameter) => refs.resolve(parameter));
  return template.replace(/\{([^{}]+)\}/g, (whole, name: string) => {
    return refs.text(declared.find((parameter) => parameter?.name === name)?.default) || whole;
  });
}

/** The path of each server, such as `/v1`, which stands before an operation's own. */
export function basePathsOf(operation: Operation): string[] {
  const pathOf = (server: string) => server.replace(/^([^/]*:\/\/[^/]*|\{[^/]*|\.+)/, "").replace(/^(?=[^/])/, "/");
  return [...new Set(serversOf(operation.spec, operation).map(pathOf))].filter(Boolean);
}
