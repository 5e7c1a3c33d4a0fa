// Stands in for a browser whose user approves at once. It opens only pages on loopback.
let page = new URL(process.argv[2]);
while (["localhost", "127.0.0.1"].includes(page.hostname)) {
  const location = (await fetch(page, { redirect: "manual" })).headers.get("location");
  if (!location) process.exit(0);
  page = new URL(location, page);
}
process.exit(1);
