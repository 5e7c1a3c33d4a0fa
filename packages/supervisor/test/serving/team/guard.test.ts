import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { configSchema } from "../../../src/config/schema.ts";
import { checkSite, checkToken } from "../../../src/serving/team/guard.ts";

const config = (http = {}) => configSchema.parse({ http: { token: "s3cret", ...http } }).http;
const WIDE = { host: "0.0.0.0" };
const PROXIED = { allowedHosts: ["docent.example"] };

describe("the Host check", () => {
  test.each([
    ["localhost:5171", {}],
    ["LOCALHOST", {}],
    ["127.0.0.1:5171", {}],
    ["[::1]:5171", {}],
    ["192.0.2.7:5171", WIDE],
    ["[2001:db8::7]:5171", { host: "::" }],
    ["build.example:5171", { host: "build.example" }],
    ["Docent.Example.:443", PROXIED],
    ["docent.example", { allowedHosts: ["https://docent.example:8443/mcp"] }],
    ["[2001:db8::7]", { allowedHosts: ["2001:db8::7"] }],
  ])("lets %s in under %j", (host, http) => {
    expect(checkSite({ host }, config(http))).toBeUndefined();
  });

  test.each([
    [undefined, {}],
    ["", { allowedHosts: [""] }],
    ["other.example", WIDE],
    ["192.0.2.7", {}],
    ["192.0.2.7", { host: "::1" }],
    ["localhost.other.example", {}],
    ["127.0.0.1.other.example", {}],
    ["other.example@localhost", {}],
    ["localhost#.other.example", {}],
    ["www.docent.example", PROXIED],
  ])("refuses %s under %j, and names the key to change", (host, http) => {
    expect(checkSite({ host }, config(http))).toEqual({
      status: 403,
      message: expect.stringContaining("allowedHosts"),
    });
  });
});

describe("the Origin check", () => {
  const check = (host, origin, ...allowedOrigins) =>
    checkSite({ host, origin }, config({ ...PROXIED, allowedOrigins }));

  test.each([
    ["localhost:5171", "http://localhost:6274", "https://app.example"],
    ["docent.example", "https://app.example", "https://app.example"],
    ["docent.example", "https://app.example", "https://App.example:443/"],
    ["docent.example", "vscode-webview://editor", "vscode-webview://editor"],
  ])("at %s lets %s in when %s is listed", (host, origin, listed) => {
    expect(check(host, origin, listed)).toBeUndefined();
  });

  test.each([
    ["localhost", "https://other.example", "https://app.example"],
    ["localhost", "", "https://app.example"],
    ["localhost", "null", "vscode-webview://editor"],
    ["docent.example", "http://localhost:6274", "https://app.example"],
    ["docent.example", "http://app.example", "https://app.example"],
    ["docent.example", "https://app.example:8443", "https://app.example"],
  ])("at %s refuses %j when %s is listed", (host, origin, listed) => {
    expect(check(host, origin, listed)).toEqual({ status: 403, message: expect.stringContaining("allowedOrigins") });
  });

  test("never throws, and lets in no made-up Host or Origin", () => {
    const text = fc.oneof(fc.string({ unit: "binary" }), fc.domain(), fc.webUrl());
    fc.assert(
      fc.property(text, (value) => {
        expect(check(value, undefined)?.status).toBe(403);
        expect(check("localhost", value)?.status).toBe(403);
      }),
    );
  });
});

describe("the token check", () => {
  test.each([
    ["Bearer s3cret", "s3cret"],
    ["bearer   s3cret", "s3cret"],
    ["Bearer s3cret", "s3cret\r\n"],
    ["Bearer two words", "two words"],
    [Buffer.from("Bearer clé").toString("latin1"), "clé"],
  ])("takes %j for the token %j", (authorization, token) => {
    expect(checkToken({ authorization }, config({ token }))).toBeUndefined();
  });

  test.each([undefined, "", "s3cret", "Bearer", "Bearer s3cre", "Bearer s3crets", "Bearer S3CRET", "Basic s3cret"])(
    "refuses %j",
    (authorization) => {
      expect(checkToken({ authorization }, config())?.status).toBe(401);
    },
  );

  test.each([undefined, "", "  "])("lets no one in when the token is %j", (token) => {
    for (const authorization of [undefined, "Bearer ", "Bearer   ", "Bearer undefined"])
      expect(checkToken({ authorization }, config({ token }))?.status).toBe(401);
  });
});
