import { knownText } from "../running/texts.ts";
import { type Class, eachOf, type Opaque } from "../running/values.ts";
import { type Field, fieldsOf } from "./fields.ts";
import { typeOfSchema } from "./schema-values.ts";

/** The fields of a base that a call makes of a schema or of other classes, as `PartialType(User)` does in NestJS. */
export async function fieldsOfMadeBase(
  { name, given = [] }: Opaque,
  path: string,
  fieldsOfClass: (of: Class) => Promise<Field[]>,
): Promise<Field[]> {
  const [first, second] = given;
  if (!/^(?:Partial|Pick|Omit|Intersection)Type$/.test(name))
    return fieldsOf(typeOfSchema(first, path)?.type.fields ?? [], path);
  const fields: Field[] = [];
  for (const one of given) {
    if (one.is === "class") fields.push(...(await fieldsOfClass(one)));
    if (one.is === "opaque") fields.push(...(await fieldsOfMadeBase(one, path, fieldsOfClass)));
  }
  if (name === "PartialType") return fields.map((field) => ({ ...field, isRequired: false }));
  const listed = eachOf(second).map(knownText);
  return name === "IntersectionType"
    ? fields
    : fields.filter((field) => listed.includes(field.name) === (name === "PickType"));
}
