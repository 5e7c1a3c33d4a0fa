import { expect, it } from "vitest";
import { callersIn } from "../../support/http.ts";

const SERVER = {
  "routes/web.php":
    "<?php\nRoute::name('api.')->prefix('api')->group(fn () => Route::apiResource('pots', Pots::class));",
};

it.each([
  [
    "Guzzle",
    "src/A.php",
    `use GuzzleHttp\\Client;\nclass A {\n  function __construct() { $this->http = new Client(['base_uri' => 'http://localhost/api/pots/']); }
    function a() { $this->http->request('GET', '1');\n $this->http->getAsync('2');\n $this->http->get('/3'); }\n}`,
    [4, 5],
  ],
  [
    "Laravel's Http",
    "src/A.php",
    `function a($id) {\n  Http::withToken('t')->baseUrl('http://localhost/api/pots')->get("/$id");\n  Http::delete('/api/pots/1');\n}`,
    [2],
  ],
  [
    "Symfony's client, through a wrapper",
    "src/A.php",
    `use Symfony\\Contracts\\HttpClient\\HttpClientInterface;\nclass A {\n  function __construct(private HttpClientInterface $web) {}
    function send($method, $path) { return $this->web->request($method, '/api' . $path); }
    function a($id) { $this->send('GET', sprintf('/pots/%d', $id)); }\n}`,
    [5],
  ],
  [
    "the test clients, with the names of routes",
    "tests/PotsTest.php",
    `class PotsTest extends TestCase { function testIt() {
      $this->actingAs($user)->getJson("api/pots/{$pot->id}");
      $this->get(route('api.pots.show', $pot));
      $this->json('GET', '/api/pots/1');
      static::createClient()->request('GET', '/api/pots/1');
      $this->get(route('api.pots.index'));
      $this->get(implode('/', ['/api/pots', $id, trim('/edit', '/')]));
      $this->get(implode('/', [rtrim('/api/pots/', '/'), $id]));
    } }`,
    [2, 3, 4, 5, 8],
  ],
])("finds the callers that use %s", async (_, path, code, lines) => {
  const callers = await callersIn({ ...SERVER, [path]: `<?php ${code}` }, "GET /api/pots/{pot}");
  expect(callers).toEqual(lines.map((line) => `${path}:${line}`));
});

it("gives a fallback only the requests that no other route fits, and doubts those with an unknown part", async () => {
  const files = {
    "routes/web.php": "<?php\nRoute::get('/', fn () => 1);\nRoute::fallback(fn () => 2);",
    "tests/HomeTest.php": "<?php get('/');\nget('/nowhere');\nget($pot->url() . '/edit');",
  };
  expect(await callersIn(files, "GET /{fallback*}")).toEqual(["tests/HomeTest.php:2", "tests/HomeTest.php:3 ?"]);
});
