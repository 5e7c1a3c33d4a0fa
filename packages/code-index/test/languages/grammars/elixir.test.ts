import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "modules have whole names, and functions their docs",
    {
      files: {
        "cart.ex": `
defmodule Shop.Cart do
  @moduledoc "Holds items."
  @behaviour Shop.Pay
  defmodule Line do
    defmacro mark(one), do: one
  end
  @doc "Adds one."
  @spec add(t) :: t
  def add(cart) when is_map(cart), do: cart
end
defmodule Shop.Pay do
  @callback pay(t) :: t
end`,
      },
      symbols: [
        "module Shop.Cart",
        "module Shop.Cart.Line",
        "macro Shop.Cart.Line.mark",
        "function Shop.Cart.add",
        "module Shop.Pay",
        "method Shop.Pay.pay",
      ],
      definitions: { Cart: { doc: "Holds items." }, add: { doc: "Adds one." } },
      subtypes: { Pay: ["Shop.Cart"] },
    },
  ],
  [
    "calls follow aliases, imports, pipes, captures and delegates",
    {
      files: {
        "cart.ex": `
defmodule Shop.Cart do
  def add(cart, count \\\\ 1), do: cart
  def total(cart), do: cart.total
end
defmodule Shop.Logger do
  def info(text), do: text
end`,
        "web.ex": `
defmodule Shop.Web do
  alias Shop.{Cart}
  alias Shop.Cart, as: Basket
  import Shop.Cart
  plug :check # =>> Shop.Web.check
  defdelegate sum(cart), to: Cart, as: :total # =>> Shop.Cart.total
  def show(cart, module) do
    cart |> Cart.add(2) |> check() # =>> Shop.Cart.add =>> Shop.Web.check
    Enum.map([], &Basket.total/1) # =>> Shop.Cart.total
    add(cart) # =>> Shop.Cart.add
    Logger.info("shown")
    module.total(cart) # ~>> Shop.Cart.total
  end
  defp check(cart), do: cart
end`,
      },
    },
  ],
  [
    "templates, routes, atoms and injected aliases name functions",
    {
      files: {
        "a.ex": `
defmodule Web.Page do
  def index(conn, _), do: apply(__MODULE__, :money, [1]) # =>> Web.Page.money
  def money(one), do: one
  def button(assigns), do: ~H"<b>{money(@x)}</b>" # =>> Web.Page.money
  def form(assigns), do: ~H"<.button>form</.button>" # =>> Web.Page.button
end
defmodule Web.Router do
  scope "/", Web do
    get "/", Page, :index # =>> Web.Page.index
  end
end
defmodule Web.PageTest do
  use Web.Case
  test "shows", do: Page.form(%{}) # ~>> Web.Page.form
end`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
