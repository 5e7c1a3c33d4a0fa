import type { Operation } from "./types.ts";
import { entriesOf, listOf, objectOf, stringsOf } from "./values.ts";

export interface Credential {
  /** The scheme's name in the spec. */
  scheme: string;
  /** `bearer`, `basic`, another HTTP scheme, `apiKey`, `oauth2`, `openIdConnect`, `mutualTLS`, or empty if unknown. */
  kind: string;
  /** For an API key: where it goes, and under what name. */
  in: string;
  name: string;
  format: string;
  tokenUrl: string;
  scopes: string[];
}

/** The ways to authenticate, each a set of credentials to send together. Undefined where the spec does not say. */
export function securityOf({ spec, node }: Operation): Credential[][] | undefined {
  const { refs, root } = spec;
  const declared = node.security ?? root.security;
  if (declared === undefined) return undefined;
  const schemes = objectOf(refs.resolve(refs.resolve(root.components)?.securitySchemes ?? root.securityDefinitions));
  return listOf(declared).map((requirement) =>
    entriesOf(requirement).map(([key, scopes]) => {
      const isUri = refs.written.has(key);
      const scheme = isUri ? key.slice(key.lastIndexOf("/") + 1) : key;
      const definition = objectOf(refs.resolve(isUri ? { $ref: key } : schemes[key]));
      const type = refs.text(definition.type);
      const flows = [definition, ...entriesOf(definition.flows).map(([, flow]) => objectOf(flow))];
      return {
        scheme,
        kind: type === "http" ? refs.text(definition.scheme).toLowerCase() : type,
        in: refs.text(definition.in),
        name: refs.text(definition.name),
        format: refs.text(definition.bearerFormat),
        tokenUrl: flows.map((flow) => refs.text(flow.tokenUrl)).find(Boolean) ?? "",
        scopes: stringsOf(scopes),
      };
    }),
  );
}
