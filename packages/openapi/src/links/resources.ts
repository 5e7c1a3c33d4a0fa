import { termsOf } from "../model/terms.ts";

const IDENTIFIERS = new Set(termsOf("id ids gid gids uuid guid uid sid uri uris urn arn"));
/** These identify a thing only where they fill a path. */
const PATH_IDENTIFIERS = new Set(termsOf("number key slug sha code token handle ref pk"));
/** Words that tell one view of a thing from another, as in `SimpleUserResponse`. */
const VIEWS = new Set(
  termsOf(`object model dto entity resource response result base full simple simplified compact minimal summary
    short public private detail details info read out output view schema type list item items data`),
);

export const isIdentifier = (term: string | undefined) => term !== undefined && IDENTIFIERS.has(term);
export const isPathIdentifier = (term: string | undefined) => isIdentifier(term) || PATH_IDENTIFIERS.has(term ?? "");

/** The kind of thing that a name stands for: `order` for `orders`, `orderId` and `OrderResponse` alike. */
export function resourceOf(name: string): string {
  const terms = termsOf(name);
  const endsInId = terms.length > 1 ? isPathIdentifier(terms.at(-1)) : isIdentifier(terms[0]);
  const named = endsInId ? terms.slice(0, -1) : terms;
  const core = named.filter((term) => !VIEWS.has(term));
  return (core.length > 0 ? core : named).join(" ");
}
