import type { Embeddings } from "@docent/retrieval/embeddings";
import type { Repository } from "../../repositories/repository.ts";
import type { Session } from "../session.ts";

/** What every way of answering is given. */
export interface Question {
  text: string;
  limit: number;
  session: Session;
  repository: Repository;
  embeddings: Embeddings;
  isWorkingTree: boolean;
  isRemote: boolean;
  /** For a question about changes: the branch to compare with, and the words that are left without the branches. */
  branches: { base?: string; topic: string } | undefined;
}
