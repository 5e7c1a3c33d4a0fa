// A stand-in for the `intrig` executable. The project's stand-in.json sets its mode: "real" has the quirks of Intrig's
// daemon, and "literal" does what Intrig's specification says and no more.
import { spawn } from "node:child_process";
import { connect } from "node:net";
import { readEntry, runDaemon, say, settings } from "./daemon.mjs";

const isTaken = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(!!socket.destroy())).on("error", () => resolve(false));
  });

async function up(isReal) {
  const entry = readEntry();
  if (isReal && entry && (await isTaken(entry.port))) return say("A daemon seems to be up already");
  const [command, ...args] = isReal ? ["intrig", "run"] : [process.execPath, process.argv[1], "--serve"];
  spawn(command, args, { detached: true, stdio: "inherit" })
    .on("error", () => {})
    .unref();
  say("Started");
}

const isReal = settings().mode === "real";
const command = process.argv.slice(2).join(" ");
if (command === "daemon up") await up(isReal);
else if (command === "daemon down") process.kill(readEntry().pid);
else if (command === (isReal ? "run" : "--serve")) await runDaemon();
else throw new Error(`Unknown command: ${command}`);
