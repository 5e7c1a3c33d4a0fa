import { type Assign, type Code, dottedName, type Item, type Mark } from "../../languages/sketch/code.ts";
import type { DeclaredParameter } from "../router.ts";
import { isNull } from "./standard-types.ts";

export type Field = Omit<DeclaredParameter, "in">;

const RENAMES = /^(?:JsonProperty(?:Name)?|Seriali[sz]edName|SerialName|json|form)$/;
const IGNORES = /^(?:JsonIgnore|Transient|Exclude|static|unsent)$/;
const REQUIRES = /^(?:NotNull|NotBlank|NotEmpty|NonNull|Required|required)$/;
const RELAXES = /^(?:IsOptional|ApiPropertyOptional|Nullable)$/;
/** In these a field may be left out unless a mark says otherwise. */
const HAS_DEFAULT_VALUES = /\.(?:java|cs|go)$/;

const nameOf = ({ callee }: Mark) => dottedName(callee)?.replace(/.*\./, "") ?? "";

/** ASP.NET sends `UserId` as `userId`, and `URL` as `url`. */
const inCamelCase = (name: string) => name.replace(/^[A-Z](?:[A-Z](?![a-z]))*/, (start) => start.toLowerCase());

function textIn(items: Item[], wanted: RegExp): string | undefined {
  const found = items.find(({ name = "" }) => wanted.test(name))?.value;
  return found?.is === "literal" && !found.kind ? found.text : undefined;
}

/** The members of a class that are sent, under the names that they are sent by. */
export function fieldsOf(members: Code[], path: string): Field[] {
  return members.flatMap((member): Field[] => {
    if (member.is === "assign") return fieldOf(member, path);
    if (member.is !== "function" || !member.isConstructor) return [];
    const declaring = member.parameters.filter(({ isField }) => isField);
    return declaring.flatMap(({ name, type, fallback, marks }) =>
      fieldOf({ is: "assign", target: { is: "name", name, line: member.line }, type, value: fallback, marks }, path),
    );
  });
}

function fieldOf({ target, type, value, marks = [], doc }: Assign, path: string): Field[] {
  const has = (pattern: RegExp) => marks.some((mark) => pattern.test(nameOf(mark)));
  if (!type || has(IGNORES) || target.name.startsWith("_") || /ClassVar$|ConfigDict/.test(type.name)) return [];
  // Pydantic's `Field(…)` says as a value what other languages say in marks.
  const field = value?.is === "call" && nameOf(value) === "Field" ? value : undefined;
  const options = [...marks.flatMap(({ args }) => args), ...(field?.args ?? [])];
  const renaming = marks.find((mark) => RENAMES.test(nameOf(mark)));
  const [renamed] = (textIn(renaming?.args ?? [], /^(?:value)?$/) ?? textIn(options, /^(?:alias|rename)$/) ?? "").split(
    ",",
  );
  if (renamed === "-") return [];

  const isDefault = ({ name, value: given }: Item) => name?.startsWith("default") || (!name && given.is !== "group");
  const hasDefault = field ? field.args.some(isDefault) : value !== undefined;
  const mayBeNull = type.isOptional || /^Option(?:al)?$/.test(type.name) || type.args?.some(({ name }) => isNull(name));
  const isRequired = has(REQUIRES) || (!HAS_DEFAULT_VALUES.test(path) && !hasDefault && !mayBeNull && !has(RELAXES));
  return [
    {
      name: renamed || (path.endsWith(".cs") ? inCamelCase(target.name) : target.name),
      type: { type, path },
      isRequired,
      description: textIn(options, /^description$/) ?? doc,
    },
  ];
}
