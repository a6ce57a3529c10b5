// The types that the playground's modules share.

import type { Link, Phrase, Entity, Network, Quote } from "../../../capi/js/src/types.js";

export type { Link, Phrase, Entity, Quote };

export interface Analysis {
  text: string;
  /** The markup that `text` was read as. */
  input: string;
  links: Link[];
  entities: Entity[];
  quotes: Quote[];
  network: Network;
}

/** What a correction is about: a pronoun, another mention, a quotation, or a word that is in no listed mention. */
export interface Subject {
  start: number;
  text: string;
  /** The offset to teach: a head word's, or an opening mark's. */
  offset: number;
  link?: Link;
  quote?: Quote;
  entity?: Entity;
}

/** An answer that a correction may give. */
export interface Choice {
  label: string;
  /** One for each conjunct. */
  offsets: number[];
  /** The word, if it is in no listed mention and so may be no noun. */
  unlistedWord?: string;
}

/** A job that gives a new memory. */
export type MemoryChange =
  | { kind: "teach"; text: string; input: string; offset: number; choice: Choice; note: string }
  | { kind: "load"; bytes: Uint8Array; fileName: string };

export interface MemoryVersion {
  bytes: Uint8Array<ArrayBuffer>;
  /** The corrections since the start, or since `fileName` was loaded. */
  correctionCount: number;
  fileName?: string;
  /** Whether the user has these bytes in a file. */
  isInFile: boolean;
}

declare global {
  var whomPage: { draw(element: HTMLElement, data: PageData): void };
}
