// Every offset indexes the JavaScript string, and spans are half-open.

/** A word or a phrase, and the offsets of its head word. */
export interface Phrase {
  start: number;
  end: number;
  text: string;
  headStart: number;
  headEnd: number;
}

/** One possible answer for a pronoun. */
export interface Answer {
  antecedents: Phrase[];
  probability: number;
}

/** A pronoun and its answer. */
export interface Link {
  start: number;
  end: number;
  text: string;
  /** One phrase for each conjunct, or none if no noun phrase is the antecedent. */
  antecedents: Phrase[];
  /** The probability that the answer is correct, from 0 to 1. */
  confidence: number;
  /** Its entity's id, as in `entities`. Null for a third-person pronoun without an antecedent. */
  entity: number | null;
  /** A lesson decided it. */
  taught: boolean;
  /** The answers that the model scored, most probable first, if `candidates` was requested. */
  candidates?: Answer[];
}

/** A named entity that a chunk refers to, with its full name. */
export interface ChunkEntity {
  id: number;
  name: string;
  /** As for an `Entity`. */
  kind: string;
}

/** A referent in a text. */
export interface Entity {
  id: number;
  name: string;
  /** "person", "organization", "place", "thing" or "unknown". */
  kind: string;
  /** "masculine", "feminine" or "unknown". */
  gender: string;
  /** "singular", "plural" or "unknown". */
  number: string;
  /** Whole phrases, in order, pronouns included. */
  mentions: Phrase[];
  /** Its distinct names, most used first. */
  names: { text: string; count: number }[];
  /** The number of direct quotations attributed to it. */
  quotations: number;
}

/** Two people who share a paragraph have one in each direction. */
export interface Edge {
  /** An entity's id, as is `target`. */
  source: number;
  target: number;
  /** The paragraphs in which both appear. */
  paragraphs: number;
  /** How often `source` speaks directly after `target`. */
  answers: number;
}

/** A text's people and the edges between them, also as the contents of a GraphML and a CSV file. */
export interface Network {
  nodes: Entity[];
  edges: Edge[];
  graphml: string;
  csv: string;
}

/** An empty speaker is an unknown one. */
export type Turn = [speaker: string, text: string];

export interface Transcript {
  /** What to give a resolver. */
  text: string;
  /** The offset at which each turn's own text starts. */
  starts: number[];
}

/** A direct quotation, with its marks. */
export interface Quote {
  start: number;
  end: number;
  text: string;
  /** An entity's id, or null if the speaker is unknown. */
  speaker: number | null;
  /** That entity's name. */
  name: string | null;
  /** The probability that the speaker is right, from 0 to 1. */
  confidence: number;
}

export interface Settings {
  /** By default "small". "large" reads 28 MB. A model of your own goes in as its URL or bytes. */
  model?: "small" | "large" | URL | Uint8Array;
  /** The URL, path, bytes or compiled module of `whom.wasm`. By default a copy that is embedded in the JavaScript. */
  wasm?: URL | string | BufferSource | WebAssembly.Module;
  /** The maximum thread count for the large model, from 1 to 16. By default one for each core, up to 8. The links are the same. */
  threads?: number;
  /** What markup to skip. By default "transcript" for a text that starts as one, and otherwise "text". */
  input?: "text" | "markdown" | "html" | "transcript";
  /** "all" adds links for I, you and we. */
  pronouns?: "third-person" | "all";
  /** Your own nouns and names, as in `{ Zorblat: "human feminine" }`. */
  words?: Record<string, string>;
  /** Names of one entity, as in `{ Lizzy: "Elizabeth" }`. */
  aliases?: Record<string, string>;
  memory?: Uint8Array | null;
  /** Whether a lesson applies only to its own passage, or to similar sentences too. */
  reach?: "passage" | "similar";
  relative?: "ranked" | "cases" | "cobweb" | "recent";
  plural?: "ranked" | "first" | "nearest" | "focus";
}

export interface Progress {
  /** Called periodically with the completed fraction, from 0 to 1. If it throws, the call ends. */
  onProgress?: (fraction: number) => void;
}

export interface Reading extends Progress {
  /** The maximum number of scored answers to return with each link. */
  candidates?: number;
}

export interface Rewriting {
  /** The minimum confidence at which a pronoun is replaced. By default the model's own, for each kind of pronoun. */
  threshold?: number;
  /** Replace every pronoun, or only those that a reader of their sentence or paragraph could not work out. */
  scope?: "all" | "sentence" | "paragraph";
}

/** Its calls block, so in a page use the large model from a worker. It needs no closing. */
export interface Resolver {
  /** How many threads it uses: 1 where memory cannot be shared, or the calling thread may not block. */
  readonly threads: number;
  /** The lessons, in the format of the command's `--memory`. `teach` replaces the array, so an earlier one undoes it. */
  memory: Uint8Array | null;
  /** A link for each pronoun, in order. */
  resolve(text: string, options?: Reading): Link[];
  /** The entities of `text`, by descending mention count. */
  entities(text: string, options?: Progress): Entity[];
  /** The direct quotations with their speakers, in order. */
  quotes(text: string, options?: Progress): Quote[];
  /** All three from one pass, and with `network: true` the network too. */
  analyse(text: string, options?: Reading & { network?: boolean }): { links: Link[]; entities: Entity[]; quotes: Quote[]; network?: Network };
  /** Who appears with whom, and who answers whom. */
  network(text: string, options?: Progress): Network;
  /** Makes a transcript of your own turns. */
  joinTurns(turns: Iterable<Turn>): Transcript;
  /** The text with its personal pronouns replaced. */
  rewrite(text: string, options?: Rewriting & Progress): string;
  /** Resolves the whole text, and gives each span so that it stands alone. Spans may overlap, but not go backwards. */
  rewriteChunks(text: string, spans: [start: number, end: number][], options?: Rewriting): string[];
  /** Resolves the whole text, and gives the named entities that each span refers to, in order of first mention. */
  findChunkEntities(text: string, spans: [start: number, end: number][], options?: { threshold?: number }): ChunkEntity[][];
  /**
   * Adds a lesson to `memory` for a pronoun, for the head of any other mention, or for a quotation's speaker by one of
   * its marks. An offset is any in the word, and no antecedents means "none".
   */
  teach(text: string, offset: number, antecedents: number[], note?: string): void;
}

export function createResolver(settings?: Settings): Promise<Resolver>;

/** The turns of a text from `joinTurns`, or of its rewritten text. */
export function splitTurns(text: string): Turn[];

/** The library rejected an argument or an operation. */
export class WhomError extends Error {
  /** The status code from whom.h. */
  status: number;
}
