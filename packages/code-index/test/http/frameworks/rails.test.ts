import { expect, it } from "vitest";
import { MAX_OPTIONAL_PARTS, pathsOf } from "../../../src/http/frameworks/ruby/rails-mapping.ts";
import { documentIn, routesIn } from "../../support/http.ts";

const drawn = (routes) => ({ "config/routes.rb": `Rails.application.routes.draw do\n${routes}\nend\n` });
const controller = (head, ...actions) =>
  `class ${head}\n${actions.map((name) => `  def ${name}; end\n`).join("")}end\n`;

it.each([
  [
    "a resource's routes",
    drawn("resources :people"),
    [
      "DELETE /people/{id}",
      "GET /people",
      "GET /people/new",
      "GET /people/{id}",
      "GET /people/{id}/edit",
      "PATCH /people/{id}",
      "POST /people",
      "PUT /people/{id}",
    ],
  ],
  [
    "no forms in an application that is only an API",
    { ...drawn("resource :cart, except: [:update, :destroy]"), "config/application.rb": "config.api_only = true" },
    ["GET /cart", "POST /cart"],
  ],
  [
    "members, collections and nested resources",
    drawn(`resources :categories, only: [], param: :slug, path: "kinds" do
      member { post :hide }
      get :top, on: :collection
      get :feed
      resource :icon, only: :show
    end`),
    ["GET /kinds/top", "GET /kinds/{category_slug}/feed", "GET /kinds/{category_slug}/icon", "POST /kinds/{slug}/hide"],
  ],
  [
    "shallow resources and concerns",
    drawn(`concern(:noted) { |options| resources :notes, options.merge(only: [:index, :show]) }
    namespace :shop do
      resources :pots, only: [], shallow: true, concerns: :noted
    end`),
    ["GET /shop/notes/{id}", "GET /shop/pots/{pot_id}/notes"],
  ],
  [
    "handlers in namespaces, scopes, bases and modules",
    {
      ...drawn(`root "home#show"
      namespace :api do
        scope "v1", module: :v1 do
          resources :pots, only: [:index, :show, :destroy]
          get "start" => "/home#show"
        end
      end
      get "home/about-us"`),
      "app/controllers/home_controller.rb": controller("HomeController", "show", "about_us"),
      "app/controllers/base_controller.rb": controller("BaseController", "index", "show"),
      "app/controllers/concerns/showing.rb": "module Showing\n  def show; end\nend",
      "app/controllers/api/v1/pots_controller.rb": `module Api\nmodule V1\n${controller("PotsController < BaseController\n  include Showing")}end\nend`,
    },
    [
      "DELETE /api/v1/pots/{id}",
      "GET / → HomeController.show",
      "GET /api/v1/pots → BaseController.index",
      "GET /api/v1/pots/{id} → Showing.show",
      "GET /api/v1/start → HomeController.show",
      "GET /home/about-us → HomeController.about_us",
    ],
  ],
  [
    "matches, optional parts, wildcards and loops",
    drawn(`constraints(subdomain: "a") { match "a(/:id)(.:format)", to: "a#b", via: [:get, :post] }
    match "files/*path", to: redirect("/"), via: :all
    %w[x y].each { |name| put "#{name}/:id" => "a#b" }
    { z: "a#b" }.each { |name, to| delete "#{name}", to: to }
    scope(ENV["ROOT"]) { get "up", to: "a#b", path: nil }`),
    [
      "ANY /files/{path*}",
      "DELETE /z",
      "GET /a",
      "GET /a/{id}",
      "GET {?ROOT}/up",
      "POST /a",
      "POST /a/{id}",
      "PUT /x/{id}",
      "PUT /y/{id}",
    ],
  ],
  [
    "drawn files, helper methods and engines",
    {
      ...drawn(
        `def pots\n  resources :pots, only: :index\nend\nnamespace(:admin) { draw :admin }\nscope("v2") { pots }\nmount Blog::Engine => "/news"`,
      ),
      "config/routes/admin.rb": "resources :users, only: :index",
      "blog/lib/blog/engine.rb": "module Blog\n  class Engine < Rails::Engine\n    isolate_namespace Blog\n  end\nend",
      "blog/config/routes.rb": "Blog::Engine.routes.draw do\n  resources :posts, only: :index\nend",
      "blog/app/controllers/blog/posts_controller.rb": controller("Blog::PostsController", "index"),
      "shop/config/routes.rb": 'Shop::Engine.routes.draw do\n  get "cart", to: "carts#show"\nend',
    },
    ["GET /admin/users", "GET /news/posts → PostsController.index", "GET /v2/pots", "GET {?prefix}/cart"],
  ],
  [
    "a root's methods, an alias, and an option that is named as its path",
    {
      ...drawn('root "pots#list", via: [:get, :post]\nget "hot" => "pots#browse", hot: true'),
      "app/controllers/pots_controller.rb": "class PotsController\n  def list; end\n  alias_method :browse, :list\nend",
    },
    ["GET / → PotsController.list", "GET /hot → PotsController.list", "POST / → PotsController.list"],
  ],
  [
    "the routes that Devise makes for a model's modules",
    {
      ...drawn(
        'devise_for :users, path: "auth", path_names: { sign_in: "login" }, skip: :passwords, controllers: { sessions: "logins" }',
      ),
      "app/models/user.rb": "class User\n  devise :database_authenticatable,\n    :recoverable\nend",
      "app/controllers/logins_controller.rb": controller("LoginsController", "create"),
    },
    ["DELETE /auth/sign_out", "GET /auth/login", "POST /auth/login → LoginsController.create"],
  ],
  ["no route outside a route file's block", { "lib/plan.rb": "resources :cpu\nget 'a', to: 'b#c'" }, []],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("gives only the shortest and the longest form of a path with too many optional parts", () => {
  expect(pathsOf(`/a${"(/b)".repeat(MAX_OPTIONAL_PARTS + 1)}`)).toEqual([
    "/a",
    `/a${"/b".repeat(MAX_OPTIONAL_PARTS + 1)}`,
  ]);
});

it("documents strong parameters, and what an action reads", async () => {
  const { paths } = await documentIn({
    ...drawn("resources :pots, only: [:show, :create]"),
    "app/controllers/pots_controller.rb": `class PotsController
  def show
    find(params[:id], params[:lid])
  end

  # Adds a pot.
  def create
    Pot.create!(pot_params)
  end

  def pot_params
    params.require(:pot).permit(:name, tags: [], size: [:width])
  end
end`,
  });
  expect(paths["/pots/{id}"].get.parameters.map((one) => `${one.in} ${one.name}`)).toEqual(["path id", "query lid"]);
  expect(paths["/pots"].post.summary).toBe("Adds a pot.");
  expect(paths["/pots"].post.requestBody.content["application/json"].schema).toMatchObject({
    required: ["pot"],
    properties: { pot: { properties: { name: {}, tags: { type: "array" }, size: { properties: { width: {} } } } } },
  });
});
