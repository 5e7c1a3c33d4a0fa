import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";
import { project } from "../../support/project.ts";
import { startService } from "../../support/service.ts";

const MAIN = "src/main/java/shop";
const java = (code) => `package shop;\nimport org.springframework.web.bind.annotation.*;\n${code}`;
const controller = (path) =>
  java(`@RestController class Items {\n@GetMapping("${path}") String list() { return ""; }\n}`);

it.each([
  [
    "constants, several paths and every way to name methods",
    {
      [`${MAIN}/Paths.java`]: 'package shop;\nclass Paths { static final String API = "/api", V1 = API + "/v1"; }',
      [`${MAIN}/Items.java`]: java(`@RestController @RequestMapping(Paths.V1 + "/items") class Items {
        private static final String ONE = "/{id:[0-9]{1,9}}";
        @GetMapping({"", ONE}) String read() { return ""; }
        @RequestMapping(path = "x", method = {RequestMethod.PUT, RequestMethod.PATCH}) void change() {}
        @RequestMapping("/files/**") void files() {}
        void helper() {}
      }`),
    },
    [
      "ANY /api/v1/items/files/{rest*} → Items.files",
      "GET /api/v1/items → Items.read",
      "GET /api/v1/items/{id} → Items.read",
      "PATCH /api/v1/items/x → Items.change",
      "PUT /api/v1/items/x → Items.change",
    ],
  ],
  [
    "mappings on interfaces, base classes and the project's own annotations, but not a client's",
    {
      [`${MAIN}/Api.java`]: java('@RequestMapping("/pets") interface Api {\n@PostMapping Pet add(Pet pet);\n}'),
      [`${MAIN}/Crud.java`]: java('abstract class Crud<T> {\n@DeleteMapping("/{id}") void drop(long id) {}\n}'),
      [`${MAIN}/Pets.java`]: java(
        "@RestController class Pets extends Crud<Pet> implements Api {\npublic Pet add(Pet pet) { return pet; }\n}",
      ),
      [`${MAIN}/Admin.java`]: java('@RestController @RequestMapping("/admin") @interface Admin {}'),
      [`${MAIN}/Users.java`]: java('@Admin class Users {\n@GetMapping("/users") void all() {}\n}'),
      [`${MAIN}/Remote.java`]: java('@FeignClient("x") interface Remote {\n@GetMapping("/far") String far();\n}'),
    },
    ["DELETE /pets/{id} → Crud.drop", "GET /admin/users → Users.all", "POST /pets → Pets.add"],
  ],
  [
    "the context path and placeholders, without profiles",
    {
      "src/main/resources/application.yml":
        "server:\n  servlet:\n    context-path: /shop/ # all\napi:\n  base: '/v2'\n---\napi:\n  base: /dev",
      "src/main/resources/application-dev.yml": "api.base: /dev",
      [`${MAIN}/Items.java`]: controller(`\${api.base}/\${api.name:items}/\${api.unset}`),
    },
    ["GET /shop/v2/items/{?api.unset} → Items.list"],
  ],
  [
    "settings that refer to each other without end",
    {
      "src/main/resources/application.properties": `a=\${a}`,
      [`${MAIN}/Items.java`]: controller(`/x/\${a}`),
    },
    ["GET /x/{?a} → Items.list"],
  ],
  [
    "a module with the settings of the application that uses it",
    {
      "app/build.gradle": "implementation project(':web')",
      "app/src/main/resources/application.properties": "server.servlet.context-path=/shop",
      "web/build.gradle": "",
      [`web/${MAIN}/Items.java`]: controller("/items"),
    },
    ["GET /shop/items → Items.list"],
  ],
  [
    "prefixes from code and from web.xml, with a hole for a predicate that is not understood",
    {
      "src/main/webapp/WEB-INF/web.xml":
        "<servlet><servlet-name>a</servlet-name><servlet-class>DispatcherServlet</servlet-class></servlet><servlet-mapping><servlet-name>a</servlet-name><url-pattern>/app/*</url-pattern></servlet-mapping>",
      [`${MAIN}/Items.java`]: controller("/items"),
      [`${MAIN}/Pages.java`]: java('@Controller class Pages {\n@GetMapping("/home") void home() {}\n}'),
      [`${MAIN}/Web.java`]: java(`class Web { void configurePathMatch(PathMatchConfigurer paths) {
        paths.addPathPrefix("/api", HandlerTypePredicate.forAnnotation(RestController.class));
        paths.addPathPrefix("/old", type -> isOld(type));
      } }`),
    },
    ["GET /app/api/items → Items.list", "GET /app/{?prefix}/home → Pages.home"],
  ],
  [
    "a context path that a customizer's method sets",
    {
      [`${MAIN}/Items.java`]: controller("/items"),
      [`${MAIN}/Web.java`]: java(
        'class Web { void customize(ConfigurableServletWebServerFactory factory) { factory.setContextPath("/shop"); } }',
      ),
    },
    ["GET /shop/items → Items.list"],
  ],
  [
    "a context path that a customizer's lambda sets",
    {
      [`${MAIN}/App.java`]: java(
        'class App { @Bean WebServerFactoryCustomizer<ConfigurableServletWebServerFactory> web() {\nreturn factory -> factory.setContextPath("/shop");\n} }',
      ),
      [`${MAIN}/Items.java`]: controller("/items"),
    },
    ["GET /shop/items → Items.list"],
  ],
  [
    "a controller in Kotlin",
    {
      "Items.kt": `package shop\n@RestController\n@RequestMapping(Items.BASE)\nclass Items(private val store: Store) {
        @GetMapping(value = ["/$ALL", "/{id}"])
        suspend fun read(@PathVariable id: Long?) = store.read(id)
        companion object {\nconst val BASE = "/items"\nconst val ALL = "all"\n}\n}`,
    },
    ["GET /items/all → Items.read", "GET /items/{id} → Items.read"],
  ],
  [
    "a Kotlin class without a constructor at the end of its file",
    {
      "Items.kt":
        'package shop\n@RestController\n@RequestMapping("/a")\nclass Items {\n@PostMapping\nfun add() = 1\n}\n',
    },
    ["POST /a → Items.add"],
  ],
  [
    "router functions",
    {
      [`${MAIN}/Handler.java`]: "package shop;\nclass Handler {\nObject list(Object r) { return r; }\n}",
      [`${MAIN}/Routes.java`]: java(`class Routes {
        @Bean RouterFunction<ServerResponse> built(Handler handler) {
          return RouterFunctions.route().path("/a", b -> b.GET("/{id}", accept(JSON), handler::list).POST(r -> ok())).build();
        }
        @Bean RouterFunction<ServerResponse> chained(Handler handler) {
          return nest(path("/b"), route(PUT("/x").and(accept(JSON)), handler::list).andRoute(method(HttpMethod.DELETE), r -> ok()));
        }
      }`),
    },
    ["DELETE /b", "GET /a/{id} → Handler.list", "POST /a", "PUT /b/x → Handler.list"],
  ],
  [
    "router functions in Kotlin",
    {
      "Routes.kt": `import org.springframework.web.reactive.function.server.coRouter
class Handler {\nfun list(r: Any) = r\n}
fun routes(handler: Handler) = coRouter {
  ("/api" and accept(JSON)).nest {
    GET("/items", handler::list)
    "/admin".nest {
      POST("/reset") { ok() }
    }
  }
}`,
    },
    ["GET /api/items → Handler.list", "POST /api/admin/reset"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("says that routes may be missing where a controller's interface is generated", async () => {
  const { ask } = await startService();
  const files = { "Pets.java": java("@RestController class Pets implements PetsApi {}") };
  const { notes } = await ask(project(files, { git: false }), ".", { intent: "routes" });
  expect(notes.join()).toContain("Routes may be missing, as Pets.java");
});

it("describes parameters, bodies and responses", async () => {
  const { paths, components } = await documentIn({
    [`${MAIN}/Pet.java`]: 'package shop;\nrecord Pet(@NotNull String name, @JsonProperty("years") int age) {}',
    [`${MAIN}/Pets.java`]: java(`@RestController class Pets {
      /**
       * Adds a pet.
       * @param pet the pet
       */
      @PostMapping("/owners/{id}/pets") @ResponseStatus(HttpStatus.CREATED)
      ResponseEntity<List<Pet>> add(@PathVariable("id") long owner, @RequestParam(defaultValue = "no") String notify,
        @RequestHeader("X-Key") String key, @Valid @RequestBody Pet pet, Principal user) { return null; }
    }`),
  });
  const pet = { $ref: "#/components/schemas/Pet" };
  expect(paths["/owners/{id}/pets"].post).toMatchObject({
    summary: "Adds a pet.",
    parameters: [
      { name: "id", in: "path", schema: { type: "integer" } },
      { name: "notify", in: "query", required: false, schema: { default: "no" } },
      { name: "X-Key", in: "header", required: true },
    ],
    requestBody: { content: { "application/json": { schema: pet } } },
    responses: { 201: { content: { "application/json": { schema: { type: "array", items: pet } } } } },
  });
  expect(components.schemas.Pet).toMatchObject({ properties: { years: { type: "integer" } }, required: ["name"] });
});
