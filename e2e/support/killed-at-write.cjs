// Preloaded into a command, which then dies just before it replaces the file whose path ends in KILLED_AT.
const fs = require("node:fs");

const { renameSync } = fs;
fs.renameSync = (from, to) => {
  if (to.endsWith(process.env.KILLED_AT)) process.kill(process.pid, "SIGKILL");
  renameSync(from, to);
};
require("node:module").syncBuiltinESMExports();
