import { BlockList, isIPv4, isIPv6 } from "node:net";

export type AddressKind = "public" | "private" | "forbidden";

function ranges(list: string): BlockList {
  const blocks = new BlockList();
  for (const range of list.trim().split(/\s+/)) {
    const [address = "", bits] = range.split("/");
    blocks.addSubnet(address, Number(bits), isIPv4(address) ? "ipv4" : "ipv6");
  }
  return blocks;
}

// Link-local and multicast, and the two cloud metadata services that are not link-local.
const FORBIDDEN = ranges("169.254.0.0/16 224.0.0.0/3 100.100.100.200/32 fe80::/10 ff00::/8 fd00:ec2::254/128");
const PRIVATE = ranges(`0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16
  198.18.0.0/15 ::/127 fc00::/7 fec0::/10 64:ff9b:1::/48`);

/** The IPv4 address inside a mapped, compatible, NAT64 or 6to4 address. */
function embeddedIPv4(address: string): string | undefined {
  const short = URL.parse(`http://[${address}]`)?.hostname.slice(1, -1) ?? "";
  const [, high, low] =
    /^(?:::ffff:|::ffff:0:|::|64:ff9b::)([\da-f]+):([\da-f]+)$/.exec(short) ??
    /^2002:([\da-f]+):([\da-f]*)/.exec(short) ??
    [];
  if (high === undefined) return undefined;
  return [high, low || "0"]
    .map((half) => Number.parseInt(half, 16))
    .flatMap((half) => [half >> 8, half & 255])
    .join(".");
}

export function addressKind(text: string): AddressKind {
  const bare = text.replace(/^\[|\]$|%.*/g, "");
  const address = (isIPv6(bare) && embeddedIPv4(bare)) || bare;
  if (!isIPv4(address) && !isIPv6(address)) return "forbidden";
  const family = isIPv4(address) ? "ipv4" : "ipv6";
  if (FORBIDDEN.check(address, family)) return "forbidden";
  return PRIVATE.check(address, family) ? "private" : "public";
}

/** Why a scrape may not connect to an address, if it may not. Only one that began at a private address may reach one. */
export function refusalOf(address: string, beganPrivate: boolean): string | undefined {
  const kind = addressKind(address);
  if (kind === "forbidden") return `${address} is a link-local or reserved address, which is never fetched`;
  if (kind === "private" && !beganPrivate)
    return `${address} is a private address, and the scrape began at a public one`;
  return undefined;
}
