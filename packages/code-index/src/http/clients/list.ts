import { anyClient } from "./any-client.ts";
import type { Client } from "./client.ts";
import { javascriptClients } from "./javascript.ts";
import { pythonClients } from "./python.ts";

/** They are asked in this order. */
export const CLIENTS: Client[] = [
  javascriptClients,
  pythonClients,

  // Ruby and PHP.

  // Java, Kotlin and C#.

  // Go and Rust.

  // What only looks like a request comes last.
  anyClient,
];
