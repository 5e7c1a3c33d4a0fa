import * as z from "zod";

// What makes the SDK relay a request as it is, to a server or to a client.

/** Docent keeps its own deadlines, so the SDK's must never fire. */
export const NO_TIMEOUT = 2 ** 31 - 1;
export const anything = z.looseObject({});
