import express from "express";
import { table } from "./table.js";

const { rows, list, create, read } = table("prd");

function deleteProduct(request, response) {
  response.sendStatus(rows.delete(request.params.id) ? 204 : 404);
}

export const products = express.Router();
products.get("/", list);
products.post("/", create);
products.get("/:id", read);
products.delete("/:id", deleteProduct);
