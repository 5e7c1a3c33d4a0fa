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
  198.18.0.0/15 fc00::/7 fec0::/10 64:ff9b:1::/48`);

const WRAPPERS = ["0:0:0:0:0:0", "0:0:0:0:0:ffff", "0:0:0:0:ffff:0", "64:ff9b:0:0:0:0"];

/** The IPv4 address inside a mapped, compatible, NAT64 or 6to4 address. */
function embeddedIPv4(address: string): string | undefined {
  const [head = [], tail = []] = (URL.parse(`http://[${address}]`)?.hostname.slice(1, -1) ?? "")
    .split("::")
    .map((half) => (half === "" ? [] : half.split(":")));
  const groups = [...head, ...Array.from({ length: 8 - head.length - tail.length }, () => "0"), ...tail];
  const wrapped = WRAPPERS.includes(groups.slice(0, 6).join(":"));
  if (!wrapped && groups[0] !== "2002") return undefined;
  return (wrapped ? groups.slice(6) : groups.slice(1, 3))
    .map((group) => Number.parseInt(group, 16))
    .flatMap((group) => [group >> 8, group & 255])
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
