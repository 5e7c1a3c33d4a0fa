import { posix } from "node:path";
import { filesAbove, textOfFile } from "../../project-files.ts";
import { asTheyAre, type ChosenFile, eachSpelt, folderWith, type Runner } from "./runner.ts";

const PROJECT_FILES = ["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg", "setup.py", "manage.py"];
const MAY_NAME_PYTEST = [...PROJECT_FILES, "requirements.txt", "requirements-dev.txt"];

export const python: Runner = async (path, session) => {
  const folder = folderWith(PROJECT_FILES, path, session) ?? ".";
  const own = await textOfFile(path, session);
  const settings = await Promise.all(filesAbove(path, MAY_NAME_PYTEST, session).map((one) => textOfFile(one, session)));
  const needsPytest = /^(?:async )?def test|\bpytest\b/m.test(own) || !/\b(?:unittest|django\.test)\b/.test(own);
  const hasPytest =
    filesAbove(path, ["conftest.py", "pytest.ini"], session).length > 0 ||
    settings.some((text) => text.includes("pytest"));
  if (needsPytest || hasPytest) return { folder, program: ["pytest"], select: byNodeId, selectFolders: asTheyAre };

  const isDjango = session.view.files.has(posix.join(folder, "manage.py"));
  const program = isDjango ? ["python", "manage.py", "test"] : ["python", "-m", "unittest"];
  return { folder, program, select: byDottedName };
};

const byNodeId = (files: ChosenFile[]) =>
  eachSpelt(
    files,
    ({ path }) => path,
    ({ path }, { holder, name }) => [path, ...(holder?.split(".") ?? []), name].join("::"),
  );

const moduleOf = ({ path }: ChosenFile) => path.replace(/\.py$/, "").replaceAll("/", ".");

const byDottedName = (files: ChosenFile[]) =>
  eachSpelt(files, moduleOf, (file, { holder, name }) => [moduleOf(file), holder, name].filter(Boolean).join("."));
