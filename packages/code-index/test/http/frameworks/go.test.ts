import { expect, it } from "vitest";
import { goFile } from "../../support/go.ts";
import { documentIn, routesIn } from "../../support/http.ts";

const PLAIN = "(w http.ResponseWriter, r *http.Request) {}";
const main = (body, more = "") => ({ "main.go": goFile(`func main() {\n${body}\n}\n${more}`) });

it.each([
  [
    "net/http's patterns and default mux",
    main(
      `http.HandleFunc("GET /a/{id}", list)
      http.HandleFunc("POST example.com/b/{path...}", list)
      http.Handle("/c/", &files{})
      http.HandleFunc(http.MethodPut+" /d/{$}", func${PLAIN})`,
      `func list${PLAIN}\ntype files struct{}\nfunc (f *files) ServeHTTP${PLAIN}`,
    ),
    ["ANY /c/{rest*} → files.ServeHTTP", "GET /a/{id} → list", "POST /b/{path*} → list", "PUT /d/"],
  ],
  [
    "a mux inside another, behind middleware and StripPrefix",
    main(
      `top, v1, v2 := http.NewServeMux(), http.NewServeMux(), http.NewServeMux()
      v1.Handle("GET /a", logged(http.HandlerFunc(list)))
      v2.HandleFunc("GET /v2/b", show())
      top.Handle("/v1/", http.StripPrefix("/v1", logged(v1)))
      top.Handle("/v2/", v2)`,
      `func list${PLAIN}
      func show() http.HandlerFunc { return func${PLAIN} }
      func logged(next http.Handler) http.Handler { return http.HandlerFunc(func${PLAIN}) }`,
    ),
    ["GET /v1/a → list", "GET /v2/b → show"],
  ],
  [
    "gin's groups across packages, and a variable that a block hides",
    {
      ...main(`r := gin.Default()
      api := r.Group(users.Prefix)
      { api := api.Group("/v1"); users.New().Register(api) }
      api.Match([]string{"GET", http.MethodHead}, "up", func(c *gin.Context) {})
      r.Static("/files", ".")`),
      "users/users.go": goFile(
        `const Prefix = "/api"
        type API struct{}
        func New() *API { return &API{} }
        func (a *API) Register(g *gin.RouterGroup) { g.Use(auth).GET("/:id/*rest", auth, a.Show) }
        func (a *API) Show(c *gin.Context) {}
        func auth(c *gin.Context) {}`,
        "users",
      ),
    },
    ["GET /api/up", "GET /api/v1/{id}/{rest*} → API.Show", "GET /files/{filepath*}", "HEAD /api/up"],
  ],
  [
    "controllers behind an interface, in a known list and an unknown one",
    main(
      `r := gin.New()
      for _, c := range []Controller{&A{}} { c.Add(r.Group("/a")) }
      for _, m := range modules { m.Fill(r.Group("/b")) }`,
      `type Controller interface { Add(g *gin.RouterGroup) }
      type Module interface { Fill(g *gin.RouterGroup) }
      var modules = loadModules()
      type A struct{}
      func (A) Add(g *gin.RouterGroup) { g.GET("/1", nil) }
      type B struct{}
      func (B) Fill(g *gin.RouterGroup) { g.GET("/2", nil) }
      func lost(g *gin.RouterGroup) { g.GET("/3", nil) }`,
    ),
    ["GET /a/1", "GET /b/2", "GET {?prefix}/3"],
  ],
  [
    "echo, whose middleware follows the handler, in a struct that embeds it",
    main(
      `s := &Server{Echo: echo.New()}
      g := s.Group("/admin", auth)
      g.POST("/:id", add, auth)
      g.Add(echo.PUT, "/files/*", add)`,
      "type Server struct { *echo.Echo }\nfunc add(c echo.Context) error { return nil }\nfunc auth(c echo.Context) error { return nil }",
    ),
    ["POST /admin/{id} → add", "PUT /admin/files/{rest*} → add"],
  ],
  [
    "chi's routes, groups and mounts",
    main(
      `r := chi.NewRouter()
      r.Route("/a", func(r chi.Router) {
        r.With(auth).Get("/", list)
        r.Group(func(r chi.Router) { r.Method("PUT", "/{id:[0-9]+}", list) })
      })
      r.Mount("/admin", admin())
      for path, h := range map[string]http.HandlerFunc{"/m": list} { r.Post(path, h) }`,
      `func list${PLAIN}\nfunc admin() http.Handler { r := chi.NewRouter(); r.HandleFunc("/*", list); return r }`,
    ),
    ["ANY /admin/{rest*} → list", "GET /a → list", "POST /m → list", "PUT /a/{id} → list"],
  ],
  [
    "a router that may be the one that an unknown mount gets",
    main(
      `r := chi.NewRouter()\nr.Get("/a", nil)\nr.Mount("/b", plugins[name])`,
      `func plugin() chi.Router { r := chi.NewRouter(); r.Get("/c", nil); return r }`,
    ),
    ["GET /a", "GET {?prefix}/c"],
  ],
  [
    "gorilla's chains, subrouters and a table of routes",
    main(
      `r := mux.NewRouter().StrictSlash(true)
      api := r.PathPrefix("/api").Subrouter()
      api.HandleFunc("/a/{id:[0-9]+}", list).Methods("GET", http.MethodPut)
      api.Methods("POST").Subrouter().HandleFunc("/b", list)
      for _, route := range routes { r.Methods(route.Method).Path(route.Pattern).Handler(route.Handler) }`,
      `func list${PLAIN}
      type Route struct { Method, Pattern string; Handler http.HandlerFunc }
      type Routes []Route
      var routes = Routes{{"DELETE", "/c", list}, Route{Method: http.MethodPatch, Pattern: "/d", Handler: list}}`,
    ),
    ["DELETE /c → list", "GET /api/a/{id} → list", "PATCH /d → list", "POST /api/b → list", "PUT /api/a/{id} → list"],
  ],
  [
    "a router in a field, where the project has no prefix that it could lie under",
    main(
      "",
      `type App struct { router *mux.Router }
      func newApp() App { return App{mux.NewRouter()} }
      func (a *App) routes() { a.router.HandleFunc("/a", nil) }`,
    ),
    ["ANY /a"],
  ],
  [
    "the function that an adapter is given, and not one that a handler's maker only uses",
    main(
      `http.Handle("/a", adapt(save))\nhttp.Handle("/b", page(trim))`,
      `func save(ctx context.Context, id int) error { return nil }
      func trim(s string) string { return s }
      func adapt(f Action) http.HandlerFunc { return func${PLAIN} }
      func page(f func(string) string) http.HandlerFunc { return func${PLAIN} }`,
    ),
    ["ANY /a → save", "ANY /b → page"],
  ],
  [
    "a type that is defined as another struct, and not a route that only builds URLs",
    main(
      "s := Server{}\ns.Router = mux.NewRouter()\ns.routes()",
      `type Base struct { Router *mux.Router }
      type Server Base
      func (s *Server) routes() {
        s.Router.HandleFunc("/a", nil).Methods("GET")
        s.Router.HandleFunc("/b", nil).BuildOnly()
      }`,
    ),
    ["GET /a"],
  ],
  [
    "a framework that is vendored",
    {
      ...main(`mux.NewRouter().HandleFunc("/a", nil)`),
      "vendor/github.com/gorilla/mux/mux.go":
        "package mux\ntype Router struct{}\nfunc NewRouter() *Router { return &Router{} }\n",
    },
    ["ANY /a"],
  ],
  ["nothing in calls that only look alike", main(`cache.Get("/a", load)\nbus.HandleFunc("/b", load)`), []],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("describes a Go handler by what it binds and writes", async () => {
  const { paths, components } = await documentIn(
    main(
      `gin.New().POST("/users", add)`,
      `type Base struct { ID int64 \`json:"id"\` }
type User struct {
  Base
  // What others see.
  Name string \`form:"n" json:"name,omitempty" binding:"required"\`
  Hash string \`json:"-"\`
  secret string
}
type Page struct { Size int \`form:"size"\` }
// Adds a user.
// @Tags users
func add(c *gin.Context) {
  var user User
  page := Page{}
  c.ShouldBindQuery(&page)
  c.ShouldBindJSON(&user)
  db.Query("select 1", c.Query("dry"))
  c.JSON(400, gin.H{})
  c.JSON(http.StatusCreated, user)
}`,
    ),
  );
  const content = { "application/json": { schema: { $ref: "#/components/schemas/User" } } };
  expect(paths["/users"].post).toMatchObject({
    summary: "Adds a user.",
    parameters: [{ name: "dry" }, { name: "size", schema: { type: "integer" } }],
    requestBody: { content },
    responses: { 201: { content } },
  });
  expect(components.schemas.User).toEqual({
    type: "object",
    properties: { id: { type: "integer" }, name: { type: "string", description: "What others see." } },
    required: ["name"],
  });
});
