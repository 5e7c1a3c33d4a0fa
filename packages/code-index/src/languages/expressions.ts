import type { Expression } from "./facts.ts";

/*
 * An expression is a head and steps joined by dots, or several such joined by `|`. A type and its instances are not
 * told apart, so `cart: Cart` and `cart = new Cart()` both make `cart` stand for `Cart`.
 *
 *   heads   a name in scope; `@3`, the file's symbol 3; `%3`, its import 3; or one of the constants below
 *   steps   a member's name, or one of the constants below
 */

/** Null and the like: it adds no alternative. */
export const NOTHING = "";
/** In a reference's receiver, the name of the variable may follow, as a hint: `?session`. */
export const UNKNOWN = "?";
/** As a receiver: the name could not be read in its context, so it may be a member or a top-level name. */
export const UNREAD = "??";
/** A value of one of the language's own types. */
export const BUILT_IN = "!";
/** As a return type: whatever the method was called on. */
export const RECEIVER = "=";

/** The module that the expression is in. */
export const THIS_MODULE = "%";
/** The repository's GraphQL schema, whose members are its types and fragments. */
export const SCHEMA = "<schema>";

export const CALL = "()";
export const ELEMENT = "[]";
export const COLLECTION = "*";
export const BASE = "^";
/** The implicit receiver of the block that a function is given. */
export const BLOCK_RECEIVER = "{}";
/** Keeps only what the repository defines: its own `List`, but not the standard one. */
export const OWN = "~";

const MAX_LENGTH = 240;
const MAX_ALTERNATIVES = 4;

export function step(from: Expression, next: string): Expression {
  if (from === NOTHING || from === UNKNOWN || from.length > MAX_LENGTH) return next === COLLECTION ? BUILT_IN : UNKNOWN;
  if (from === BUILT_IN && next === ELEMENT) return UNKNOWN;
  if (from === BUILT_IN && next === COLLECTION) return BUILT_IN;
  if (from.includes("|")) return either(...from.split("|").map((one) => step(one, next)));
  if (next === ELEMENT && from.endsWith(`.${OWN}`)) return NOTHING;
  if (next === ELEMENT && from.endsWith(".*")) return from.slice(0, -2);
  return `${from}.${next}`;
}

export function either(...expressions: Expression[]): Expression {
  const distinct = new Set<string>();
  for (const expression of expressions) if (expression) for (const one of expression.split("|")) distinct.add(one);
  return distinct.size > MAX_ALTERNATIVES ? UNKNOWN : [...distinct].join("|");
}

/** The name that an expression ends in. */
export function lastName(expression: Expression): string {
  return expression.slice(expression.lastIndexOf(".") + 1);
}

/** Whether an expression is a single alternative that ends in a name, and not in a call, an element or a constant. */
export function isName(expression: Expression): boolean {
  return !expression.includes("|") && /^[\p{L}_$#]/u.test(lastName(expression));
}

/** A member of a value that may be unknown. Unlike `step`, it keeps the member's name in that case. */
export const namedStep = (from: Expression, name: string): Expression =>
  from === UNKNOWN || from === NOTHING ? `${UNKNOWN}.${name}` : step(from, name);

export const symbolExpression = (index: number): Expression => `@${index}`;
export const importExpression = (index: number): Expression => `%${index}`;

/** The place of the symbol that an expression is, if it is one symbol and nothing more. */
export function symbolIndexOf(expression: Expression): number | undefined {
  return /^@\d+$/.test(expression) ? Number(expression.slice(1)) : undefined;
}

/** The place of the import that an expression is, if it is one import and nothing more. */
export function importIndexOf(expression: Expression): number | undefined {
  return /^%\d+$/.test(expression) ? Number(expression.slice(1)) : undefined;
}

export function alternativesOf(expression: Expression): Expression[] {
  return expression.split("|");
}

/** Takes one alternative apart. */
export function chainOf(alternative: Expression): { head: string; steps: string[] } {
  const [head = UNKNOWN, ...steps] = alternative.split(".");
  return { head, steps };
}

/** An unknown receiver, with the name of the variable that holds it as a hint. */
export const unknownNamed = (variable: string): Expression => UNKNOWN + variable;
export const isUnknown = (head: string): boolean => head.startsWith(UNKNOWN);

/** The word by which each alternative of a receiver goes: `session` for `?session`, `app.session` or `session.()`. */
export function labelsOf(receiver: Expression): string[] {
  return alternativesOf(receiver).map((one) => lastName(one.replace(/^\?|\.(?:\(\)|~)$/g, "")));
}

/** For `items.map`, the expression `items` and the name `map`. Of several alternatives, the last one counts. */
export function lastStepOf(expression: Expression): { from: Expression | undefined; name: string } {
  const alternative = expression.slice(expression.lastIndexOf("|") + 1);
  const dot = alternative.lastIndexOf(".");
  return { from: dot < 0 ? undefined : alternative.slice(0, dot), name: alternative.slice(dot + 1) };
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const WRAPPERS = wordSet(`Promise PromiseLike Awaited Readonly Partial Required NonNullable Omit Pick Optional Type type
  Final ClassVar Annotated Awaitable Task ValueTask Nullable Lazy Option Result Box Rc Arc RefCell Cell Mutex RwLock Pin
  Cow NonNull unique_ptr shared_ptr weak_ptr optional atomic CompletableFuture Future FutureOr`);
const SEQUENCES = wordSet(`Array ReadonlyArray Set ReadonlySet Iterable Iterator IterableIterator AsyncIterable
  AsyncIterator Generator AsyncGenerator List list set frozenset Sequence MutableSequence Collection Deque deque Queue
  Stack ArrayList LinkedList HashSet TreeSet Stream IEnumerable IAsyncEnumerable IQueryable IList ICollection ISet
  IReadOnlyList IReadOnlyCollection Span ReadOnlySpan Vec VecDeque BTreeSet vector unordered_set span array MutableList MutableSet Seq
  IndexedSeq Vector`);
const MAPS = wordSet(`Map ReadonlyMap WeakMap Record dict Dict Mapping MutableMapping defaultdict OrderedDict HashMap
  TreeMap LinkedHashMap ConcurrentHashMap ConcurrentMap Dictionary IDictionary IReadOnlyDictionary
  ConcurrentDictionary BTreeMap map unordered_map MutableMap`);

/** A generic type with its arguments. Standard wrappers stand for what they wrap, and collections keep their element. */
export function applied(type: Expression, typeArguments: Expression[]): Expression {
  const name = lastName(type);
  const [first = UNKNOWN, second = UNKNOWN] = typeArguments;
  if (name === "Union") return either(...typeArguments);
  const held = WRAPPERS.has(name)
    ? first
    : SEQUENCES.has(name)
      ? step(first, COLLECTION)
      : MAPS.has(name)
        ? step(second, COLLECTION)
        : undefined;
  return held === undefined ? type : either(step(type, OWN), held || BUILT_IN);
}

/** The type that `applied` was given. */
export function unapplied(type: Expression): Expression {
  const end = type.indexOf(`.${OWN}`);
  return end < 0 ? (type.split("|")[0] ?? type) : type.slice(0, end);
}
