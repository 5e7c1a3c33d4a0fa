/**
 * Only names that no person gives a file count. A word such as `bundle` or `chunk` does not, even below `build/`:
 * real bundles are known by their content.
 */
const GENERATED_PATHS = [
  /[.-]min\.([cm]?js|css)$/i,
  /\.([cm]?[jt]s|css)\.map$/i,
  /\.(lock|tsbuildinfo|svg)$/i,
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.(work\.)?sum)$/,
  /\.pb\.(go|cc|h)$|_pb2(_grpc)?\.pyi?$/,
  /\.(g|designer)\.cs$|\.(g|freezed)\.dart$|\.generated\.\w+$/i,
  /(^|\/)(node_modules|bower_components|site-packages|\.yarn)\//,
];

/** Each says that the file itself is generated, which "ids are generated here; do not modify them" does not. */
const HEADER_MARKS = [
  /@generated\b|<auto-?generated/i,
  /^\W*(code |file )?(auto-?|automatically )?generated\b.{0,200}\bdo not (edit|modify)/ims,
  /\bthis (file|code) (is|was|has been) (auto-?|automatically )generated\b/i,
  /\bthis (file|code) (is|was|has been) generated\b.{0,200}\bdo not (edit|modify)/is,
  /^\/\*{6}\/ .{0,40}webpackBootstrap/m,
];

const COMMENT = /^\s*(\/\/|\/?\*|#|--|<!--|;)/;
const BLANK_OR_PROLOG = /^\s*(<\?.*)?$/;
const SOURCE_MAP_COMMENT = /^\/\/# sourceMappingURL=\S+$/;
const HEADER = { characters: 4000, lines: 40 };
const LONG_LINE = 1000;

/** Whether a tool wrote the file or it is a dependency's, by its name. Such a file is indexed, and ranks low. */
export function isGeneratedPath(path: string): boolean {
  return GENERATED_PATHS.some((pattern) => pattern.test(path));
}

/** Whether a tool wrote this text. Prose is never judged, since a paragraph is one long line and may quote any mark. */
export function isGeneratedContent(text: string, isProse: boolean): boolean {
  if (isProse) return false;
  const header = leadingComments(text);
  return HEADER_MARKS.some((mark) => mark.test(header)) || endsInSourceMap(text) || isMinified(text);
}

/** A generator's own source holds its mark too, but below its first line of code. */
function leadingComments(text: string): string {
  const lines = text.slice(0, HEADER.characters).split("\n", HEADER.lines);
  const firstCode = lines.findIndex((line) => !COMMENT.test(line) && !BLANK_OR_PROLOG.test(line));
  return (firstCode === -1 ? lines : lines.slice(0, firstCode)).join("\n");
}

function endsInSourceMap(text: string): boolean {
  const trimmed = text.trimEnd();
  return SOURCE_MAP_COMMENT.test(trimmed.slice(trimmed.lastIndexOf("\n") + 1));
}

/** Source with an embedded image, a table or a long list of exports is still source. */
function isMinified(text: string): boolean {
  const lines = text.split("\n");
  const packed = lines.filter((line) => line.length > LONG_LINE && isPackedCode(line));
  const packedSize = packed.reduce((sum, line) => sum + line.length, 0);
  const plain = lines.filter((line) => line.length <= LONG_LINE && line.trim() !== "" && !COMMENT.test(line));
  return packedSize >= text.length * 0.8 && plain.length < 20 * packed.length;
}

function isPackedCode(line: string): boolean {
  const delimiters = line.slice(0, 5000).match(/[;{}]/g) ?? [];
  return delimiters.length > 20;
}
