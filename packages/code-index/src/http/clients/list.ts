import { annotatedClients } from "./annotated.ts";
import { anyClient } from "./any-client.ts";
import type { Client } from "./client.ts";
import { dotnetClients } from "./dotnet.ts";
import { goClients } from "./go.ts";
import { javascriptClients } from "./javascript.ts";
import { jvmClients } from "./jvm.ts";
import { ktorClient } from "./ktor.ts";
import { laravelTestClient, phpClients } from "./php.ts";
import { pythonClients } from "./python.ts";
import { rubyClients, rubyTestClient } from "./ruby.ts";
import { rustClients } from "./rust.ts";
import { springClients } from "./spring.ts";

/** They are asked in this order. */
export const CLIENTS: Client[] = [
  javascriptClients,
  pythonClients,

  // Ruby and PHP.
  rubyClients,
  rubyTestClient,
  phpClients,
  laravelTestClient,

  // Java, Kotlin and C#.
  springClients,
  ktorClient,
  jvmClients,
  dotnetClients,
  annotatedClients,

  // Go and Rust.
  goClients,
  rustClients,

  // What only looks like a request comes last.
  anyClient,
];
