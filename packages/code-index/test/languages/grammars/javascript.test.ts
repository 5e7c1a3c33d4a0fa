import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "CommonJS modules are followed",
    {
      files: {
        "lib/tools.js": `
exports.trim = function () {};
module.exports.pad = () => exports.trim(); // =>> trim`,
        "lib/math.js": `
function sum() {}
module.exports = { add: sum, half() {} };`,
        "lib/app.js": `
module.exports = createApp;
function createApp() {}`,
        "index.js": `
module.exports = require("./lib/app");`,
        "test/a.js": `
const tools = require("../lib/tools");
const { add, half: halve } = require("../lib/math");
const start = require("..");
tools.pad(); // =>> pad
require("../lib/tools").trim(); // =>> trim
add(); // =>> sum
halve(); // =>> half
start(); // =>> createApp
" a ".trim();`,
      },
    },
  ],
  [
    "prototypes make types",
    {
      files: {
        "a.js": `
const util = require("util");
function Layer() { this.match(); } // =>> Layer.match
Layer.prototype.match = function () {};
function Route() {}
util.inherits(Route, Layer);
Route.prototype.run = function () { this.match(); }; // =>> Layer.match
function Mount() {}
Mount.prototype = Object.create(Route.prototype);
function View() {}
View.prototype = { render: function () {}, draw() {} };
var res = (module.exports = {});
res.send = function () { this.status(); }; // =>> res.status
res.status = function () {};
new Mount().run(); // =>> Mount =>> Route.run
new View().draw(); // =>> View =>> View.draw`,
      },
      subtypes: { Layer: ["Route", "Mount"] },
      definitions: { "Layer.prototype.match": { kind: "method" } },
    },
  ],
  [
    "objects of functions are followed, returned ones too",
    {
      files: {
        "store.js": `
export function createStore() {
  function dispatch() {}
  return { dispatch, close() {} };
}
export const api = { get() {}, users: { list: () => {} } };`,
        "main.js": `
import { api, createStore } from "./store.js";
const store = createStore(); // =>> createStore
store.dispatch(); // =>> createStore.dispatch
store.close(); // =>> createStore.close
api.users.list(); // =>> api.users.list
new Map().get();`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
