import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const COMMON = `import { applyDecorators, Body, Controller, Get, Module, Param, Post, Query, RequestMethod, Version, VERSION_NEUTRAL } from "@nestjs/common";
import { NestFactory, RouterModule } from "@nestjs/core";\n`;
const serve = (module, setup = "") =>
  `\n@Module({ ${module} })\nclass App {}\nasync function start() {\n  const app = await NestFactory.create(App);\n  ${setup}\n}\nstart();`;

it.each([
  [
    "a base that a function makes",
    {
      "main.ts": `${COMMON}function CrudOf(key) {\nclass Crud {\n@Get(\`:\${key}\`) one() {}\n}\nreturn Crud;\n}\n@Controller("cats")\nclass Cats extends CrudOf("name") {}${serve("controllers: [Cats]")}`,
    },
    ["GET /cats/{name} → Crud.one"],
  ],
  [
    "a global prefix, its exceptions and versions",
    {
      "main.ts": `${COMMON}@Controller({ path: "cats", version: ["1", "2"] })\nclass Cats {\n@Get(":id") one() {}\n@Version("3") @Post() add() {}\n}\n@Controller({ version: VERSION_NEUTRAL })\nclass Health {\n@Get("health") check() {}\n}${serve("controllers: [Cats, Health]", 'app.setGlobalPrefix("api", { exclude: [{ path: "health", method: RequestMethod.GET }] }).enableCors().enableVersioning();')}`,
    },
    [
      "GET /api/v1/cats/{id} → Cats.one",
      "GET /api/v2/cats/{id} → Cats.one",
      "GET /health → Health.check",
      "POST /api/v3/cats → Cats.add",
    ],
  ],
  [
    "RouterModule, inherited methods and decorators of the project's own",
    {
      "main.ts": `${COMMON}import { Admin } from "./admin";${serve('imports: [Admin, RouterModule.register([{ path: "a", children: [{ path: "b", module: Admin }] }])]')}`,
      "admin.ts": `${COMMON}const Private = (path) => applyDecorators(Controller(\`private/\${path}\`));\nabstract class Crud {\n@Get() list() {}\n@Post() add() {}\n}\n@Private("users")\nclass Users extends Crud {\nadd(hidden) {}\n}\n@Module({ controllers: [Users] })\nexport class Admin {}`,
    },
    ["GET /a/b/private/users → Crud.list"],
  ],
  [
    "a controller without an application",
    { "cats.ts": `${COMMON}@Controller("cats")\nexport class Cats {\n@Get() list() {}\n}` },
    ["GET {?prefix}/cats → Cats.list"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("documents parameters, the body and the response", async () => {
  const code = `${COMMON}class Cat { name: string; }
@Controller("cats")
class Cats {
  @Post(":id")
  add(@Param("id") id: number, @Body() cat: Cat, @Query("dry") dry?: boolean): Promise<Cat> {}
}${serve("controllers: [Cats]")}`;
  const content = { "application/json": { schema: { $ref: "#/components/schemas/Cat" } } };
  expect((await documentIn({ "main.ts": code })).paths["/cats/{id}"].post).toMatchObject({
    parameters: [
      { name: "id", schema: { type: "number" } },
      { name: "dry", in: "query", required: false },
    ],
    requestBody: { content },
    responses: { 201: { content } },
  });
});

it("documents bodies that are made of other classes and of schemas", async () => {
  const code = `${COMMON}import { Type } from "@sinclair/typebox";
class Cat { id: number; name: string; }
class Change extends PartialType(OmitType(Cat, ["id"])) {}
class Tag extends createDto(Type.Object({ text: Type.String() })) {}
class Loop extends PartialType(Loop) {}
@Controller()
class Cats {
  @Post("a") a(@Body() body: Change): Tag {}
  @Post("b") b(@Body() body: Loop) {}
}${serve("controllers: [Cats]")}`;
  expect((await documentIn({ "main.ts": code })).components.schemas).toEqual({
    Change: { type: "object", properties: { name: { type: "string" } } },
    Tag: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
    Loop: { type: "object", properties: {} },
  });
});
