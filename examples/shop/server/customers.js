import express from "express";
import { table } from "./table.js";

const { create, read } = table("cus");

export const customers = express.Router();
customers.post("/", create);
customers.get("/:id", read);
