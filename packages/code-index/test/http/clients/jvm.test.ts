import { expect, it } from "vitest";
import { callersIn } from "../../support/http.ts";

const SERVER = {
  "Pets.java": `@RestController @RequestMapping("/api/pets") class Pets {
    @GetMapping("/{id}") String read() { return ""; }
    @PutMapping("/{id}") void save() {}
  }`,
};
const PUT = "PUT /api/pets/{id}";

it.each([
  ["RestTemplate", "RestTemplate rest;", 'rest.put(base + "/api/pets/{id}", pet, id)', 'rest.delete("/api/pets/1")'],
  [
    "RestTemplate's exchange",
    'RestTemplate rest = new RestTemplateBuilder().rootUri("http://pets/api").build();',
    'rest.exchange(UriComponentsBuilder.fromPath("/pets").pathSegment(id).toUriString(), HttpMethod.PUT, pet, Void.class)',
    'rest.getForObject("/pets/1", String.class)',
  ],
  [
    "WebClient",
    'WebClient web; Use(WebClient.Builder b) { web = b.baseUrl("http://pets/api").build(); }',
    'web.put().uri(u -> u.path("/pets/{id}").build(id)).retrieve()',
    'web.get().uri("/pets/1").retrieve()',
  ],
  ["RestClient", "RestClient rest;", 'rest.method(HttpMethod.PUT).uri("/api/pets/1")', 'rest.put().uri("/api/pets")'],
  [
    "java.net.http",
    "",
    'HttpRequest.newBuilder().uri(URI.create(String.format("http://localhost/api/pets/%s", id))).PUT(pet).build()',
    'HttpRequest.newBuilder(URI.create("http://localhost/api/pets/1")).build()',
  ],
  [
    "OkHttp",
    "",
    'new Request.Builder().put(pet).url(base + "/api/pets/" + id).build()',
    'new Request.Builder().url(base + "/api/pets/1").build()',
  ],
  ["MockMvc", "MockMvc mvc;", 'mvc.perform(put("/api/pets/{id}", 1))', 'names.put("/api/pets", 1)'],
  ["RestAssured", "", 'given().basePath("/api").body(pet).when().put("/pets/1")', 'given().get("/api/pets/1")'],
  [
    "JAX-RS's client",
    "jakarta.ws.rs.client.Client client;",
    'client.target(base).path("api/pets").path(id).request().put(pet)',
    'client.target(base).path("api/pets").path(id).request().get()',
  ],
])("finds the requests of %s", async (_, fields, hit, miss) => {
  const use = `import static a.MockMvcRequestBuilders.*;\nclass Use { String base; ${fields}\nvoid a(String id, Object pet) { ${hit}; }\nvoid b(String id) { ${miss}; }\n}`;
  expect(await callersIn({ ...SERVER, "Use.java": use }, PUT)).toEqual(["Use.java:3"]);
});

it.each([
  ["Retrofit", "", '@PUT("api/pets/{id}")'],
  ["Retrofit's long form", "", '@HTTP(method = "PUT", path = "api/pets/{id}")'],
  ["Feign", '@FeignClient(name = "pets", path = "/api")', '@PutMapping("/pets/{id}")'],
  ["Feign's own annotations", "", '@RequestLine("PUT /api/pets/{id}")'],
  ["an HTTP interface", '@HttpExchange("/api/pets")', '@PutExchange("/{id}")'],
  ["MicroProfile", '@RegisterRestClient @Path("/api/pets")', '@PUT @Path("{id}")'],
])("finds the methods of %s and their callers", async (_, outer, mark) => {
  const files = {
    "Remote.java": `${outer} interface Remote {\n${mark}\nvoid store(long id);\n}`,
    "Use.java": "class Use {\nRemote remote;\nvoid a() { remote.store(1); }\n}",
  };
  expect(await callersIn({ ...SERVER, ...files }, PUT)).toEqual(["Remote.java:2", "Use.java:3"]);
});

it("finds a call on the object that Retrofit makes", async () => {
  const files = {
    "Remote.kt": 'interface Remote {\n@PUT("api/pets/{id}")\nfun store(id: Long)\n}',
    "Use.kt": "fun use(retrofit: Retrofit) {\nretrofit.create(Remote::class.java).store(1)\n}",
  };
  expect(await callersIn({ ...SERVER, ...files }, PUT)).toEqual(["Remote.kt:2", "Use.kt:2"]);
});

it("finds the requests of Ktor's client", async () => {
  const use = `import io.ktor.client.*\nclass Use(private val client: HttpClient) {
    suspend fun a(id: Int) = client.put("$base/api/pets/$id") { setBody(1) }
    suspend fun b(id: Int) = client.request {\nmethod = HttpMethod.Put\nurl { path("api", "pets", id) }\n}
    suspend fun c() = client.get("/api/pets/1")\n}`;
  expect(await callersIn({ ...SERVER, "Use.kt": use }, PUT)).toEqual(["Use.kt:3", "Use.kt:4"]);
});
