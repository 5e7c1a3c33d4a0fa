import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const HEAD = "<?php\nnamespace App\\Controller;\nuse Symfony\\Component\\Routing\\Attribute\\Route;\n";
const IMPORT = "controllers:\n  resource: ../src/Controller/\n  type: attribute\n";
const pots = (code) => ({ "config/routes.yaml": IMPORT, "src/Controller/Pots.php": HEAD + code });
const PLAIN = pots("class Pots {\n  #[Route('/a', methods: 'GET')]\n  function a() {}\n  function b() {}\n}");

it.each([
  [
    "attributes, with a class's prefix, constants and defaults",
    pots(`#[Route(self::ROOT)]
    class Pots {
      const ROOT = '/pots';
      #[Route('/{page<\\d+>}', methods: [Request::METHOD_GET])]
      function list(int $page = 1) {}
      #[Route(path: ['en' => '/new', 'fr' => '/neuf'], methods: ['POST'])]
      #[Route('/x/{rest}', requirements: ['rest' => '.+'])]
      function add() {}
    }`),
    [
      "ANY /pots/x/{rest*} → Pots.add",
      "GET /pots → Pots.list",
      "GET /pots/{page} → Pots.list",
      "POST /pots/neuf → Pots.add",
      "POST /pots/new → Pots.add",
    ],
  ],
  [
    "annotations, inherited methods and invokable controllers",
    pots(`abstract class Crud {
      /**
       * @Route("/{id}", requirements={"id"="\\d+"},
       *   methods={"GET", "PUT"})
       */
      function one() {}
    }
    /** @Route("/pots") */
    class Pots extends Crud {}
    #[Route('/up', methods: ['GET'])]
    class Up {
      function __invoke() {}
    }`),
    ["GET /pots/{id} → Crud.one", "GET /up → Up.__invoke", "PUT /pots/{id} → Crud.one"],
  ],
  [
    "YAML files with imports and prefixes",
    {
      ...PLAIN,
      "config/routes.yaml": "api:\n  resource: api/main.yaml\n  prefix: /api",
      "config/api/main.yaml": `pots:\n  resource: { path: ../../src/Controller/, namespace: App\\Controller }\n  prefix: /%version%\nb:\n  path: /b/{id}\n  controller: App\\Controller\\Pots::b\n  methods: GET|POST`,
    },
    ["GET /api/b/{id} → Pots.b", "GET /api/{?version}/a → Pots.a", "POST /api/b/{id} → Pots.b"],
  ],
  [
    "PHP files with imports and collections",
    {
      ...PLAIN,
      "config/routes.yaml": "# None.",
      "config/routes.php": `<?php\nuse App\\Controller\\Pots;\nreturn function (RoutingConfigurator $routes) {
        $routes->import('../src/Controller/', 'attribute')->prefix('/v1');
        $shop = $routes->collection()->prefix('/shop');
        $shop->add('b', '/b')->controller([Pots::class, 'b'])->methods(['PUT']);
      };`,
    },
    ["GET /v1/a → Pots.a", "PUT /shop/b → Pots.b"],
  ],
  [
    "a controller that no readable file imports",
    { ...PLAIN, "config/routes.yaml": "a: [" },
    ["GET {?prefix}/a → Pots.a"],
  ],
  [
    "a file whose alias holds itself",
    { ...PLAIN, "config/routes.yaml": `${IMPORT}a: &a { b: *a }` },
    ["GET /a → Pots.a"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("documents mapped parameters and payloads", async () => {
  const { paths, components } = await documentIn(
    pots(`class Pot {
      function __construct(public string $name, public ?int $size = null) {}
    }
    class Pots {
      /** Changes a pot. @return Response */
      #[Route('/pots/{id}', methods: ['PUT'])]
      function put(int $id, #[MapRequestPayload] Pot $pot, #[MapQueryParameter] bool $dry = false) {}
    }`),
  );
  expect(paths["/pots/{id}"].put).toMatchObject({
    summary: "Changes a pot.",
    parameters: [
      { name: "id", schema: { type: "integer" } },
      { name: "dry", in: "query", required: false },
    ],
  });
  expect(components.schemas.Pot).toMatchObject({ required: ["name"], properties: { size: { type: "integer" } } });
});
