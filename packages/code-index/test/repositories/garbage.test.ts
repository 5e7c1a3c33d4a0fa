import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Database } from "@docent/retrieval/sqlite";
import { expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { project } from "../support/project.ts";
import { startService } from "../support/service.ts";

it("frees an old version of a file after an hour, and keeps a working tree that is not open", async () => {
  const shop = project({ "one/a.txt": "kept", "two/b.txt": "first" });
  const before = await startService();
  const stored = (condition) => {
    const folder = join(before.paths.data, "code/indexes");
    const database = new Database(
      join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(".db")),
      ),
    );
    const sql = `SELECT content FROM chunks JOIN blobs ON blobs.id = chunks.id / 4096 WHERE ${condition} ORDER BY 1`;
    const rows = database.all(z.object({ content: z.string() }), sql);
    database.close();
    return rows.map(({ content }) => content);
  };
  const edit = ({ ask }, content) => {
    shop.write({ "two/b.txt": content });
    return ask(join(shop.path, "two"), content);
  };
  await before.ask(join(shop.path, "one"), "kept");
  await edit(before, "first");
  await edit(before, "second");
  await expect.poll(() => stored("unused_since IS NOT NULL")).toEqual(["first"]);
  await before.service.close();

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 2 * 3_600_000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  await edit(await startService({ home: before.home }), "third");
  await expect.poll(() => stored("true")).toEqual(["kept", "second", "third"]);
});
