import type { Place } from "./running/call.ts";
import type { Closure, TypeRef, Value } from "./running/values.ts";

/** A route for every method has this as its method. */
export const ANY = "ANY";
export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

export interface DeclaredParameter {
  name: string;
  in: "path" | "query" | "header" | "cookie";
  type?: TypeRef;
  isRequired?: boolean;
  description?: string;
  fallback?: string;
}

/** What the code says of an endpoint. What is left out is unknown, and null says that there is none. */
export interface Declared {
  summary?: string;
  description?: string;
  operationId?: string;
  tags?: string[];
  isDeprecated?: boolean;
  /** The path's own parameters are added where they are missing. */
  parameters?: DeclaredParameter[];
  /** Types whose fields are each a parameter of the query. */
  queryTypes?: TypeRef[];
  /** The handler reads its request as it goes, so it may take more than is listed. */
  mayTakeMore?: boolean;
  /** One type, or else the fields by name. It is JSON unless `media` says otherwise. */
  body?: { type?: TypeRef; fields?: Omit<DeclaredParameter, "in">[]; media?: string } | null;
  response?: { type?: TypeRef | null; status?: string };
}

/** A route as its router has it. A framework may change it until the whole repository has been read. */
export interface RouteEntry {
  methods: string[];
  /** A parameter is written `{name}`, one that takes the rest of the path `{name*}`, and an unknown part `{?name}`. */
  path: string;
  /** What the framework's own helpers call it, when they make its URL. */
  name?: string;
  /** It also answers with an extension such as `.json` after its path. */
  takesExtension?: boolean;
  /** Where it is registered. */
  place: Place;
  /** Where the code that answers is. Without it, that is taken to be `place`. */
  handler?: Place;
  /** Called once, and only where a document is wanted. It is given the whole path. */
  describe?(path: string): Promise<Declared> | Declared;
  /** Only a name says that this is a route. */
  isGuess?: boolean;
  /** It is no route, but a path under which code that is not read may answer. */
  isHandedOver?: boolean;
  /** The function that was run for its own sake when this was found. */
  start?: Closure["code"];
}

export interface Mount {
  path: string;
  router: Router;
  /** It takes the place of the mounted router's own prefix. */
  replacesPrefix?: boolean;
  start?: Closure["code"];
}

/** An application, or a group of routes that may be mounted in one. */
export interface Router {
  is: "router";
  framework: string;
  place: Place;
  /** It stands before all its routes and mounts. */
  prefix: string;
  /** It can be served as it is. The paths of any other router that nothing mounts begin with an unknown part. */
  isApp: boolean;
  routes: RouteEntry[];
  mounts: Mount[];
  /** What the code has assigned to its fields, and whatever its framework wants to remember. */
  settings: Map<string, Value>;
  start?: Closure["code"];
}
