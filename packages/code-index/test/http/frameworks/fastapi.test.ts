import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const APP = "from fastapi import APIRouter, Depends, FastAPI, Header, Query\napp = FastAPI()\n";

it.each([
  [
    "holes for a prefix in unknown options or in a router's own constructor",
    {
      "main.py":
        'from fastapi import APIRouter, FastAPI\napp = FastAPI()\nclass Own(APIRouter):\n    def __init__(self, name):\n        super().__init__(prefix="/v1/" + name)\none = Own("x")\ntwo = APIRouter(**load())\n@one.get("/a")\ndef a(): pass\n@two.get("/b")\ndef b(): pass\napp.include_router(one)\napp.include_router(two)',
    },
    ["GET {?prefix}/a → a", "GET {?prefix}/b → b"],
  ],
  [
    "prefixes from routers, mounts and settings",
    {
      "shop/main.py": `${APP}from shop import items\nfrom shop.config import settings\napp.include_router(items.router, prefix=settings.V1)`,
      "shop/config.py": 'class Settings(BaseSettings):\n    V1: str = "/api/v1"\nsettings = Settings()',
      "shop/items.py":
        'import fastapi\nrouter = fastapi.APIRouter(prefix="/items")\n@router.get("/{id}/{rest:path}")\ndef read(id): pass',
    },
    ["GET /api/v1/items/{id}/{rest*} → read"],
  ],
  [
    "a factory, a subclass of the router and several methods",
    {
      "main.py": `from fastapi import APIRouter, FastAPI\nclass Private(APIRouter): pass\nrouter = Private(prefix="/me")\ndef ping(): pass\ndef create():\n    app = FastAPI()\n    @router.api_route("", methods=["GET", "put"])\n    def me(): pass\n    app.add_api_route("/ping", ping)\n    app.post("/ping")(ping)\n    app.include_router(router)\n    return app`,
    },
    ["GET /me → me", "GET /ping → ping", "POST /ping → ping", "PUT /me → me"],
  ],
  [
    "an application in another",
    { "main.py": `${APP}admin = FastAPI()\n@admin.delete("/users")\ndef drop(): pass\napp.mount("/admin", admin)` },
    ["DELETE /admin/users → drop"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("documents parameters, dependencies, the body and the response", async () => {
  const code = `${APP}
class Base(BaseModel):
    title: str = Field(description="Its name")
class Item(Base):
    tags: list[str] = []
    owner: "Item" = None
def paging(skip: int = 0): pass
Paging = Annotated[dict, Depends(paging)]
@app.put("/items/{id}", response_model=list[Item], status_code=201)
def update(id: int, item: Item, page: Paging, q: str = Query(alias="query"), x_token: str = Header(None)):
    """Updates an item."""
`;
  const { paths, components } = await documentIn({ "main.py": code });
  const item = { $ref: "#/components/schemas/Item" };
  expect(paths["/items/{id}"].put).toMatchObject({
    operationId: "update",
    summary: "Updates an item.",
    parameters: [
      { name: "id", in: "path", schema: { type: "integer" } },
      { name: "skip", in: "query", required: false },
      { name: "query", in: "query", required: true },
      { name: "x-token", in: "header", required: false },
    ],
    requestBody: { content: { "application/json": { schema: item } } },
    responses: { 201: { content: { "application/json": { schema: { type: "array", items: item } } } } },
  });
  expect(paths["/items/{id}"].put["x-unknown"]).toBeUndefined();
  expect(components.schemas.Item).toEqual({
    type: "object",
    properties: {
      title: { type: "string", description: "Its name" },
      tags: { type: "array", items: { type: "string" } },
      owner: item,
    },
    required: ["title"],
  });
});
