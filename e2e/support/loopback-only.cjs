// Preloaded into servers that would otherwise listen on every interface.
const { Server } = require("node:net");

const { listen } = Server.prototype;
Server.prototype.listen = function (port, ...rest) {
  return typeof port === "object"
    ? listen.call(this, port, ...rest)
    : listen.call(this, Number(port), "127.0.0.1", ...rest.filter((each) => typeof each === "function"));
};
