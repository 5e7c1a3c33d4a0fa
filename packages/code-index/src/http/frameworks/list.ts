import { aspNet } from "./aspnet.ts";
import { aspNetControllers } from "./aspnet-controllers.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import type { Framework } from "./framework.ts";
import { jaxRs } from "./jax-rs.ts";
import { ktor } from "./ktor.ts";
import { spring } from "./spring.ts";
import { springRouters } from "./spring-routers.ts";

/** They are asked in this order. */
export const FRAMEWORKS: Framework[] = [
  // JavaScript and TypeScript. Express is last, since it also guesses by a variable's name.
  express,

  // Python.
  fastapi,

  // Ruby and PHP.

  // Java, Kotlin and C#.
  spring,
  springRouters,
  jaxRs,
  ktor,
  aspNet,
  aspNetControllers,

  // Go and Rust.
];
