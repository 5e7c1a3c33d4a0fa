import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "calls follow require, tables, self and globals",
    {
      files: {
        "lua/shop/cart.lua": `
local Cart = {}
local function check() end
--- Makes one.
function Cart.new()
  check() -- =>> check
  return setmetatable({}, Cart)
end
function Cart:add()
  self:total() -- =>> Cart.total
end
Cart.total = function(self) end
function log() end
return Cart`,
        "lua/shop/tax/init.lua": `
return {
  vat = function() end,
}`,
        "main.lua": `
local Basket = require("shop.cart")
local function run(other)
  local cart = Basket.new() -- =>> Cart.new
  cart:add() -- =>> Cart.add
  require("shop.tax").vat() -- =>> default.vat
  other:total() -- ~>> Cart.total
  log() -- =>> log
  check()
end`,
      },
      definitions: { "Cart.new": { kind: "method", signature: "function Cart.new()", doc: "Makes one." } },
    },
  ],
  [
    "a value that a function sets, and a module that may be missing, are followed",
    {
      files: {
        "player.lua": `
local Player = {}
function Player.new() return setmetatable({}, Player) end
function Player:redraw() end
return Player`,
        "main.lua": `
local ok, Player = pcall(require, "player")
local hero
function love.load()
  hero = Player.new() -- =>> Player.new
  rival = Player.new() -- =>> Player.new
end
function love.draw()
  hero:redraw() -- =>> Player.redraw
  rival:redraw() -- =>> Player.redraw
end`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
