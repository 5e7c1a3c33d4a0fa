import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const APP = "var builder = WebApplication.CreateBuilder(args);\nvar app = builder.Build();\n";
const ITEMS =
  '[Route("[controller]")] public class OrderItemsController : ControllerBase {\n[HttpGet("[action]")] public int ListAll() => 1;\n}';
const SLUG = `class Slug : IOutboundParameterTransformer {
  public string TransformOutbound(object v) => Regex.Replace(v.ToString(), "([a-z])([A-Z])", "$1-$2").ToLowerInvariant();
}`;
const withConvention = (made: string) => `${APP}builder.Services.AddControllers(o => o.Conventions.Add(${made}));`;

it.each([
  [
    "controllers in a group",
    { "Program.cs": `${APP}app.UsePathBase("/shop");\napp.MapGroup("/api").MapControllers();`, "Items.cs": ITEMS },
    ["GET /shop/api/OrderItems/ListAll → OrderItemsController.ListAll"],
  ],
  [
    "tokens that the usual transformer spells, only in the application that has it",
    {
      "a/a.csproj": "",
      "a/Program.cs": withConvention("new RouteTokenTransformerConvention(new Slug())"),
      "a/Slug.cs": SLUG,
      "a/Items.cs": ITEMS,
      "b/b.csproj": "",
      "b/Program.cs": APP,
      "b/Items.cs": ITEMS,
    },
    [
      "GET /OrderItems/ListAll → OrderItemsController.ListAll",
      "GET /order-items/list-all → OrderItemsController.ListAll",
    ],
  ],
  [
    "holes for tokens that another transformer spells",
    { "Program.cs": withConvention("new RouteTokenTransformerConvention(new Snake())"), "Items.cs": ITEMS },
    ["GET /{?controller}/{?action} → OrderItemsController.ListAll"],
  ],
  [
    "a transformer in a conventional route",
    {
      "Program.cs": `${APP}builder.Services.AddRouting(o => o.ConstraintMap["slug"] = typeof(Slug));
        app.MapControllerRoute("a", "{controller:slug=Home}/{action:slug=Index}");`,
      "Slug.cs": SLUG,
      "Items.cs": "public class OrderItemsController : Controller {\n[HttpGet] public int ListAll() => 1;\n}",
    },
    ["GET /order-items/list-all → OrderItemsController.ListAll"],
  ],
  [
    "a hole where a convention changes routes",
    {
      "Program.cs": withConvention('new Prefix("api")'),
      "Prefix.cs": `class Prefix : IApplicationModelConvention {
        public void Apply(ApplicationModel a) { foreach (var s in all) s.AttributeRouteModel = Combine(s); }
      }`,
      "Items.cs": ITEMS,
    },
    ["GET {?convention}/OrderItems/ListAll → OrderItemsController.ListAll"],
  ],
  [
    "a path base",
    { "Program.cs": `${APP}app.UsePathBase("/shop");\napp.MapGet("/up", () => 1);`, "Items.cs": ITEMS },
    ["GET /shop/OrderItems/ListAll → OrderItemsController.ListAll", "GET /shop/up"],
  ],
  [
    "groups, extension methods and versioned APIs",
    {
      "Program.cs": `${APP}app.NewVersionedApi("x").MapGroup("/api").MapOrders().RequireAuthorization();
        app.MapMethods("/ping/{**rest}", new[] { "HEAD", HttpMethods.Options }, () => "");`,
      "Orders.cs": `public static class Orders {
        public static RouteGroupBuilder MapOrders(this IEndpointRouteBuilder app) {
          var api = app.MapGroup("orders").HasApiVersion(1.0);
          api.MapPut("/cancel", Cancel).WithName("Cancel");
          api.MapGet("{id:int?}", (int? id) => id);
          return api;
        }
        static int Cancel() { return 1; }
      }`,
    },
    [
      "GET /api/orders",
      "GET /api/orders/{id}",
      "HEAD /ping/{rest*}",
      "OPTIONS /ping/{rest*}",
      "PUT /api/orders/cancel → Orders.Cancel",
    ],
  ],
  [
    "endpoints in a Startup class, and a hole where a builder's origin is unknown",
    {
      "Startup.cs":
        'class Startup {\nvoid Configure(IApplicationBuilder app) {\napp.UseEndpoints(e => { e.MapGet("/up", () => 1); });\n}\n}',
      "Lost.cs":
        'class Lost : IEndpoint {\npublic void Map(IEndpointRouteBuilder app) => app.MapPost("/lost", () => 1);\n}',
    },
    ["GET /up", "POST {?prefix}/lost"],
  ],
  [
    "endpoints behind an interface, and Carter's modules",
    {
      "Program.cs": `${APP}foreach (IEndpoint one in all) one.Add(app.MapGroup("/v1"));`,
      "IEndpoint.cs": "interface IEndpoint {\nvoid Add(IEndpointRouteBuilder app);\n}",
      "Pets.cs":
        'class Pets : IEndpoint {\npublic void Add(IEndpointRouteBuilder app) => app.MapGet("pets", () => 1);\n}',
      "Toys.cs":
        'class Toys : CarterModule {\npublic Toys() : base("/toys") {}\npublic override void AddRoutes(IEndpointRouteBuilder app) => app.MapGet("/", () => 1);\n}',
    },
    ["GET /toys", "GET /v1/pets"],
  ],
  [
    "tokens, inherited routes and partial controllers",
    {
      "Base.cs":
        '[ApiController, Route("api/[controller]")]\npublic abstract class Base : ControllerBase {\n[HttpDelete("{id}")] public void Drop(int id) {}\n}',
      "Pets.cs": `namespace Shop;\npublic partial class PetsController : Base {
        [HttpGet] public int All() => 1;
        [HttpPost("[action]")] public int FeedAsync() => 1;
        [HttpPut, Route("~/pets/{id:guid}")] public int Save() => 1;
        [NonAction] public int Helper() => 1;
        private int Hidden() => 1;
      }`,
      "Pets.More.cs":
        'namespace Shop;\npublic partial class PetsController {\n[HttpGet("old")] public int Old() => 1;\n}',
    },
    [
      "DELETE /api/Pets/{id} → Base.Drop",
      "GET /api/Pets → PetsController.All",
      "GET /api/Pets/old → PetsController.Old",
      "POST /api/Pets/Feed → PetsController.FeedAsync",
      "PUT /pets/{id} → PetsController.Save",
    ],
  ],
  [
    "constants in nested classes, and patterns with braces",
    {
      "Routes.cs":
        'static class Routes {\nconst string Root = "api";\npublic static class Pets {\nconst string Base = $"{Root}/pets";\npublic const string One = Base + "/{id:regex(^a{{3}}$)}";\n}\n}',
      "Pets.cs": "public class PetsController : ControllerBase {\n[HttpGet(Routes.Pets.One)] public int One() => 1;\n}",
    },
    ["GET /api/pets/{id} → PetsController.One"],
  ],
  [
    "conventional routes, with defaults and areas",
    {
      "Program.cs": `${APP}app.MapControllerRoute("areas", "{area:exists}/{controller}/{action}");\napp.MapDefaultControllerRoute();`,
      "Home.cs":
        "public class HomeController : Controller {\n[HttpGet] public int Index() => 1;\n[HttpPost] public int Edit(int id) => 1;\n}",
      "Users.cs": '[Area("Admin")] public class UsersController : Controller {\npublic int List() => 1;\n}',
      "Player.cs": "public class PlayerController : MonoBehaviour {\npublic void Jump() {}\n}",
    },
    [
      "ANY /Admin/Users/List → UsersController.List",
      "GET / → HomeController.Index",
      "GET /Home → HomeController.Index",
      "GET /Home/Index → HomeController.Index",
      "POST /Home/Edit → HomeController.Edit",
      "POST /Home/Edit/{id} → HomeController.Edit",
    ],
  ],
  [
    "Web API 2, where a name gives the verb",
    {
      "Config.cs":
        'class Config {\nvoid Register(HttpConfiguration c) {\nc.Routes.MapHttpRoute(name: "a", routeTemplate: "api/{controller}/{id}", defaults: new { id = RouteParameter.Optional });\n}\n}',
      "Pets.cs":
        "public class PetsController : ApiController {\npublic int GetAll() => 1;\npublic void Delete(int id) {}\n}",
    },
    ["DELETE /api/Pets/{id} → PetsController.Delete", "GET /api/Pets → PetsController.GetAll"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("describes parameters, bodies and responses, and leaves out services", async () => {
  const { paths, components } = await documentIn({
    "Program.cs": `${APP}app.MapPost("/shops/{id}/pets", Pets.Add).WithTags("Pets");`,
    "Pets.cs": `public record Paging(int Size = 10);
      public class Pet { public required string Name { get; set; } private int age; }
      public static class Pets {
        /// <summary>Adds a pet.</summary>
        /// <param name="id">The shop.</param>
        public static async Task<Results<NotFound, Created<Pet>>> Add(int id, ILogger log, ShopContext db,
          [AsParameters] Paging paging, [FromHeader(Name = "X-Key")] string key, Pet pet) { return null; }
      }`,
  });
  const content = { "application/json": { schema: { $ref: "#/components/schemas/Pet" } } };
  expect(paths["/shops/{id}/pets"].post).toMatchObject({
    summary: "Adds a pet.",
    tags: ["Pets"],
    parameters: [
      { name: "id", in: "path" },
      { name: "Size", in: "query", required: false },
      { name: "X-Key", in: "header", required: true },
    ],
    requestBody: { content },
    responses: { 201: { content } },
  });
  expect(components.schemas.Pet).toEqual({
    type: "object",
    properties: { name: { type: "string" } },
    required: ["name"],
  });
});
