import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const kotlin = (code) => `package shop\nimport io.ktor.server.routing.*\n${code}\n`;
const app = (routes) => kotlin(`fun Application.module() {\nrouting {\n${routes}\n}\n}`);

it.each([
  [
    "nested routes, optional parts and the root path",
    {
      "src/main/resources/application.conf": 'ktor {\n  deployment {\n    rootPath = "/shop"\n  }\n}',
      "App.kt": app(`route("/api") {
        authenticate("jwt") {
          get { call.respond(cache.get("/no")) }
          delete("/{id?}") { }
        }
        route("/files/{path...}", HttpMethod.Put) {
          handle { }
        }
      }`),
    },
    ["DELETE /shop/api", "DELETE /shop/api/{id}", "GET /shop/api", "PUT /shop/api/files/{path*}"],
  ],
  [
    "extension functions, with a hole for one that nothing calls",
    {
      "App.kt": app("versioned {\nusers(store)\n}"),
      "Users.kt": kotlin(`fun Route.users(store: Store) {\npost("/users") { }\n}
fun Route.versioned(build: Route.() -> Unit) {\nroute("/v1") {\nbuild()\n}\n}
fun Route.unused() {\nget("/lost") { }\n}`),
    },
    ["GET {?prefix}/lost", "POST /v1/users"],
  ],
  [
    "resources",
    {
      "Articles.kt": kotlin(
        '@Resource("/articles")\nclass Articles {\n@Resource("{id}")\nclass Id(val parent: Articles = Articles(), val id: Long)\n}',
      ),
      "App.kt": app("get<Articles> { all -> all }\nput<Articles.Id> { one -> one }"),
    },
    ["GET /articles", "PUT /articles/{id}"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("describes what a handler reads", async () => {
  const { paths, components } = await documentIn({
    "Pet.kt": kotlin("data class Pet(val name: String, val age: Int? = null)"),
    "App.kt": app('post("/pets") {\nval dry = call.request.queryParameters["dry"]\nval pet = call.receive<Pet>()\n}'),
  });
  expect(paths["/pets"].post.parameters).toMatchObject([{ name: "dry", in: "query" }]);
  expect(components.schemas.Pet.required).toEqual(["name"]);
});
