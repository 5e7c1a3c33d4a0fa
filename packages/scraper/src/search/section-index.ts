import { existsSync } from "node:fs";
import { type Database, ftsQuery, openDatabase } from "@docent/retrieval/sqlite";
import * as z from "zod";
import { readPartial } from "../store/partial.ts";
import { fingerprint, listPartials } from "../store/partials-folder.ts";
import { SectionVectors } from "./section-vectors.ts";
import { sectionsOf } from "./sections.ts";
import { termsOf } from "./terms.ts";

const MIGRATIONS = [
  `CREATE TABLE scrapes (id INTEGER PRIMARY KEY AUTOINCREMENT, folder TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL);
   CREATE TABLE sections (
     id INTEGER PRIMARY KEY AUTOINCREMENT, scrape INTEGER NOT NULL REFERENCES scrapes ON DELETE CASCADE,
     url TEXT NOT NULL, title TEXT NOT NULL, heading TEXT NOT NULL, content TEXT NOT NULL, menu INTEGER NOT NULL);
   CREATE INDEX sections_by_scrape ON sections (scrape);
   CREATE TABLE vectors (
     section INTEGER PRIMARY KEY REFERENCES sections ON DELETE CASCADE, model TEXT NOT NULL, vector BLOB NOT NULL);
   CREATE VIRTUAL TABLE words USING fts5 (context, heading, content, content = '', contentless_delete = 1);`,
];

const scrapeRow = z.object({ id: z.number(), folder: z.string(), stamp: z.string() });
const sectionRow = z.object({
  url: z.string(),
  title: z.string(),
  heading: z.string(),
  content: z.string(),
  menu: z.number(),
});
export type StoredSection = z.infer<typeof sectionRow>;

/** The sections of every scrape that has been searched. All of it derives from the partials. */
export class SectionIndex {
  readonly database: Database;
  readonly vectors: SectionVectors;

  constructor(file: string) {
    this.database = openDatabase(file, MIGRATIONS);
    this.vectors = new SectionVectors(this.database);
  }

  /** Indexes a folder of partials unless that is done, and returns its id, which changes with its content. */
  update(folder: string): number {
    const { database } = this;
    const stamp = fingerprint(folder);
    const known = database.get(scrapeRow, "SELECT * FROM scrapes WHERE folder = ?", folder);
    if (known?.stamp === stamp) return known.id;
    return database.transaction(() => {
      if (known) this.#drop(known.id);
      const scrape = database.run("INSERT INTO scrapes (folder, stamp) VALUES (?, ?)", folder, stamp).lastInsertRowid;
      for (const { path, name, listed } of listPartials(folder).files) {
        if (listed?.omnibus) continue;
        const { url, title, body } = readPartial(path);
        for (const { heading, context, content, isMenu } of sectionsOf(body, title || name)) {
          const values = [scrape, url, title || name, heading, content, isMenu];
          const { lastInsertRowid } = database.run("INSERT INTO sections VALUES (NULL, ?, ?, ?, ?, ?, ?)", ...values);
          const terms = [`${title} ${context}`, heading, content].map((text) => termsOf(text).join(" "));
          database.run(
            "INSERT INTO words (rowid, context, heading, content) VALUES (?, ?, ?, ?)",
            lastInsertRowid,
            ...terms,
          );
        }
      }
      return scrape;
    });
  }

  /** Forgets the scrapes that have been deleted. */
  prune(): void {
    const gone = this.database.all(scrapeRow, "SELECT * FROM scrapes").filter(({ folder }) => !existsSync(folder));
    for (const { id } of gone) this.database.transaction(() => this.#drop(id));
  }

  match(terms: string[], scrapes: number[], limit: number): { id: number; score: number }[] {
    const sql = `SELECT sections.id, -bm25(words, 1.5, 5, 1) AS score FROM words CROSS JOIN sections ON sections.id = words.rowid
      WHERE words MATCH ? AND scrape IN (SELECT value FROM json_each(?)) ORDER BY score DESC LIMIT ?`;
    return this.database.all(
      z.object({ id: z.number(), score: z.number() }),
      sql,
      ftsQuery(terms),
      JSON.stringify(scrapes),
      limit,
    );
  }

  section(id: number): StoredSection | undefined {
    return this.database.get(sectionRow, "SELECT url, title, heading, content, menu FROM sections WHERE id = ?", id);
  }

  #drop(scrape: number): void {
    this.database.run("DELETE FROM words WHERE rowid IN (SELECT id FROM sections WHERE scrape = ?)", scrape);
    this.database.run("DELETE FROM scrapes WHERE id = ?", scrape);
  }
}
