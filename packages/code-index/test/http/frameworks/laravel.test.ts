import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const HEAD = "<?php\nuse Illuminate\\Support\\Facades\\Route;\nuse App\\Http\\Controllers\\PotController;\n";
const POTS = {
  "app/Http/Controllers/PotController.php":
    "<?php\nnamespace App\\Http\\Controllers;\nclass PotController extends Base {\n  function index() {}\n  function __invoke() {}\n}",
  "app/Http/Controllers/Base.php": "<?php\nnamespace App\\Http\\Controllers;\nclass Base {\n  function show() {}\n}",
};
const web = (routes) => ({ ...POTS, "routes/web.php": HEAD + routes });

it.each([
  [
    "every way to name a handler",
    web(`Route::get('a', [PotController::class, 'show']);
    Route::post('b', PotController::class);
    Route::put('c', 'App\\Http\\Controllers\\PotController@index');
    Route::controller(PotController::class)->prefix('d')->group(fn () => Route::any('/', 'index'));
    Route::match(['get', 'post'], 'e', function () {});`),
    [
      "ANY /d → PotController.index",
      "GET /a → Base.show",
      "GET /e",
      "POST /b → PotController.__invoke",
      "POST /e",
      "PUT /c → PotController.index",
    ],
  ],
  [
    "optional parameters, columns and the rest of a path",
    web(`Route::view('a/{pot:slug}/{lid?}', 'pot');\nRoute::get('b/{path}', fn () => 1)->where('path', '.*');`),
    ["GET /a/{pot}", "GET /a/{pot}/{lid}", "GET /b/{path*}"],
  ],
  [
    "resources",
    web(`Route::apiResource('tea-pots', PotController::class)->except('destroy', 'update');
    Route::resource('people.pots', PotController::class)->only(['create', 'edit'])->shallow()->parameters(['pots' => 'id']);
    Route::singleton('lid', PotController::class, ['only' => ['show']]);`),
    [
      "GET /lid → Base.show",
      "GET /people/{person}/pots/create",
      "GET /pots/{id}/edit",
      "GET /tea-pots → PotController.index",
      "GET /tea-pots/{tea_pot} → Base.show",
      "POST /tea-pots",
    ],
  ],
  [
    "the prefix of bootstrap/app.php, and included files",
    {
      "bootstrap/app.php":
        "<?php\nreturn Application::configure()->withRouting(api: __DIR__.'/../routes/api.php', apiPrefix: 'rest', health: '/up')->create();",
      "routes/api.php": `${HEAD}Route::group(['prefix' => 'v1'], function () {\n  require __DIR__ . '/v1.php';\n});`,
      "routes/v1.php": `${HEAD}Route::get('a', fn () => 1);\nRoute::apiResource('b', PotController::class)->only('store');`,
    },
    ["GET /rest/v1/a", "GET /up", "POST /rest/v1/b"],
  ],
  [
    "the prefix and the namespace of a provider",
    {
      ...POTS,
      "app/Providers/RouteServiceProvider.php": `${HEAD}class RouteServiceProvider extends ServiceProvider {
        protected $namespace = 'App\\Http\\Controllers';
        function map() { $this->mapApi(); }
        function mapApi() { Route::prefix('api')->namespace($this->namespace)->group(base_path('routes/api.php')); }
      }`,
      "routes/api.php": `${HEAD}Route::get('a', ['uses' => 'PotController@index']);`,
    },
    ["GET /api/a → PotController.index"],
  ],
  [
    "a file that nothing loads, and a prefix from the settings",
    {
      ...web("Route::prefix(config('shop.path'))->group(fn () => Route::get('b', fn () => 1));"),
      "routes/shop.php": `${HEAD}Route::get('a', fn () => 1);`,
    },
    ["GET {?config}/b", "GET {?prefix}/a"],
  ],
  ["no route in another class of that name", { "a.php": "<?php\nuse Maps\\Route;\nRoute::get('a', 1);" }, []],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("documents a form request's rules, and those in a handler", async () => {
  const { paths } = await documentIn({
    "routes/web.php": `${HEAD}Route::post('pots', function (NewPot $request) {});
    Route::get('pots', function (Request $request) { $request->validate(['page' => 'integer']); });`,
    "app/NewPot.php": `<?php\nclass NewPot extends FormRequest {
      function rules() { return ['name' => 'required|string', 'lids.*.size' => ['integer']]; }
    }`,
  });
  expect(paths["/pots"].get.parameters).toMatchObject([{ name: "page", in: "query", schema: { type: "integer" } }]);
  expect(paths["/pots"].post.requestBody.content["application/json"].schema).toMatchObject({
    required: ["name"],
    properties: { name: { type: "string" }, lids: { items: { properties: { size: { type: "integer" } } } } },
  });
});
