import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Database } from "@docent/retrieval/sqlite";
import { expect, it, onTestFinished } from "vitest";
import { EmbeddedStore } from "../../../src/store/embedded/store.ts";
import { scratchFolder } from "../../support/project.ts";
import { newBlob, storeSuite } from "../suite.ts";

function opener(folder = scratchFolder()) {
  return (analysis = "1") => {
    const store = new EmbeddedStore(folder, analysis);
    onTestFinished(() => store.close());
    return store;
  };
}

async function storeWithOneBlob() {
  const folder = scratchFolder();
  const store = opener(folder)();
  const repository = await store.repository("shop");
  await repository.addBlobs([newBlob("a", "cart")]);
  const file = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".db")),
  );
  return { folder, store, repository, file };
}

storeSuite("the embedded store", () => opener());

it("waits for another program's lock, answers reads meanwhile, and loses nothing", async () => {
  const { repository, file } = await storeWithOneBlob();
  const other = new Database(file);
  other.exec("BEGIN IMMEDIATE");
  const adding = repository.addBlobs([newBlob("b", "order")]);
  expect(await repository.findBlobs(["a", "b"])).toHaveLength(1);
  other.exec("COMMIT");
  other.close();
  await adding;
  expect(await repository.findBlobs(["a", "b"])).toHaveLength(2);
});

it("refuses a newer format", async () => {
  const { folder, store, file } = await storeWithOneBlob();
  await store.close();
  const newer = new Database(file);
  newer.exec("PRAGMA user_version = 99");
  newer.close();
  await expect((await opener(folder)().repository("shop")).findBlobs(["a"])).rejects.toThrow(
    /format 99.*Upgrade Docent/,
  );
});

it("names a damaged file and the fix, and deletes nothing", async () => {
  const { folder, file } = await storeWithOneBlob();
  const elsewhere = scratchFolder();
  const damaged = file.replace(folder, elsewhere);
  writeFileSync(damaged, "not a database".repeat(100));
  const store = opener(elsewhere)();
  await expect((await store.repository("shop")).findBlobs(["a"])).rejects.toThrow(/delete that file/);
  expect(await store.check()).toMatchObject([{ status: "fault", detail: expect.stringContaining(damaged) }]);
  expect(readFileSync(damaged, "utf8")).toMatch(/^not a database/);
});

it("finds damage in the middle of a file", async () => {
  const { folder, store, repository, file } = await storeWithOneBlob();
  await repository.addBlobs(Array.from({ length: 500 }, (_, at) => newBlob(`key${at}`, "cart ".repeat(200))));
  await store.close();
  new Database(file).exec("PRAGMA wal_checkpoint(TRUNCATE)");
  const bytes = readFileSync(file);
  writeFileSync(file, bytes.fill(0, bytes.length / 2, bytes.length / 2 + 16_384));
  expect(await opener(folder)().check()).toMatchObject([
    { status: "fault", detail: expect.stringMatching(/delete that file/) },
  ]);
});
