// Preloaded, it stands in for a spec that finds a fault in the daemon: one word hangs the parser, and another ends it.
const { parse } = JSON;
if (process.argv[1]?.endsWith("openapi-daemon.js")) {
  JSON.parse = (text, reviver) => {
    if (text.includes("x-poison-crash")) process.kill(process.pid, "SIGKILL");
    while (text.includes("x-poison-hang"));
    return parse(text, reviver);
  };
}
