import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const APP = "from flask import Blueprint, Flask, request\napp = Flask(__name__)\n";

it.each([
  [
    "an application that a dispatcher mounts, and a prefix that is assigned",
    {
      "app.py": `${APP}from werkzeug.middleware.dispatcher import DispatcherMiddleware\nadmin = Flask("admin")\nbp = Blueprint("a", "a")\nbp.url_prefix = "/v1"\n@bp.get("/users")\ndef users(): pass\nadmin.register_blueprint(bp)\napp.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/admin": admin})`,
    },
    ["GET /admin/v1/users → users"],
  ],
  [
    "routes on an object that cannot be followed, only beside Flask",
    {
      "a.py": 'from flask import request\ndef load(app):\n    @app.route("/a")\n    def a(): pass',
      "b.py": 'from bottle import request\ndef load(app):\n    @app.route("/b")\n    def b(): pass',
    },
    ["GET {?prefix}/a → a"],
  ],
  [
    "blueprints that a factory registers, nested and with a prefix replaced",
    {
      "shop/__init__.py":
        'from flask import Flask\ndef create_app():\n    app = Flask(__name__)\n    from shop.api import bp\n    app.register_blueprint(bp, url_prefix="/api")\n    return app',
      "shop/api/__init__.py":
        'from flask import Blueprint\nbp = Blueprint("api", __name__, url_prefix="/old")\nitems = Blueprint("items", __name__, url_prefix="/items")\nbp.register_blueprint(items)\nfrom shop.api import views',
      "shop/api/views.py":
        'from shop.api import bp, items\n@items.route("/<int:id>/<path:rest>", methods=("PUT",))\ndef save(id): pass\n@bp.route("/a")\n@bp.post("/b")\ndef both(): pass',
    },
    ["GET /api/a → both", "POST /api/b → both", "PUT /api/items/{id}/{rest*} → save"],
  ],
  [
    "rules for functions and classes",
    {
      "app.py": `${APP}class Users(MethodView):\n    def get(self): pass\n    def post(self): pass\ndef ping(): pass\nview = Users.as_view("users")\napp.add_url_rule("/users", view_func=view)\napp.add_url_rule("/users/<id>", view_func=view, methods=["GET"])\napp.add_url_rule("/ping", "ping", ping)`,
    },
    ["GET /ping → ping", "GET /users → Users.get", "GET /users/{id} → Users.get", "POST /users → Users.post"],
  ],
  [
    "resources and namespaces",
    {
      "app.py": `${APP}from flask_restx import Api, Namespace, Resource\napi = Api(prefix="/v1")\ncats = Namespace("cats")\n@cats.route("/<id>")\nclass Cat(Resource):\n    def delete(self, id): pass\napi.add_namespace(cats)\napi.add_resource(Cat, "/a", "/b")\napi.init_app(app)`,
    },
    ["DELETE /v1/a → Cat.delete", "DELETE /v1/b → Cat.delete", "DELETE /v1/cats/{id} → Cat.delete"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("documents what a view reads and the schema that it returns", async () => {
  const code = `${APP}class Pet(Schema):
    name = fields.Str(required=True)
    secret = fields.Str(load_only=True)
@app.post("/pets/<int:id>")
@marshal_with(Pet(many=True))
def add(id):
    data = request.get_json()
    return data["name"], request.args.get("dry")`;
  const { post } = (await documentIn({ "app.py": code })).paths["/pets/{id}"];
  expect(post.parameters).toMatchObject([
    { name: "id", schema: { type: "integer" } },
    { name: "dry", in: "query" },
  ]);
  expect(post.requestBody.content["application/json"].schema.properties).toEqual({ name: {} });
  expect(post.responses["2XX"].content["application/json"].schema.items).toEqual({
    type: "object",
    properties: { name: { type: "string" } },
    required: ["name"],
  });
});
