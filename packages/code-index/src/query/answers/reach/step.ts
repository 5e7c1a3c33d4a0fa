import type { Edge } from "../../../graph/graph.ts";
import type { Hit } from "../../hit.ts";
import { NAME_ONLY, shortName } from "../related.ts";
import { type Spot, titleOf } from "./spot.ts";

export type Certainty = NonNullable<Hit["certainty"]>;

/** It stands between the titles of a link's two ends, as in "checkout calls total". */
export type Verb =
  | "calls"
  | "uses"
  | "imports"
  | "requests"
  | "names"
  | "names the type of"
  | "holds"
  | "defines"
  | "declares"
  | "extends"
  | "implements"
  | "inherits"
  | "overrides"
  | "is overridden by"
  | "is implemented by"
  | "takes the fixture"
  | "is set up by"
  | "is named after";

/** That some code depends on a step that is known already. */
export interface Link {
  spot: Spot;
  /** Where the spot names it. */
  line: number;
  verb: Verb;
  toward: Step;
  certainty: Certainty;
  /** What the line names, where that is an interface's method or a variable. */
  via?: string;
  /** The call's arguments do not fit the signature. */
  misfit?: true;
}

/** A spot, and the shortest way from it to a subject. */
export interface Step extends Spot {
  /** The first leads on towards the subject, and the others are as short. A subject has none. */
  links: Link[];
  hops: number;
  /** That of the weakest link on the way. */
  certainty: Certainty;
  isTest: boolean;
  /** Why it is an entry point, if it is one. */
  entry?: string;
  /** The routes that it answers, each as `METHOD /path`. */
  endpoints?: string[];
  /** For a subject: the type, file or folder that it was named by. */
  partOf?: string;
  /** For a subject that is no longer in the code. */
  isRemoved?: true;
}

const SUREST_FIRST: Certainty[] = ["compiler", "resolved", "name"];
const SHOWN = { first: 4, last: 3 };

export const doubtOf = (certainty: Certainty): number => SUREST_FIRST.indexOf(certainty);

export const weakerOf = (a: Certainty, b: Certainty): Certainty => (doubtOf(a) > doubtOf(b) ? a : b);

export function certaintyOf({ isCompiled, resolved }: Edge): Certainty {
  if (isCompiled) return "compiler";
  return resolved ? "resolved" : "name";
}

/** Such as `calls Cart.pay → calls total`. A guess is marked where it is made. */
export function wayOf(step: Step): string {
  const phrases: string[] = [];
  for (let [link] = step.links; link; [link] = link.toward.links) {
    phrases.push(`${link.verb} ${targetOf(link)}${link.certainty === "name" ? ` ${NAME_ONLY}` : ""}`);
  }
  const hidden = phrases.length - SHOWN.first - SHOWN.last;
  if (hidden > 1) {
    const hidesGuess = phrases.slice(SHOWN.first, -SHOWN.last).some((phrase) => phrase.endsWith(NAME_ONLY));
    phrases.splice(SHOWN.first, hidden, `${hidden} more hops${hidesGuess ? ` ${NAME_ONLY}` : ""}`);
  }
  return phrases.join(" → ");
}

function targetOf({ toward, via, verb }: Link): string {
  if (via && verb === "requests") return toward.label ? via : `${via} → is served by ${titleOf(toward)}`;
  if (via && !toward.definition) return `${via} from ${toward.path}`;
  return `${titleOf(toward)}${toward.isRemoved ? " (removed)" : ""}${via ? ` via ${shortName(via)}` : ""}`;
}
