import { append } from "../model/maps.ts";
import { termsOf } from "../model/terms.ts";
import type { Reading } from "./spelling.ts";

/** Two ways to write one word. */
const SHORT_FORMS = `repo repository, org organization organisation, config configuration, auth authentication authorization,
  info information, app application, env environment, db database, doc document documentation, msg message,
  admin administrator, pic picture, img image, dir directory, stats statistics, spec specification, ref reference,
  cert certificate, param parameter, var variable, id identifier gid, sync synchronize, tx txn transaction, num number,
  pwd passwd password, addr address, acct account, qty quantity, promo promotion, prefs preferences, perm permission,
  creds credentials, pkg package, max maximum, min minimum, prev previous, dev developer, favorite favourite,
  color colour, license licence, catalog catalogue, cancel cancellation, ack acknowledge, attr attribute`;

/** Words that people use for one another when they speak of software and its services. */
const SYNONYMS = `search find query lookup, start begin launch initiate open, run execute trigger invoke dispatch,
  stop halt terminate kill end pause, cancel abort void revoke terminate stop, restart reboot, retry rerun redeliver resend,
  enable activate, disable deactivate suspend, copy duplicate clone fork, move transfer relocate, reorder sort rearrange,
  upload attach import, download export, send deliver, link attach connect associate, unlink detach disconnect disassociate,
  verify validate check confirm, approve accept, reject decline deny dismiss, close resolve, complete finish finalize,
  restore recover undelete, block ban, subscribe watch follow, unsubscribe unwatch unfollow, assign allocate, save store keep,
  save like favorite star bookmark, compare diff difference, merge combine, invite invitation, reply respond answer comment,
  buy purchase order checkout, pay payment charge, refund reimburse, bill invoice, price cost rate, plan tier,
  discount coupon voucher promotion, money funds balance, cart basket, stock inventory, product item goods article,
  shipment shipping delivery, customer client buyer, vendor supplier seller merchant, user account member person,
  employee staff worker, member collaborator participant, team group, company organization business,
  role permission access privilege, login signin authenticate session, logout signout, signup register,
  token key credential secret, email mail, phone telephone mobile, message chat text sms, channel conversation room,
  notification alert, comment note remark, review feedback rating, issue ticket bug problem, task todo job,
  tag label, category genre kind type, folder directory, file document attachment, image picture photo avatar,
  video movie film, song track music audio, artist singer musician, author writer creator, post article story,
  settings preferences configuration options, history log audit activity, statistics metrics analytics usage,
  status state health, error failure fault, version revision release, backup snapshot, server host machine instance vm,
  webhook hook callback, meeting appointment event, booking reservation, location place address, name title,
  latest newest recent last new, popular top trending, similar related, recommend suggest, count total number,
  recurring subscription, multiple several batch bulk many, my me current own authenticated, begin resume continue`;

const readings = new Map<string, Reading[]>();
for (const [table, trust] of [
  [SHORT_FORMS, 0.95],
  [SYNONYMS, 0.6],
] as const) {
  for (const group of table.split(",").map(termsOf)) {
    for (const term of group)
      for (const other of group) if (other !== term) append(readings, term, { term: other, trust });
  }
}

// Each API has its own word for the caller.
readings.set(
  "my",
  termsOf("me myself self current authenticated own").map((term) => ({ term, trust: 0.8 })),
);

export const synonymsOf = (term: string): Reading[] => readings.get(term) ?? [];

/** Phrases that APIs say in one word. */
export const PHRASES: [RegExp, string][] = [
  [/\b(logged|signed)[ -]in\b/gi, "my"],
  [/\b(log|sign)[ -](in|on)\b/gi, "login"],
  [/\b(log|sign)[ -](out|off)\b/gi, "logout"],
  [/\bsign[ -]up\b/gi, "signup"],
  [/\bset up\b/gi, "create"],
  [/\b(turn|switch) on\b/gi, "enable"],
  [/\b(turn|switch) off\b/gi, "disable"],
  [/\bshut down\b/gi, "shutdown stop"],
  [/\bget rid of\b/gi, "delete"],
  [/\blook for\b/gi, "search"],
  [/\b(look up|find out)\b/gi, "get"],
  [/\bhow many\b/gi, "list count"],
  [/\b(myself|mine|am i)\b/gi, "my"],
];
