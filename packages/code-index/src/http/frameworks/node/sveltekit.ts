import type { Framework } from "../framework.ts";
import { addExportedMethods, appIn, EXPORTS_METHOD, pathsOfFolders, topOf } from "./file-routes.ts";

const SERVER_FILE = /(?:^|\/)(?:src\/)?routes((?:\/.*)?)\/\+server\.[jt]s$/;

export const sveltekit: Framework = {
  name: "SvelteKit",
  files: SERVER_FILE,
  sign: EXPORTS_METHOD,

  async onEnd(run) {
    for (const file of run.filesOf(sveltekit)) {
      const app = await appIn(
        file.replace(SERVER_FILE, ""),
        "svelte.config",
        "paths.base",
        sveltekit,
        topOf(file),
        run,
      );
      const paths = pathsOfFolders(SERVER_FILE.exec(file)?.[1] ?? "");
      await run.apart(() => addExportedMethods(app, paths, file, run), file);
    }
  },
};
