// Preloaded into servers that would otherwise listen on every interface.
const dns = require("node:dns");
const { Server } = require("node:net");

const LOOPBACK = { address: "127.0.0.1", family: 4 };

/** With a host, `listen` binds only after a look-up. Some servers read their port at once, so this answers at once. */
function lookUpNow(_host, ...rest) {
  const answer = rest.at(-1);
  return rest[0].all ? answer(null, [LOOPBACK]) : answer(null, LOOPBACK.address, LOOPBACK.family);
}

const { listen } = Server.prototype;
Server.prototype.listen = function (port, ...rest) {
  if (typeof port === "object") return listen.call(this, port, ...rest);
  const { lookup } = dns;
  dns.lookup = lookUpNow;
  try {
    return listen.call(this, Number(port), LOOPBACK.address, ...rest.filter((each) => typeof each === "function"));
  } finally {
    dns.lookup = lookup;
  }
};
