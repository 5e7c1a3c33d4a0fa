// A release's stored data, as an archive in which words stand for the paths of the machine that made it.
import { isUtf8 } from "node:buffer";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import Database from "libsql";
import { CURSOR_FILE } from "./world.ts";

const STORED = ["home", CURSOR_FILE];
/** Logs are no stored format, and a lock only names its moment. */
const LEFT_OUT = /^home\/(logs|supervisor\.sock|state\/supervisor\.lock)/;

const placesOf = (box, install) => ({
  "@SANDBOX@": box.root,
  "@INSTALL@": install,
  "@NODE@": process.execPath,
  "@PATH@": [...new Set(box.env.PATH.split(":"))].join(":"),
  "@NODE_FOLDER@": dirname(process.execPath),
  "@PROXY@": box.env.HTTP_PROXY,
});

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).isFile());

function replaceInTexts(folder, pairs) {
  for (const file of filesIn(folder)) {
    const bytes = readFileSync(file);
    if (!isUtf8(bytes) || bytes.includes(0)) continue;
    let text = bytes.toString();
    for (const [from, to] of pairs) text = text.replaceAll(from, () => to);
    if (text !== bytes.toString()) writeFileSync(file, text);
  }
}

/** The scraper's index is the one database that names a folder. */
function moveScrapes(root, from, to) {
  const database = new Database(join(root, "home/data/scraped-docs.db"));
  database.prepare("UPDATE scrapes SET folder = replace(folder, ?, ?)").run(from, to);
  database.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  database.close();
}

export function packStored(box, install, archive) {
  const copy = join(box.root, "stored");
  const filter = (path) => !LEFT_OUT.test(relative(box.root, path));
  for (const name of STORED) cpSync(join(box.root, name), join(copy, name), { recursive: true, filter });
  const places = Object.entries(placesOf(box, install));
  replaceInTexts(
    copy,
    places.map(([word, place]) => [place, word]),
  );
  moveScrapes(copy, box.root, "@SANDBOX@");
  const leak = filesIn(copy).find((file) => places.some(([, place]) => readFileSync(file).includes(place)));
  if (leak) throw new Error(`${leak} is binary and holds a path of this machine.`);
  execFileSync("tar", ["-czf", archive, "--owner=0", "--group=0", "--numeric-owner", "--exclude=*-shm", ...STORED], {
    cwd: copy,
  });
}

/** The release's own install is gone, as after an upgrade. */
export function unpackStored(box, archive) {
  execFileSync("tar", ["-xzf", archive], { cwd: box.root });
  const places = Object.entries(placesOf(box, join(box.root, "uninstalled")));
  for (const folder of ["home", dirname(CURSOR_FILE)]) replaceInTexts(join(box.root, folder), places);
  moveScrapes(box.root, "@SANDBOX@", box.root);
}
