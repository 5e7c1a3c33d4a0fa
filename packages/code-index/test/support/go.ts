const IMPORTS = {
  http: "net/http",
  httptest: "net/http/httptest",
  fmt: "fmt",
  json: "encoding/json",
  gin: "github.com/gin-gonic/gin",
  echo: "github.com/labstack/echo/v4",
  chi: "github.com/go-chi/chi/v5",
  mux: "github.com/gorilla/mux",
  resty: "github.com/go-resty/resty/v2",
  users: "example.com/shop/users",
};

/** A Go file whose first line names its package and imports those that its code uses. */
export function goFile(code, name = "main") {
  const used = Object.entries(IMPORTS).filter(([as]) => new RegExp(`\\b${as}\\.[A-Z]`).test(code));
  return `package ${name}; import (${used.map(([, path]) => `"${path}"`).join("; ")})\n${code}\n`;
}
