#!/usr/bin/env bash
# Unpacks the benchmark's sites from Debian 12's packages into a folder, and builds a VitePress site there.
set -euo pipefail
mkdir -p "${1:?usage: prepare.sh <data folder>}"/{debs,vitepress/docs/.vitepress}
data=$(realpath "$1")

cd "$data/debs"
apt-get download python3.11-doc postgresql-doc-15 rust-doc nodejs-doc mkdocs-doc libeigen3-doc git-doc apache2-doc \
  libglib2.0-doc r-doc-html python-attr-doc sqlite3-doc libcommons-lang3-java-doc libghc-aeson-doc \
  python-django-doc libgtk-4-doc nim-doc
for package in *.deb; do dpkg -x "$package" "$data/root"; done

# The site's text is Node's API reference, which nodejs-doc also holds as Markdown.
cd "$data/vitepress"
pages=(assert buffer console dgram dns events net os path querystring readline timers tty url util zlib)
for page in "${pages[@]}"; do
  # Raw HTML and braces would be compiled as Vue templates.
  zcat -f "$data/root/usr/share/doc/nodejs/api/$page".md* | perl -0pe 's/<!--.*?-->//gs; s/\{([\w|\\\[\]. ]+)\}/($1)/g' >"docs/$page.md"
done
printf '# Node API\n\n::: tip\nStart with [path](./path.md).\n:::\n' >docs/index.md
cat >docs/.vitepress/config.mjs <<CONFIG
const items = "${pages[*]}".split(" ").map((page) => ({ text: page + " module", link: "/" + page }));
export default {
  title: "Node API", base: "/vitepress/docs/.vitepress/dist/", ignoreDeadLinks: true,
  markdown: { html: false, lineNumbers: true },
  themeConfig: { sidebar: [{ text: "Reference pages", items }], nav: [{ text: "Front page", link: "/" }],
    editLink: { pattern: "/edit/:path" } },
};
CONFIG
npm init -y >/dev/null
npm install --silent vitepress@1
npx vitepress build docs
