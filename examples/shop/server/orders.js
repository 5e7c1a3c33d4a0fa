import express from "express";
import { table } from "./table.js";

const { rows, list, create, read } = table("ord");

function cancelOrder(request, response) {
  const order = rows.get(request.params.id);
  if (!order) return response.sendStatus(404);
  if (order.status === "shipped") return response.sendStatus(409);
  order.status = "cancelled";
  return response.json(order);
}

export const orders = express.Router();
orders.get("/", list);
orders.post("/", create);
orders.get("/:id", read);
orders.post("/:id/cancel", cancelOrder);
