/** Every number that decides the order of results. `test/search/quality.test.ts` fails if a change makes it worse. */
export const WEIGHTS = {
  /** What a word counts in each part of an operation. Past its usual length in words, a part's words count for less. */
  operation: {
    /** Written to say what the operation does. */
    summary: { weight: 2.5, usualLength: 8 },
    /** Says the same, but is often generated. */
    name: { weight: 1.5, usualLength: 6 },
    /** Names the things that it touches. */
    path: { weight: 1.5, usualLength: 5 },
    /** The path's last noun is what it acts on, so that counts again. */
    subject: { weight: 1, usualLength: 3 },
    /** Shared with its neighbours. */
    tags: { weight: 0.7, usualLength: 3 },
    /** Also speaks of other operations. */
    description: { weight: 0.7, usualLength: 30 },
    /** A request often names the inputs that it will set. */
    parameters: { weight: 0.5, usualLength: 20 },
    bodyFields: { weight: 0.6, usualLength: 30 },
    /** The types of the body and the response may name the thing where the path does not. */
    typeName: { weight: 0.4, usualLength: 4 },
    /** Many operations return the same fields. */
    responseFields: { weight: 0.15, usualLength: 20 },
  },
  /** The same for a schema, which is mostly asked for by name. */
  schema: {
    name: { weight: 4, usualLength: 3 },
    title: { weight: 1, usualLength: 4 },
    description: { weight: 0.7, usualLength: 20 },
    fields: { weight: 0.7, usualLength: 30 },
  },
  match: {
    /** BM25's k1: how soon the repeats of a word stop adding to it. */
    saturation: 1.5,
    /** BM25's b: how much a long passage thins its words. */
    lengthPenalty: 0.5,
    /** What a word earns wherever it stands. */
    presence: 0.1,
    /** In a row of keywords, holding them all matters more than where. */
    keywordPresence: 0.4,
  },
  /** What a word of the query counts, where an ordinary one counts 1. */
  word: {
    /** After `with` or `named`, words give details and values. */
    qualifier: 0.7,
    /** A verb such as `get` says little as a word, and counts again as the action. */
    genericVerb: 0.25,
    /** Words such as `all` and `given` seldom tell operations apart. */
    filler: 0.2,
  },
  /** How far another term may stand for the word that was typed, which has 1. */
  trust: {
    /** `remove` and `delete` ask for the same. */
    sameAction: 1,
    /** `org` is `organization`. */
    shortForm: 0.95,
    /** One slip is the usual typo. */
    oneSlip: 0.85,
    /** Each API has its own word for `my`. */
    caller: 0.8,
    /** The word may be unfinished. */
    prefix: 0.75,
    /** Two slips may as well make another word. */
    twoSlips: 0.6,
    /** An API may use both words, for different things. */
    synonym: 0.6,
    /** `changelog` is only partly about `log`. */
    compound: 0.5,
  },
  /** The parts of the factor that favours an item which is about what was asked, and little else. */
  fit: {
    /** An item that matches only in its details keeps this much. */
    base: 0.5,
    /** For the share of its summary, and of its path, that the query accounts for. */
    title: 0.5,
    path: 0.65,
    /** It acts on the thing that is asked for: issues, in "the issues of a repository". */
    head: 0.1,
    /** Taken off where only the stem is shared, as by `dependents` and `dependencies`. */
    otherForm: 0.12,
    /** For each of its fields that the query writes as code. */
    field: 0.7,
    /** Brings a perfect fit to a little over 1. */
    scale: 0.7,
    /** Stands for the fit of an item that is too far down to be read. */
    unread: 0.1,
  },
  /** Factors for doing what was asked. */
  purpose: {
    /** The most that the right action adds, and that the opposite one takes away. */
    action: 0.35,
    /** It gives one where many were asked for, or the reverse. */
    otherNumber: 0.85,
    /** A bare noun asks least of all for its deletion. */
    unaskedDelete: 0.9,
    /** Nobody calls a webhook to get something done. */
    webhookForAction: 0.7,
    /** Endpoints are wanted more often than types, and above all where the query has a verb. */
    schema: 0.85,
    schemaForAction: 0.6,
    /** The query names another HTTP method, perhaps by mistake. */
    otherMethod: 0.3,
  },
  /** Factors that hold whatever is asked. */
  standing: {
    /** Its successor should come first. */
    deprecated: 0.8,
    /** It repeats the words of the operation that causes it. */
    webhook: 0.75,
  },
  /** Closeness by the embedding model. */
  meaning: {
    /** Words are the better evidence, so the squared cosine adds little. */
    weight: 0.2,
    /** Where the best match holds less of the query than this, items that share no word with it are considered too. */
    weakMatch: 0.45,
    /** Below this cosine, such an item is unrelated. */
    minCosine: 0.35,
    /** Below this closeness, two words are unrelated. Above it, one is trusted for the other as far as they are close. */
    minCloseness: 0.25,
    /** What is left of that trust where the specs have the very word that was typed. */
    besideOwnWord: 0.7,
  },
  /** Votes for the operations of a task, where its best match has 1. */
  task: {
    /** The best match of one step stands just below the best of the whole. */
    step: 0.9,
    /** What is left to each further match of one text, so that the rivals for one job leave room for the other jobs. */
    nextMatch: 0.88,
    /** What is left to another method on the path of a better match. */
    samePath: 0.6,
    /** What a second reason to show an operation adds. */
    agreement: 0.3,
    /** A companion that also matches the words keeps this share of that vote on top. */
    ownVote: 0.5,
    /** A companion stays below the best match. */
    ceiling: 0.95,
  },
  /** The share of a match's vote that goes to the operations that are called with it. */
  companion: {
    /** It gives an id that the match requires. */
    producer: 0.5,
    /** In choosing among producers, a read comes first: a task more often means a thing that exists than a new one. */
    existing: 0.3,
    /** It searches for such a thing, and the task calls something by name. */
    finder: 0.7,
    /** What is left of that to a search for anything, which says less than one for the very thing. */
    generalFinder: 0.8,
    /** The whole vote of a search that no match points to. */
    anyFinder: 0.4,
    /** It reads one of the things that the match lists. */
    reader: 0.3,
    /** What is left to each further way to the same id. */
    nextAlternative: 0.8,
  },
  /** Scores for what a query names outright. Words earn about 1. */
  exact: {
    /** An id is unique. */
    id: 200,
    /** A name or an address comes before any match by words. */
    named: 100,
    /** On top, for a name in the same casing, and for a path with the same template or the very same text. */
    sameCase: 10,
    sameTemplate: 10,
    samePath: 20,
    /** On top, for each fixed segment: `/users/me` comes before `/users/{id}`. */
    fixedSegment: 4,
    /** A plain word such as `order` asks for endpoints as much as for the type of that name. */
    plainWord: 0.3,
  },
};
