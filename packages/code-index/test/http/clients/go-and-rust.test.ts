import { expect, it } from "vitest";
import { goFile } from "../../support/go.ts";
import { callersIn } from "../../support/http.ts";

const SERVER = {
  "main.go": goFile(`func main() { http.HandleFunc("GET /a/{id}", nil); http.HandleFunc("PUT /a/{id}", nil) }`),
};

it.each([
  [
    "net/http and httptest",
    "a_test.go",
    goFile(`func TestA(client *http.Client) {
      http.Get(server.URL + "/a/1")
      client.Get(fmt.Sprintf("%s/a/%d", base, id))
      httptest.NewRequest(http.MethodPut, "/a/1", nil)
      http.NewRequestWithContext(ctx, "GET", "http://localhost/a/1?b=2", nil)
    }`),
    [3, 4, 6],
    [5],
  ],
  [
    "a Go wrapper with a base in a field",
    "a_test.go",
    goFile(`type API struct { base string }
    func (a *API) do(method, path string) { http.NewRequest(method, a.base+path, nil) }
    func TestA() {
      api := &API{base: "http://localhost/a"}
      api.do("PUT", "/1")
    }`),
    [],
    [6],
  ],
  [
    "resty",
    "a_test.go",
    goFile(`func TestA() {
      c := resty.New()
      c.SetBaseURL("http://localhost/a")
      c.R().SetPathParam("id", "1").Get("/{id}")
      c.R().Execute("PUT", "/1")
    }`),
    [5],
    [6],
  ],
  [
    "reqwest",
    "tests/a.rs",
    `use reqwest::{Client, Method};\nasync fn a(given: &Client) {
      reqwest::get(format!("{base}/a/{}", 1)).await?;
      Client::builder().build()?.put("http://localhost/a/1").send().await?;
      assert!(given.request(Method::PUT, "http://localhost/a/1").send().await.is_ok());
    }`,
    [3],
    [4, 5],
  ],
  [
    "axum's and actix's test requests",
    "src/a.rs",
    `#[cfg(test)] mod tests { use axum::http::{Method, Request}; use actix_web::test;\nasync fn a() {
      app.oneshot(Request::builder().uri("/a/1").method(Method::PUT).body(()).unwrap());
      Request::get("/a/1").body(());
      test::TestRequest::put().uri("/a/1").to_request();
      test::TestRequest::with_uri("/a/1").to_request();
    } }`,
    [4, 6],
    [3, 5],
  ],
])("finds the requests of %s", async (_, path, code, gets, puts) => {
  const files = { ...SERVER, [path]: code };
  expect(await callersIn(files, "GET /a/{id}")).toEqual(gets.map((line) => `${path}:${line}`));
  expect(await callersIn(files, "PUT /a/{id}")).toEqual(puts.map((line) => `${path}:${line}`));
});
