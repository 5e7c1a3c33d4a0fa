import type { Paths } from "@docent/common/paths";
import type { Logger } from "pino";
import type { ConfigStore } from "../config/store.ts";
import type { Secrets } from "../logs/secrets.ts";
import type { Ledger } from "../processes/ledger.ts";
import type { Units } from "./units.ts";

/** What every part of a running supervisor shares. */
export interface Host {
  paths: Paths;
  config: ConfigStore;
  log: Logger;
  secrets: Secrets;
  ledger: Ledger;
  units: Units;
}
