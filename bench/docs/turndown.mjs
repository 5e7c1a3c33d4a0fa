// The baseline: turndown with its defaults converts the files that a list names. It fetches and writes nothing.
import { readFileSync } from "node:fs";
import TurndownService from "turndown";

const turndown = new TurndownService();
for (const file of JSON.parse(readFileSync(process.argv[2], "utf8"))) turndown.turndown(readFileSync(file, "utf8"));
