import fc from "fast-check";
import { expect, test } from "vitest";
import { addressKind, refusalOf } from "../../src/net/address.ts";

const KINDS = {
  public: "8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808",
  private:
    "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 100.64.0.1 ::1 [::1] :: fd12::1 ::ffff:7f00:1 2002:a00:1::",
  forbidden:
    "169.254.169.254 fe80::1%eth0 ::ffff:169.254.0.1 64:ff9b::a9fe:a9fe fd00:ec2::254 100.100.100.200 224.0.0.1 x",
};

test.each(Object.entries(KINDS))("%s addresses are known as such", (kind, addresses) => {
  expect(addresses.split(" ").filter((address) => addressKind(address) !== kind)).toEqual([]);
});

test("only a scrape that began at a private address may reach one, and none may reach a link-local one", () => {
  expect(refusalOf("10.0.0.1", false)).toMatch(/private address/);
  expect(refusalOf("10.0.0.1", true)).toBeUndefined();
  expect(refusalOf("8.8.8.8", true)).toBeUndefined();
  for (const beganPrivate of [true, false]) expect(refusalOf("169.254.0.1", beganPrivate)).toMatch(/link-local/);
});

test("an IPv4 address is of the same kind when wrapped in IPv6", () => {
  const octet = fc.oneof(fc.nat(255), fc.constantFrom(0, 10, 127, 168, 169, 192, 254));
  fc.assert(
    fc.property(fc.tuple(octet, octet, octet, octet), fc.constantFrom("::ffff:", "64:ff9b::"), (octets, prefix) => {
      expect(addressKind(prefix + octets.join("."))).toBe(addressKind(octets.join(".")));
    }),
    { numRuns: 1000 },
  );
});
