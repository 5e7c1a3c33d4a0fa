import { actix } from "./actix.ts";
import { aspNet } from "./aspnet.ts";
import { aspNetControllers } from "./aspnet-controllers.ts";
import { axum } from "./axum.ts";
import { chi } from "./chi.ts";
import { django } from "./django.ts";
import { echo } from "./echo.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { flask } from "./flask.ts";
import type { Framework } from "./framework.ts";
import { gin } from "./gin.ts";
import { gorillaMux } from "./gorilla-mux.ts";
import { hono } from "./hono.ts";
import { jaxRs } from "./jax-rs.ts";
import { koa } from "./koa.ts";
import { ktor } from "./ktor.ts";
import { laravel } from "./laravel.ts";
import { nest } from "./nest.ts";
import { netHttp } from "./net-http.ts";
import { next } from "./next.ts";
import { nuxt } from "./nuxt.ts";
import { rails } from "./rails.ts";
import { spring } from "./spring.ts";
import { springRouters } from "./spring-routers.ts";
import { sveltekit } from "./sveltekit.ts";
import { symfony } from "./symfony.ts";

/** They are asked in this order. */
export const FRAMEWORKS: Framework[] = [
  // JavaScript and TypeScript. Express is last, since it also guesses by a variable's name.
  fastify,
  koa,
  hono,
  nest,
  next,
  nuxt,
  sveltekit,
  express,

  // Python.
  fastapi,
  flask,
  django,

  // Ruby and PHP.
  rails,
  laravel,
  symfony,

  // Java, Kotlin and C#.
  spring,
  springRouters,
  jaxRs,
  ktor,
  aspNet,
  aspNetControllers,

  // Go and Rust.
  gin,
  echo,
  chi,
  gorillaMux,
  netHttp,
  axum,
  actix,
];
