/** What a file is for. All but `source` mention what a project does without being where it is done. */
export type FileRole = "source" | "test" | "example" | "vendored" | "built" | "docs";

/** Below a JVM source set, folders are package names such as `com/example/demo`, and say nothing of the role. */
const JVM_PACKAGE =
  /(?<=(?:^|\/)src\/(?:main|\w+Main)\/)(?:java|kotlin|scala[^/]*|groovy)\/.*|(?<=^|\/)(?:com|org)\/.*\/(?=\w+\.(?:java|kt|scala)$)/;

/** From a folder of this kind down, a name such as `spec` or `external` is a part of the product. */
const SOURCE_FOLDER = /(?<=^|\/)(?:src|lib|app|internal|pkg|Sources|adapters?)\/.*/;

interface Rule {
  role: FileRole;
  /** Each is matched against the whole path. */
  anywhere?: RegExp[];
  /** Matched against the part of the path above any source folder. */
  outsideSource?: RegExp;
}

/** The first rule that matches decides. */
const RULES: Rule[] = [
  {
    role: "vendored",
    anywhere: [/(^|\/)(_?vendored|_vendor|third[_-]?party|node_modules|lua_modules)\//i, /(^|\/)(Pods|Carthage)\//],
    outsideSource: /(^|\/)(vendor|external|deps)\//i,
  },
  {
    role: "test",
    anywhere: [
      /(^|\/)(_*tests?_*|e2e|testdata|_*fixtures?_*|_*mocks?_*|__snapshots__|test_driver)\//i,
      // Folders such as `integration_test`, `Shop.UnitTests`, `ShopUITests` and Gradle's `androidTest`.
      /[^/]([._-]tests?|Tests)\/|\.\w*Test\/|(^|\/)src\/(\w+Test|test[A-Z]\w*|it(?=\/(java|scala)))\//,
      /(^|\/)(test_[^/]*|conftest\.py|tests?\.\w+)$/,
      /[._-]tests?(-d)?\.\w+$|[a-z\d]Tests?\.\w+$/,
      /(\.spec|e2e-spec|\.cy)\.[cm]?[jt]sx?$|_spec\.(rb|lua|cr|js)$|\w(Spec|Suite)\.(scala|groovy)$/,
    ],
    outsideSource: /(^|\/)specs?\/(?!.*\.(md|json|ya?ml)$)/,
  },
  {
    role: "example",
    anywhere: [/(^|\/)_?(examples?|samples?|demos?|bench(es|marks?)?|playground|docs?_src)\//i],
  },
  { role: "built", anywhere: [/(^|\/)(dist|_build)\//], outsideSource: /(^|\/)out\/(?!.*\.(java|kt|go|cs)$)/ },
  { role: "docs", outsideSource: /^docs?\//i },
];

/** The role of a file by its path, which is relative to its project and has forward slashes. */
export function roleOf(path: string): FileRole {
  const telling = path.replace(JVM_PACKAGE, "");
  const aboveSource = telling.replace(SOURCE_FOLDER, "");
  const matches = ({ anywhere = [], outsideSource }: Rule) =>
    anywhere.some((pattern) => pattern.test(telling)) || outsideSource?.test(aboveSource);
  return RULES.find(matches)?.role ?? "source";
}
