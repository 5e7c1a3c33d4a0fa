// Records what a built release offers and stores, for e2e/promises.test.ts to hold every later build against.
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { packStored } from "../e2e/support/releases/stored.ts";
import { declaredSurface } from "../e2e/support/releases/surface.ts";
import { tour } from "../e2e/support/releases/tour.ts";
import { createSandbox, ROOT } from "../e2e/support/sandbox.ts";

const [name, built] = process.argv.slice(2);
if (!built) throw new Error("Usage: pnpm record-release <name> <folder of a built checkout>");
const install = resolve(built);
const folder = join(ROOT, "e2e/releases", name);
const distinct = (lines) => [...new Set(lines)].sort();

async function inSandbox(use) {
  const box = createSandbox();
  try {
    return await use(box);
  } finally {
    await box.close();
  }
}

mkdirSync(folder, { recursive: true });
const { offers, required } = await inSandbox((box) => declaredSurface(box, install));
const answers = await inSandbox((box) =>
  tour(box, install, () => packStored(box, install, join(folder, "stored.tar.gz"))),
);
const surface = { required, offers: distinct(offers), answers: distinct(answers) };
writeFileSync(join(folder, "surface.json"), `${JSON.stringify(surface, null, 2)}\n`);
