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

function swaggerServer({ refs, root, url }: Spec, operation?: Operation): string {
  const host = refs.text(root.host).replace(/^\w+:\/\/|\/+$/g, "");
  const base = refs.text(root.basePath).replace(/^\/?/, "/");
  const schemes = stringsOf(operation?.node.schemes ?? root.schemes);
  const scheme = schemes.includes("https") ? "https" : (schemes[0] ?? (url.protocol === "http:" ? "http" : "https"));
  return host ? `${scheme}://${host}${base}` : base;
}
