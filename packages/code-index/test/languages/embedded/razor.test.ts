import { test } from "vitest";
import { type Case, check } from "../check.ts";

const basket = `namespace Shop.Services;
public class Basket {
  public Task Pay(int tip) {}
  public List<Line> Lines() {}
}
public class Line { public int Total() {} }`;

const cases: Record<string, Case> = {
  "expressions, statements, handlers, tags and code blocks count at their own lines": {
    files: {
      "Web/Basket.cs": basket,
      "Web/Row.razor": "<tr></tr>",
      "Web/Cart.razor": `@page "/cart"
@using Shop.Services
@inject Basket Basket
<p>Write to help@Basket.Pay(1) or @@Basket.Pay(1)</p>
@* @Basket.Pay(1) *@
@foreach (var line in Basket.Lines()) @* =>> Shop.Services.Basket.Lines *@
{
    <Row Sum="@line.Total()" /> @* =>> Row =>> Shop.Services.Line.Total *@
    <p>It's @(line.Total() + 1).</p> @* =>> Shop.Services.Line.Total *@
}
<button @onclick="Checkout">Checkout()</button> @* =>> Cart.Checkout *@
<button @onclick="() => Checkout(null)"></button> @* =>> Cart.Checkout *@
@code {
    async Task Checkout(MouseEventArgs e) => await Basket.Pay(1); // =>> Shop.Services.Basket.Pay
}`,
    },
    definitions: { Cart: { kind: "component", start: 1, end: 15 }, Checkout: { line: 14 } },
  },
  "the usings of _Imports.razor hold for the files below it": {
    files: {
      "Web/Basket.cs": basket,
      "Web/_Imports.razor": "@using Shop.Services",
      "Web/Pages/Cart.razor": "@inject Basket Basket\n@Basket.Pay(1) @* =>> Shop.Services.Basket.Pay *@",
    },
  },
  "a component shares its members with the file behind it": {
    files: {
      "Web/Basket.cs": basket,
      "Web/Pages/Cart.razor.cs": "namespace Shop.Pages;\npublic partial class Cart { void Clear() {} }",
      "Web/Pages/Cart.razor": '<a @onclick="Clear"></a> @* =>> Shop.Pages.Cart.Clear *@',
    },
  },
  "a component is in its folder's namespace, and in no other": {
    files: {
      "Web/Clock.cs": "namespace Shop.Web;\nclass Clock { public static void Tick() {} }",
      "Web/Parts/Order.razor": "@Clock.Tick() @* =>> Shop.Web.Clock.Tick *@",
      "Web/Pages/Cart.razor": "@using Shop.Web.Parts\n<Order /> @* =>> Order *@",
      "Api/Order.cs": "namespace Shop.Domain;\nclass Order {}",
      "Api/Orders.cs": "using Shop.Domain;\nclass Orders { void Add() { new Order(); } } // =>> Shop.Domain.Order",
    },
  },
  "a tag that no using leads to is matched by its name": {
    files: { "Parts/Row.razor": "<tr></tr>", "Web/Cart.razor": "<Row /> @* ~>> Row *@" },
  },
  "a view reaches its model": {
    files: {
      "Web/Basket.cs": basket,
      "Web/Views/Index.cshtml": "@model Shop.Services.Line\n<b>@Model.Total()</b> @* =>> Shop.Services.Line.Total *@",
    },
  },
};

test.each(Object.entries(cases))("%s", (_title, one) => check(one));
