// A process that downloads the tiny model, for a test to kill.
import { docentPaths } from "@docent/common/paths";
import { openEmbeddings } from "../../src/embeddings.ts";

await openEmbeddings({ provider: "static", model: "acme/tiny" }, docentPaths()).settled();
