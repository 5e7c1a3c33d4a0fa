import { expect, test } from "vitest";
import { proxiesIn, proxyFor } from "../../src/net/proxy.ts";

const proxies = proxiesIn({ ALL_PROXY: "all:1", https_proxy: "http://tls:2", NO_PROXY: ".corp.example, TEI:8080" });

test.each([
  ["https://hub.example", "http://tls:2"],
  ["http://hub.example", "http://all:1"],
  ["http://notcorp.example", "http://all:1"],
  ["http://tei:9090", "http://all:1"],
  ["http://tei:8080", ""],
  ["https://corp.example", ""],
  ["https://a.corp.example", ""],
  ["http://localhost:11434", ""],
  ["http://docs.localhost", ""],
  ["https://127.0.0.2", ""],
  ["http://[::1]:3000", ""],
])("%s goes through the proxy %j", (url, proxy) => {
  expect(proxyFor(new URL(url), proxies)).toBe(proxy);
});
