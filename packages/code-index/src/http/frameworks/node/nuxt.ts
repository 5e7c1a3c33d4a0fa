import { joinPaths } from "../../paths.ts";
import { ANY } from "../../router.ts";
import { exportOf } from "../../running/exports.ts";
import type { Framework } from "../framework.ts";
import { addFileRoute, appIn, pathsOfFolders, topOf } from "./file-routes.ts";

const SERVER_FILE = /(?:^|\/)server\/(?:routes\/|(?=api\/))(.*)\.[cm]?[jt]s$/;
const METHOD_ENDING = /\.(get|post|put|patch|delete|head|options)$/;

/** Nuxt's server, which is Nitro. */
export const nuxt: Framework = {
  name: "Nuxt",
  files: SERVER_FILE,
  sign: /\b(?:define\w{0,40}Handler|eventHandler|\w{1,40}EventHandler)[<(]/,

  async onEnd(run) {
    for (const file of run.filesOf(nuxt)) {
      const value = await run.apart(() => exportOf(file, "default", run), file);
      if (!value) continue;
      const name = SERVER_FILE.exec(file)?.[1] ?? "";
      const method = METHOD_ENDING.exec(name)?.[1]?.toUpperCase() ?? ANY;
      const paths = pathsOfFolders(joinPaths(name.replace(METHOD_ENDING, "")).replace(/\/index$/, ""));
      const app = await appIn(file.replace(SERVER_FILE, ""), "nuxt.config", "app.baseURL", nuxt, topOf(file), run);
      await addFileRoute(app, [method], paths, value, file, run);
    }
  },
};
