import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const AXUM = "use axum::{Router, Json, extract::*, routing::{get, post, on, MethodFilter}};\n";
const ACTIX = "use actix_web::{get, route, guard, web, App, HttpServer};\n";

it.each([
  [
    "axum's method routers and both ways to write a path",
    {
      "src/main.rs": `${AXUM}async fn list() {}\nfn main() {
        let app = Router::new().route("/a/:id/*rest", get(list).put(|| async {}))
          .route("/b/{id}/{*rest}", on(MethodFilter::GET.or(MethodFilter::PUT), list.layer(auth)))
          .fallback(get(list));
      }`,
    },
    ["GET /a/{id}/{rest*} → list", "GET /b/{id}/{rest*} → list", "PUT /a/{id}/{rest*}", "PUT /b/{id}/{rest*} → list"],
  ],
  [
    "nested and merged routers across files, with format! and branches",
    {
      "src/main.rs": `${AXUM}mod users;\nconst V: &str = "v1";\nfn main() {
        let mut api = Router::new().merge(users::router().expect("routes"));
        api = if debug { api.route("/debug", get(users::Api::list)) } else { api };
        let app = Router::new().nest(&format!("/{}/{V}", "api"), api);
      }`,
      "src/users.rs": `${AXUM}pub struct Api;\nimpl Api { pub async fn list() {} }
      pub fn router() -> Result<Router> { Ok(Router::new().nest("/users", Router::new().route("/", get(Api::list)))) }`,
    },
    ["GET /api/v1/debug → Api.list", "GET /api/v1/users → Api.list"],
  ],
  [
    "modules in one file that use the same names, and not those for tests",
    {
      "src/main.rs": `${AXUM}fn main() { Router::new().nest("/1", a::router()).nest("/2", b::router()); }
      mod a { use super::*;\nconst P: &str = "/a";\npub fn router() -> Router { Router::new().route(P, get(x)) } }
      mod b { use super::*;\nconst P: &str = "/b";\npub fn router() -> Router { Router::new().route(P, get(x)) } }
      #[cfg(test)]
      mod tests { use super::*; fn app() -> Router { Router::new().route("/test", get(x)) } }`,
    },
    ["GET /1/a", "GET /2/b"],
  ],
  [
    "utoipa's routes",
    {
      "src/main.rs": `use utoipa_axum::{router::OpenApiRouter, routes};
      #[utoipa::path(get, path = "/{id}", responses((status = 200)))]
      async fn show() {}
      fn main() { OpenApiRouter::new().nest("/a", OpenApiRouter::new().routes(routes!(show))); }`,
    },
    ["GET /a/{id} → show"],
  ],
  [
    "actix's scopes, resources and guards",
    {
      "src/main.rs": `${ACTIX}async fn list() {}\nfn main() { HttpServer::new(move || {
        App::new().route("/a", web::get().to(list)).service(web::scope("/api")
          .service(web::resource(["/b", "/c/{tail:.*}"]).route(web::put().to(list)))
          .service(web::resource("/d").guard(guard::Post()).to(list)))
      }); }`,
    },
    ["GET /a → list", "POST /api/d → list", "PUT /api/b → list", "PUT /api/c/{tail*} → list"],
  ],
  [
    "actix's attributes through configure, and one that nothing registers",
    {
      "src/main.rs": `${ACTIX}mod users;\nfn main() { App::new().service(web::scope("/api").configure(users::init)); }`,
      "src/users.rs": `${ACTIX}pub fn init(cfg: &mut web::ServiceConfig) { cfg.service(show).service(save); }
      #[get("/{id}")]\nasync fn show() {}
      #[route("/save", method = "PUT", method = "POST")]\nasync fn save() {}
      #[get("/lost")]\nasync fn lost() {}`,
    },
    ["GET /api/{id} → show", "GET {?prefix}/lost → lost", "POST /api/save → save", "PUT /api/save → save"],
  ],
  [
    "actix's functions where they are imported with a star",
    {
      "src/main.rs": `use actix_web::{web::*, App};\nasync fn list() {}
      fn main() { App::new().service(scope("/a").route("/b", get().to(list))); }`,
    },
    ["GET /a/b → list"],
  ],
  ["nothing of another framework's attributes", { "src/main.rs": 'use rocket::get;\n#[get("/a")]\nfn a() {}' }, []],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("describes a Rust handler by its extractors, with the names that serde gives", async () => {
  const { paths, components } = await documentIn({
    "src/main.rs": `${AXUM}fn main() { Router::new().route("/users/{id}", post(save)); }
struct Page { size: Option<u32> }
struct Base { id: u64 }
#[serde(rename_all = "camelCase")]
struct User {
  #[serde(flatten)] base: Base,
  full_name: String,
  #[serde(default, rename = "kind")] r#type: Role,
  #[serde(skip)] hash: String,
}
#[serde(rename_all = "snake_case")]
enum Role { PowerUser, #[serde(rename = "root")] Admin }
/// Saves a user.
#[instrument]
async fn save(Path(id): Path<u64>, Query(page): Query<Page>, Json(user): Json<User>) -> Result<Json<Vec<User>>> {}`,
  });
  const schema = { $ref: "#/components/schemas/User" };
  expect(paths["/users/{id}"].post).toMatchObject({
    summary: "Saves a user.",
    parameters: [
      { name: "id", schema: { type: "integer" } },
      { name: "size", required: false },
    ],
    requestBody: { content: { "application/json": { schema } } },
    responses: { "2XX": { content: { "application/json": { schema: { type: "array", items: schema } } } } },
  });
  expect(Object.keys(components.schemas.User.properties)).toEqual(["id", "fullName", "kind"]);
  expect(components.schemas.User.required).toEqual(["id", "fullName"]);
  expect(components.schemas.Role).toEqual({ enum: ["power_user", "root"] });
});
