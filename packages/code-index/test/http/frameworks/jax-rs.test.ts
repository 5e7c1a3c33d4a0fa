import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const java = (code) => `package shop;\nimport jakarta.ws.rs.*;\n${code}`;

it.each([
  [
    "the application's path, and sub-resources that lead back to themselves",
    {
      "App.java": java('@ApplicationPath("/api") class App extends Application {}'),
      "Users.java": java(
        '@Path("users") class Users {\n@GET String all() { return ""; }\n@Path("{id : \\\\d+}/notes") Notes notes() { return null; }\n}',
      ),
      "Notes.java": java(
        'class Notes {\n@DELETE @Path("/{note}") void drop() {}\n@Path("more") Notes more() { return this; }\n}',
      ),
    },
    ["DELETE /api/users/{id}/notes/{note} → Notes.drop", "GET /api/users → Users.all"],
  ],
  [
    "an interface's implementation and Quarkus's root, but no client",
    {
      "src/main/resources/application.properties": "quarkus.http.root-path=/shop",
      "Api.java": java('@Path("/pets") interface Api {\n@PUT void save(String pet);\n}'),
      "Pets.java": "package shop;\nclass Pets implements Api {\npublic void save(String pet) {}\n}",
      "Far.java": java('@RegisterRestClient @Path("/far") interface Far {\n@GET String read();\n}'),
    },
    ["PUT /shop/pets → Pets.save"],
  ],
  [
    "the path that web.xml gives, which overrides the annotation",
    {
      "src/main/webapp/WEB-INF/web.xml":
        "<servlet-mapping><servlet-name>shop.ShopApplication</servlet-name><url-pattern>/rest/*</url-pattern></servlet-mapping>",
      "src/main/java/ShopApplication.java": java('@ApplicationPath("/api") class ShopApplication {}'),
      "src/main/java/Pets.java": java('@Path("/pets") class Pets {\n@GET void all() {}\n}'),
    },
    ["GET /rest/pets → Pets.all"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("takes a parameter without an annotation for the body", async () => {
  const { paths } = await documentIn({
    "Pets.java": java(
      '@Path("/pets") class Pets {\n@POST Response add(@QueryParam("dry") boolean isDry, @Context SecurityContext who, String[] names) { return null; }\n}',
    ),
  });
  expect(paths["/pets"].post).toMatchObject({
    parameters: [{ name: "dry", in: "query", required: false }],
    requestBody: { content: { "application/json": { schema: { type: "array" } } } },
    "x-unknown": ["response"],
  });
});
