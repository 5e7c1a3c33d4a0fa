import { aspNet } from "./dotnet/aspnet.ts";
import { aspNetControllers } from "./dotnet/aspnet-controllers.ts";
import type { Framework } from "./framework.ts";
import { chi } from "./go/chi.ts";
import { echo } from "./go/echo.ts";
import { gin } from "./go/gin.ts";
import { gorillaMux } from "./go/gorilla-mux.ts";
import { netHttp } from "./go/net-http.ts";
import { jaxRs } from "./jvm/jax-rs.ts";
import { ktor } from "./jvm/ktor.ts";
import { spring } from "./jvm/spring.ts";
import { springRouters } from "./jvm/spring-routers.ts";
import { express } from "./node/express.ts";
import { fastify } from "./node/fastify.ts";
import { hono } from "./node/hono.ts";
import { koa } from "./node/koa.ts";
import { nest } from "./node/nest.ts";
import { next } from "./node/next.ts";
import { nuxt } from "./node/nuxt.ts";
import { sveltekit } from "./node/sveltekit.ts";
import { laravel } from "./php/laravel.ts";
import { symfony } from "./php/symfony.ts";
import { django } from "./python/django.ts";
import { fastapi } from "./python/fastapi.ts";
import { flask } from "./python/flask.ts";
import { rails } from "./ruby/rails.ts";
import { actix } from "./rust/actix.ts";
import { axum } from "./rust/axum.ts";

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
