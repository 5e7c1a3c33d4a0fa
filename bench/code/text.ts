// Warm text queries through the bridge, each beside ripgrep for the same text. Needs `pnpm build`.
// npx tsx bench/code/text.ts <the src folder of Go>
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { median } from "../gateway/measure.ts";
import { openDocent, row, timed } from "./bridge.ts";

const TEXTS = `t.Errorf|err != nil|ErrUnexpectedEOF|context.Background()|sync.Mutex|func (b *Buffer)|TODO|unsafe.Pointer
go:nosplit|MaxInt64|http.StatusNotFound|Content-Length|panic(|defer mu.Unlock()|time.Second|RFC 7230|0xff|ok|ParseFloat|no such text`.split(
  /[|\n]/,
);

const docent = await openDocent();
try {
  const folder = join(docent.box.root, "library");
  cpSync(process.argv[2], folder, { recursive: true });
  docent.commitAll(folder);
  row("Cold index", `${((await timed(() => docent.until(folder))) / 1000).toFixed(0)} s`);
  for (const text of ["return nil", "Reader", "byte("]) await docent.ask(folder, text, { intent: "text" });

  const ratios = [];
  for (const text of TEXTS) {
    let [total, counts] = [0, ""];
    const ours = await timed(async () => ({ total } = await docent.ask(folder, text, { intent: "text" })));
    const ripgrep = () => ({ stdout: counts } = spawnSync("rg", ["-cF", "--", text, folder], { encoding: "utf8" }));
    const theirs = await timed(ripgrep);
    const lines = (counts.match(/\d+$/gm) ?? []).reduce((sum, count) => sum + Number(count), 0);
    ratios.push(ours / theirs);
    row(text, `${ours.toFixed(0)} ms, ${total} lines; ripgrep ${theirs.toFixed(0)} ms, ${lines} lines`);
  }
  row("Over ripgrep", `median ${median(ratios).toFixed(2)}, worst ${Math.max(...ratios).toFixed(2)}`);
} finally {
  await docent.box.close();
}
