import { settingsFor, withSettings } from "../application-settings.ts";
import { inheritedMarks, markNamed, pathsIn, textIn } from "../frameworks/annotations.ts";
import { methodsMapped, SPRING_MAPPING } from "../mappings.ts";
import { fromBraces } from "../paths.ts";
import { METHODS } from "../router.ts";
import type { Call } from "../running/call.ts";
import { instanceOf } from "../running/members.ts";
import { holeFor, textOf } from "../running/texts.ts";
import { text } from "../running/values.ts";
import type { Client } from "./client.ts";

/** What a method's annotations ask for. `parts` make up the URL. */
interface Asked {
  mark: Call;
  method: string;
  parts: string[];
}

const pathOf = (mark: Call | undefined) => pathsIn(mark, "path", "url")[0] ?? "";

/** A mapping on an interface is a controller's unless the interface is Feign's or the mapping is an exchange. */
function askedOfSpring(marks: Call[], outer: Call[]): Asked | undefined {
  const mark = markNamed(marks, SPRING_MAPPING);
  const feign = markNamed(outer, /FeignClient$/);
  if (!mark || (!feign && !mark.name.endsWith("Exchange"))) return undefined;
  const base = ["url", "path"].map((name) => textOf(feign?.named.get(name)));
  const [method = "GET"] = methodsMapped(mark);
  return { mark, method, parts: [...base, pathOf(markNamed(outer, SPRING_MAPPING)), pathOf(mark)] };
}

/** Retrofit's `@GET("users")`, Refit's `[Get("/users")]`, and MicroProfile's `@GET` with a `@Path`. */
function askedByVerb(marks: Call[], outer: Call[]): Asked | undefined {
  const mark = marks.find(({ name }) => METHODS.includes(name.toUpperCase()));
  if (!mark) return undefined;
  const method = mark.name.toUpperCase();
  if (markNamed(outer, /^RegisterRestClient$/))
    return { mark, method, parts: [pathOf(markNamed(outer, /^Path$/)), pathOf(markNamed(marks, /^Path$/))] };
  return pathOf(mark) === "" ? undefined : { mark, method, parts: [pathOf(mark)] };
}

/** Feign's `@RequestLine("GET /users")` and Retrofit's `@HTTP(method = …, path = …)`. */
function askedInFull(marks: Call[]): Asked | undefined {
  const mark = markNamed(marks, /^(?:RequestLine|HTTP)$/);
  if (!mark) return undefined;
  const [method = holeFor("method"), path = pathOf(mark)] = textIn(mark, "method")?.split(" ") ?? [];
  return { mark, method, parts: [path] };
}

/** Interfaces whose methods become requests: Retrofit, Feign, Spring's HTTP interfaces, MicroProfile and Refit. */
export const annotatedClients: Client = {
  files: /\.(?:java|kt|cs)$/,
  sign: /@(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|HTTP|RequestLine|\w+Exchange|(?:Request|Get|Post|Put|Patch|Delete)Mapping)\b|\[(?:Get|Post|Put|Patch|Delete|Head)\(/,

  /** `retrofit.create(Api.class)` and its like give an object of that interface. */
  onCall({ name, args: [type] }, run) {
    const makesProxy = /^(?:create|createClient|target|build)$/.test(name);
    return makesProxy && type?.is === "class" && type.code.kind === "interface" ? instanceOf(type, run) : undefined;
  },

  async onDeclared(declared, marks, run) {
    const outer = declared.holder ? await inheritedMarks(declared.holder, run) : [];
    const asked = askedOfSpring(marks, outer) ?? askedByVerb(marks, outer) ?? askedInFull(marks);
    if (!asked) return;
    const settings = await settingsFor(declared.scope.path, run.sources);
    const parts = asked.parts.filter(Boolean).map((part) => withSettings(part, settings));
    const url = parts.join("/").replace(/(?<!:)\/{2,}/g, "/");
    run.declareRequest(declared, asked.mark, { method: asked.method, url: text(fromBraces(url) || "/") });
  },
};
