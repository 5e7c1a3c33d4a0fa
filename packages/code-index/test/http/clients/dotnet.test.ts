import { expect, it } from "vitest";
import { callersIn } from "../../support/http.ts";

const SERVER = { "Program.cs": 'var app = WebApplication.Create();\napp.MapPut("/api/pets/{id}", (int id) => id);' };

it.each([
  [
    "HttpClient and its messages",
    {
      "Use.cs": `class Use(HttpClient http, IDistributedCache cache) { const string Base = "api/pets/";
        Task A(int id) => http.PutAsJsonAsync($"{Base}{id}?x=1", id);
        Task B() => http.SendAsync(new HttpRequestMessage(HttpMethod.Put, Base + 1));
        Task C() { HttpRequestMessage m = new(); m.Method = HttpMethod.Put; m.RequestUri = new Uri(Base + 1, UriKind.Relative); return http.SendAsync(m); }
        Task D() => http.GetAsync(Base + 1);
      }`,
    },
    ["Use.cs:2", "Use.cs:3", "Use.cs:4"],
  ],
  [
    "a base address",
    {
      "Use.cs": `class Use { HttpClient http = new() { BaseAddress = new Uri("http://localhost/api/") };
        Task A() => http.PutAsync("pets/1", null);
      }`,
    },
    ["Use.cs:2"],
  ],
  [
    "the overload of a wrapper that is called",
    {
      "Use.cs": `class Use(HttpClient http) {
        Task Send(string url) => http.GetAsync(url);
        Task Send(string url, object body) => http.PutAsJsonAsync(url, body);
        Task A() => Send("/api/pets/1", 1);
        Task B() => Send("/api/pets/1");
      }`,
    },
    ["Use.cs:4"],
  ],
  [
    "a helper that joins any parts",
    {
      "Use.cs": `class Use(HttpClient http) { static string JoinUrl(params string[] parts) { for (;;) {} }
        Task A() => http.PutAsync(JoinUrl(Settings.Host, "api/pets", "1"), null);
      }`,
    },
    ["Use.cs:2"],
  ],
  [
    "Refit",
    {
      "IPets.cs": 'interface IPets {\n[Put("/api/pets/{id}")]\nTask Store(int id);\n}',
      "Use.cs": "class Use(IPets pets) {\nTask A() => pets.Store(1);\n}",
    },
    ["IPets.cs:2", "Use.cs:2"],
  ],
  [
    "a Razor component",
    {
      "Edit.razor":
        '@inject HttpClient Http\n<p>Edit</p>\n@code {\n  async Task Save() {\n    await Http.PutAsync("api/pets/1", null);\n  }\n}',
    },
    ["Edit.razor:5"],
  ],
])("finds requests through %s", async (_, files, callers) => {
  expect(await callersIn({ ...SERVER, ...files }, "PUT /api/pets/{id}")).toEqual(callers);
});
