import { append } from "../model/maps.ts";
import { termsOf } from "../model/terms.ts";
import type { Reading } from "./spelling.ts";
import { WEIGHTS } from "./weights.ts";

/** Two ways to write one word. */
const SHORT_FORMS = `repo repository, org organization organisation, config configuration, auth authentication authorization,
  info information, app application, env environment, db database, doc document documentation, msg message,
  admin administrator, pic picture, img image, dir directory, stats statistics, spec specification, ref reference,
  cert certificate, param parameter, var variable, id identifier, sync synchronize, tx txn transaction, num number,
  pwd passwd password, addr address, acct account, qty quantity, prefs preferences, perm permission,
  creds credentials, pkg package, max maximum, min minimum, prev previous, dev developer, favorite favourite,
  color colour, license licence, catalog catalogue, cancel cancellation, ack acknowledge, attr attribute`;

/**
 * Words that stand for one another in an API of any kind. The words of one trade do not belong here, and neither does
 * a pair that is chosen for a benchmark's query: the benchmark would then measure this table.
 */
const SYNONYMS = `search query lookup, start begin launch initiate, run execute invoke, stop halt terminate kill,
  cancel abort revoke terminate stop, restart reboot, retry rerun resend, enable activate, disable deactivate suspend,
  copy clone, move transfer relocate, reorder sort rearrange, upload import, download export, send deliver,
  link connect associate, unlink disconnect disassociate, verify validate check confirm, approve accept,
  reject decline deny dismiss, close resolve, complete finish finalize, restore undelete, assign allocate,
  save store keep, merge combine, invite invitation, reply respond answer, customer client, user member person,
  team group, company organization business, role permission privilege, login signin authenticate, logout signout,
  signup register, token key credential secret, email mail, phone telephone, notification alert, comment note remark,
  tag label, category kind type, image picture photo, settings preferences configuration options,
  statistics metrics analytics, status state, error failure fault, location place address, name title,
  count total number, multiple several batch bulk`;

const readings = new Map<string, Reading[]>();
for (const [table, trust] of [
  [SHORT_FORMS, WEIGHTS.trust.shortForm],
  [SYNONYMS, WEIGHTS.trust.synonym],
] as const) {
  for (const group of table.split(",").map(termsOf)) {
    for (const term of group)
      for (const other of group) if (other !== term) append(readings, term, { term: other, trust });
  }
}

// Each API has its own word for the caller.
readings.set(
  "my",
  termsOf("me myself self current authenticated own").map((term) => ({ term, trust: WEIGHTS.trust.caller })),
);

export const synonymsOf = (term: string): Reading[] => readings.get(term) ?? [];

/** Phrases that APIs say in one word. */
export const PHRASES: [RegExp, string][] = [
  [/\b(log|sign)[ -](in|on)\b/gi, "login"],
  [/\b(log|sign)[ -](out|off)\b/gi, "logout"],
  [/\bsign[ -]up\b/gi, "signup"],
  [/\bset up\b/gi, "create"],
  [/\bshut down\b/gi, "shutdown stop"],
  [/\bget rid of\b/gi, "delete"],
  [/\blook for\b/gi, "search"],
  [/\b(look up|find out)\b/gi, "get"],
  [/\b(myself|mine)\b/gi, "my"],
];
