// The least that a bridge and a supervisor can cost: two processes that parse each line and pass it on.
// With a socket alone it is the bridge. With a server's script as well, it is the supervisor.
const { spawn } = require("node:child_process");
const { connect, createServer } = require("node:net");

function relay(from, to) {
  let unread = "";
  from.on("data", (chunk) => {
    const lines = (unread + chunk).split("\n");
    unread = lines.pop();
    for (const line of lines) to.write(`${JSON.stringify(JSON.parse(line))}\n`);
  });
  from.on("end", () => process.exit());
}

function join(input, output, other) {
  relay(input, other);
  relay(other, output);
}

const [socket, script] = process.argv.slice(2);
if (script) {
  const server = spawn(process.execPath, [script], { stdio: ["pipe", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  createServer((client) => join(server.stdout, server.stdin, client)).listen(socket, () => console.log("listening"));
} else {
  join(process.stdin, process.stdout, connect(socket));
}
