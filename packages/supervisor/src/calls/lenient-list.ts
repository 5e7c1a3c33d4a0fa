import * as z from "zod";

/** A list from another program, less the items that cannot be read. One bad item must not hide the rest. */
export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.array(z.unknown()).transform((items) => items.flatMap((each) => item.safeParse(each).data ?? []));
