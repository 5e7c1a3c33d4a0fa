import { lastName } from "../../languages/expressions.ts";
import { methodsIn } from "../mappings.ts";
import { METHODS } from "../router.ts";
import type { Call } from "../running/call.ts";
import { holeFor } from "../running/texts.ts";
import type { Value } from "../running/values.ts";

/** The method that a function of exactly that name sends, in any case. */
export const verbNamed = (name: string): string | undefined => METHODS.find((one) => one === name.toUpperCase());

/** A constant such as `HttpMethod.POST` as its text. Any other value stays as it is. */
export const methodFrom = (value: Value | undefined): Value | string =>
  methodsIn(value)[0] ?? value ?? holeFor("method");

/** The declared type of what a method is called on. */
export const typeCalled = ({ receiver }: Call): string =>
  receiver?.is === "opaque" ? lastName(receiver.type?.type.name ?? "") : "";
