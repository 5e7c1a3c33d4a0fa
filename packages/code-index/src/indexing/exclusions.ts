export const MAX_FILE_BYTES = 2 * 1024 * 1024;

/** Why a file is left out, as status and replies put it. */
export const SKIP = {
  secret: "secret",
  binary: "binary",
  generated: "generated",
  minified: "minified",
  longLines: "with very long lines",
  dependency: "dependency",
  tooLarge: "over 2 MB",
  symlink: "symlink",
  nested: "nested repository",
  unreadable: "unreadable",
} as const;

const SECRET = new RegExp(
  [
    String.raw`(^|/)\.env(rc|[.\-_][^/]*)?$|\.env$`,
    String.raw`\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars|tfstate(\.backup)?)$`,
    String.raw`(^|/)id_(rsa|dsa|ecdsa|ed25519)[\w-]*(\.(pub|bak|old))?$`,
    String.raw`(^|/)(\.npmrc|\.pypirc|[._]netrc|\.pgpass|\.htpasswd|\.git-credentials|\.dockercfg|kubeconfig)$`,
    String.raw`(^|/)\.(ssh|aws|gnupg|kube)/|(^|/)\.docker/config\.json$`,
    String.raw`(^|[/.\-_])(secrets?|credentials)(\.\w+)?\.(json|ya?ml|toml|ini|properties|txt|conf|cfg)$`,
    String.raw`(^|/)\.?(secrets?|credentials)$|(^|/)(service[-_]?account|client_secret)[^/]*\.json$`,
  ].join("|"),
  "i",
);
const BINARY = new RegExp(
  String.raw`\.(png|jpe?g|gif|ico|bmp|webp|avif|tiff?|psd|svg|pdf|zip|gz|tgz|bz2|xz|zst|7z|rar|tar|jar|war|whl|class|` +
    "exe|dll|so|dylib|o|a|lib|obj|pdb|bin|wasm|pyc|woff2?|ttf|otf|eot|mp[34]|mov|avi|webm|wav|ogg|flac|sqlite3?|db|" +
    "docx?|xlsx?|pptx?|safetensors|onnx|parquet)$",
  "i",
);
const MINIFIED = /[.-]min\.[cm]?(js|css)$|\.(bundle|chunk)\.([cm]?js|css)$/i;
const GENERATED = new RegExp(
  [
    String.raw`\.(lock|lockb|tsbuildinfo)$|\.([cm]?[jt]s|css)\.map$|(^|/)go\.(work\.)?sum$`,
    String.raw`(^|/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json)$`,
    String.raw`(^|/)(dist|build|out|public|static|assets)/(.*[/.-])?(bundle|chunk)s?([.-][^/]*)?\.([cm]?js|css)$`,
    String.raw`\.pb\.(go|cc|h)$|_pb2(_grpc)?\.pyi?$|\.(g|designer)\.cs$|\.generated\.\w+$`,
  ].join("|"),
  "i",
);
const DEPENDENCY = /(^|\/)(node_modules|bower_components|site-packages|\.yarn)\//;

/** Why a file is left out whatever it holds. */
export function exclusionByPath(path: string, size: number): string | undefined {
  if (SECRET.test(path)) return SKIP.secret;
  if (DEPENDENCY.test(path)) return SKIP.dependency;
  if (BINARY.test(path)) return SKIP.binary;
  if (MINIFIED.test(path)) return SKIP.minified;
  if (GENERATED.test(path)) return SKIP.generated;
  return size > MAX_FILE_BYTES ? SKIP.tooLarge : undefined;
}

/** The header and a body: code that only looks for the header is no key. */
const PRIVATE_KEY = /-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----[\s\S]{0,160}?[A-Za-z0-9+/]{40}|^PuTTY-User-Key-File/;
const COMMENT = /^\s*(\/\/|\/?\*|#|--|<!--|;)/;
const GENERATED_MARK = /@generated\b|<auto-?generated|generated\b.{0,120}\bdo not (edit|modify)/i;
const BUNDLE = /^\/\*{6}\/ .{0,40}webpackBootstrap|^\/\/# sourceMappingURL=\S+\s*(?![\s\S])/m;
const LONG_LINE = 1000;

/** Why a file is left out whatever it is called. */
export function exclusionByContent(text: string, isProse: boolean): string | undefined {
  if (looksBinary(text.slice(0, 8000))) return SKIP.binary;
  if (PRIVATE_KEY.test(text)) return SKIP.secret;
  if (isProse) return undefined;
  const header = text.slice(0, 2000).split("\n", 25);
  if (GENERATED_MARK.test(header.filter(isLeadingComment()).join(" ")) || BUNDLE.test(text)) return SKIP.generated;
  return isMinified(text) ? SKIP.longLines : undefined;
}

/** A generator's own source holds the mark too, but below its first line of code. */
function isLeadingComment(): (line: string) => boolean {
  let leading = true;
  return (line) => {
    leading &&= COMMENT.test(line) || /^\s*(<\?.*)?$/.test(line);
    return leading;
  };
}

function looksBinary(start: string): boolean {
  const odd = start.match(/[^\P{Cc}\t\n\v\f\r]|\ufffd/gu)?.length ?? 0;
  return odd > (start.includes("\0") ? 1 + start.length / 100 : 4 + start.length / 10);
}

/** Source with one embedded image or table is still source: its long line has no code, or many short ones stand by. */
function isMinified(text: string): boolean {
  const lines = text.split("\n");
  const long = lines.filter((line) => line.length > LONG_LINE);
  const size = long.reduce((sum, line) => sum + line.length, 0);
  if (long.length === 0 || size < text.length * 0.8) return false;
  const shortLines = lines.filter((line) => line.length <= LONG_LINE && line.trim() && !COMMENT.test(line)).length;
  const isDense = long.some((line) => (line.slice(0, 5000).match(/[;{}()]/g)?.length ?? 0) > 40);
  return shortLines <= long.length || (isDense && shortLines < 20 * long.length);
}
