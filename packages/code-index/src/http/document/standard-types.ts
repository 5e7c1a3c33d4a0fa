import type { JsonObject } from "@docent/common/json";

const PRIMITIVES: [RegExp, JsonObject][] = [
  [/^(?:str|string|String|char|Char|CharSequence|\w*Str|constr)$/, { type: "string" }],
  [
    /^(?:u?int\d*|[iu](?:\d+|size)|U?Int\d*|Integer|u?long|Long|short|Short|byte|BigInteger|bigint|\w+Int)$/,
    { type: "integer" },
  ],
  [/^(?:float\d*|f\d\d|Float|double|Double|number|Number|[dD]ecimal|BigDecimal)$/, { type: "number" }],
  [/^(?:bool|boolean|Boolean|Bool)$/, { type: "boolean" }],
  [/^(?:UUID\d?|Uuid|Guid)$/, { type: "string", format: "uuid" }],
  [/^(?:date|LocalDate|DateOnly|NaiveDate)$/, { type: "string", format: "date" }],
  [/^(?:datetime|Date|\w*DateTime\w*|Instant|Time)$/, { type: "string", format: "date-time" }],
  [/^(?:URL|URI|Uri|Url|\w*HttpUrl|AnyUrl)$/, { type: "string", format: "uri" }],
  [/^(?:bytes|UploadFile|MultipartFile|IFormFile|UploadedFile|FileHeader)$/, { type: "string", format: "binary" }],
];

export const primitiveOf = (name: string): JsonObject | undefined =>
  PRIMITIVES.find(([pattern]) => pattern.test(name))?.[1];

export const isCollection = (name: string): boolean =>
  /^(?:list|set|array|tuple|Vec|Flux|Flow|Sequence|Iterable|I?(?:Async)?Enumerable|\w*(?:List|Set|Array|Collection))$/.test(
    name,
  );

export const isMap = (name: string): boolean => /^(?:map|dict|Dict|Record|Mapping|\w*(?:Map|Dictionary))$/.test(name);

/** What is sent is the value of its first argument. */
export const isWrapper = (name: string): boolean =>
  /^(?:Promise|Observable|Optional|Option|Nullable|Box|Arc|Json|Result|Mono|(?:Value)?Task|ActionResult|Results|Ok|Created\w*|ResponseEntity|HttpEntity|CompletableFuture|CompletionStage|Uni|Readonly|Mapped)$/.test(
    name,
  );

export const isNull = (name: string): boolean => /^(?:None|null|void|Void|Unit|undefined)$/.test(name);
