import express from "express";
import { customers } from "./customers.js";
import { orders } from "./orders.js";
import { products } from "./products.js";

const api = express.Router();
api.use("/customers", customers);
api.use("/orders", orders);
api.use("/products", products);

export const app = express();
app.use(express.json());
app.use("/v1", api);
