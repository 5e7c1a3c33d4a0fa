import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import type { Framework } from "./framework.ts";

/** They are asked in this order. */
export const FRAMEWORKS: Framework[] = [
  // JavaScript and TypeScript. Express is last, since it also guesses by a variable's name.
  express,

  // Python.
  fastapi,

  // Ruby and PHP.

  // Java, Kotlin and C#.

  // Go and Rust.
];
