import { removeNamed } from "../../operations/remove.ts";
import { type JsonOption, print } from "../output.ts";

export async function remove(name: string, options: JsonOption): Promise<void> {
  const removed = await removeNamed(name);
  print(options, { name, removed }, `Removed the ${removed.join(" and the ")} ${name}.`);
}
