import { posix } from "node:path";
import { grouped } from "@docent/common/lists";
import { filesAbove } from "../../project-files.ts";
import { type ChosenFile, type ChosenTest, distinct, eachSpelt, folderWith, type Runner } from "./runner.ts";

/** A nested class is named as the JVM names it, `shop.CartTest$Empty`. */
const classOf = (_file: unknown, { holder = "" }: ChosenTest) => holder.replace(/(?<=(?:^|\.)[A-Z]\w*)\./g, "$");

export const jvm: Runner = async (path, session) => {
  const [build] = filesAbove(path, ["pom.xml", "build.gradle.kts", "build.gradle", "build.sbt"], session);
  if (!build) return undefined;
  const module = posix.dirname(build);
  if (build.endsWith(".sbt"))
    return { folder: module, program: ["sbt"], select: bySuite, selectFolders: () => ["test"] };

  if (build.endsWith("pom.xml")) {
    const folder = posix.dirname(filesAbove(path, ["pom.xml"], session).at(-1) ?? build);
    const maven = session.view.files.has(posix.join(folder, "mvnw")) ? "./mvnw" : "mvn";
    // A module's siblings are built too, and have none of the tests that are asked for.
    const inModule = ["-pl", posix.relative(folder, module), "-am", "-Dsurefire.failIfNoSpecifiedTests=false"];
    return { folder, program: [maven, "test", ...(folder === module ? [] : inModule)], select: forMaven };
  }
  const folder = folderWith(["settings.gradle.kts", "settings.gradle"], path, session) ?? module;
  const gradle = session.view.files.has(posix.join(folder, "gradlew")) ? "./gradlew" : "gradle";
  const sourceSet = /(?:^|\/)src\/(\w+Test)\//.exec(path)?.[1]?.replace("commonTest", "jvmTest") ?? "test";
  const project = posix.relative(folder, module);
  return { folder, program: [gradle, ...(project ? ["-p", project] : []), sourceSet], select: forGradle };
};

function forMaven(files: ChosenFile[]): string[] {
  const classes = files.flatMap((file) =>
    [...grouped(file.tests, (test) => classOf(file, test).replace(/.*\./, ""))].map(([name, tests]) =>
      file.isWhole ? name : `${name}#${distinct(tests.map((test) => test.name)).join("+")}`,
    ),
  );
  return [`-Dtest=${classes.join(",")}`];
}

function forGradle(files: ChosenFile[]): string[] {
  const patterns = eachSpelt(files, classOf, (file, test) => `${classOf(file, test)}.${test.name.replaceAll("`", "")}`);
  return patterns.flatMap((pattern) => ["--tests", pattern]);
}

function bySuite(files: ChosenFile[]): string[] {
  return [`testOnly ${distinct(files.map(({ path }) => `*${posix.parse(path).name}`)).join(" ")}`];
}
