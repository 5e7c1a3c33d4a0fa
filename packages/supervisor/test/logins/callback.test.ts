import fc from "fast-check";
import { expect, test } from "vitest";
import { replyIn } from "../../src/logins/callback.ts";
import { clause } from "../../src/logins/reasons.ts";
import { Secrets } from "../../src/logs/secrets.ts";

const anyText = fc.string({ unit: "grapheme" });

test("a pasted address gives back its code and state, however much of it was copied", () => {
  const start = fc.constantFrom("http://127.0.0.1:9/callback?", " localhost:9/callback?", "?", "");
  fc.assert(
    fc.property(start, anyText, anyText, fc.constantFrom("", "#_=_", " \r\n"), (before, code, state, after) => {
      const reply = replyIn(`${before}${new URLSearchParams({ code, state })}${after}`);
      expect(Object.fromEntries(reply)).toEqual({ code, state });
    }),
  );
});

test("the login page's own address is no reply", () => {
  expect(replyIn("http://127.0.0.1:9/authorize?response_type=code&code_challenge=x&state=y")).toBeUndefined();
});

test("a service's words become one short line", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary-ascii", minLength: 280, maxLength: 600, size: "max" }), (text) => {
      expect(clause(text)).toMatch(/^\P{Cc}{0,300}$/u);
    }),
  );
});

test("a login's last four tokens are hidden, and older ones are let go", () => {
  const secrets = new Secrets();
  const tokens = [1, 2, 3, 4, 5].map((number) => `token-${number}`);
  for (const token of tokens) secrets.learnRotating("login", [token, undefined]);
  expect(secrets.redact(tokens.join())).toBe(`token-1${",[redacted]".repeat(4)}`);
});
