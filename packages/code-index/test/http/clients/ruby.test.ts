import { expect, it } from "vitest";
import { callersIn } from "../../support/http.ts";

const SERVER = {
  "config/routes.rb": "Rails.application.routes.draw do\n  namespace :api do\n    resources :pots\n  end\nend",
};

it.each([
  [
    "Net::HTTP",
    "lib/a.rb",
    'def a(id)\n  uri = URI.parse("http://localhost/api/pots/#{id}")\n  Net::HTTP.get_response(uri)\n  Net::HTTP::Get.new(uri.request_uri)\n  Net::HTTP::Delete.new(uri)\nend',
    [3, 4],
  ],
  [
    "Faraday, where a slash at the start drops the base's path",
    "lib/a.rb",
    'class A\n  def conn\n    @conn ||= Faraday.new(url: "http://localhost/api/pots")\n  end\n  def a\n    conn.get("1")\n    conn.get { |request| request.url "2" }\n    conn.get("/3")\n  end\nend',
    [6, 7],
  ],
  [
    "HTTParty",
    "lib/a.rb",
    'class A\n  include HTTParty\n  base_uri "localhost:3000/api/pots"\n  def a\n    self.class.get("/1")\n    HTTParty.get("http://localhost/api/pots/1")\n  end\nend',
    [5, 6],
  ],
  [
    "request specs, with the names of routes",
    "spec/pots_spec.rb",
    'describe "pots" do\n  let(:path) { "/api/pots/1" }\n  it "reads" do\n    get path\n    get api_pot_url(pot), headers: {}\n    get edit_api_pot_path(pot)\n    get api_pots_path\n  end\nend',
    [4, 5],
  ],
  [
    "integration tests",
    "test/pots_test.rb",
    'class PotsTest < ActionDispatch::IntegrationTest\n  test "reads" do\n    get "/api/pots/#{@pot.id}"\n    get :show\n  end\nend',
    [3],
  ],
])("finds the callers that use %s", async (_, path, code, lines) => {
  expect(await callersIn({ ...SERVER, [path]: code }, "GET /api/pots/{id}")).toEqual(
    lines.map((line) => `${path}:${line}`),
  );
});

it("takes a path with a format to its route, and a name to the route that has it", async () => {
  const files = {
    "config/routes.rb":
      "Rails.application.routes.draw do\n  resources(:pots) { get :all, on: :collection, as: nil }\nend",
    "test/pots_test.rb": 'get "/pots.json?page=2"\nget pots_path\nget "/pots/all"',
  };
  expect(await callersIn(files, "GET /pots")).toEqual(["test/pots_test.rb:1", "test/pots_test.rb:2"]);
});
