// Reads C's structs for one text, with offsets into the JavaScript string.

/** @import { Answer, Entity, Link, Phrase, Quote } from "./types.js" */
/** @import { Library } from "./library.js" */

import { WhomError, encodeText } from "./library.js";

// whom_span starts with this many consecutive 64-bit offsets, and whom_quote and whom_name_count with two.
const SPAN_OFFSET_COUNT = 4;

export class Document {
  #library;
  #text;
  #offsets;
  #answer;

  /** Valid until the end of the library's innermost scope. @param {Library} library @param {string} text */
  constructor(library, text) {
    const { c, layout } = library;
    const bytes = library.copyBytes(encodeText(text));
    /** The text in C's memory. */
    this.bytes = bytes;
    this.#library = library;
    this.#text = text;
    this.#offsets = library.createHandle(c.whom_offsets_size(bytes[1]), "whom_offsets_init", [layout.constants.WHOM_UTF16_UNITS, bytes[1]]);
    this.#answer = library.allocate(layout.whom_answer.sizeof);
    library.checkStatus(c.whom_offsets_feed(this.#offsets, ...bytes));
  }

  /** Converts `indexes` to byte offsets in C's memory, and returns their address. @param {number[]} indexes */
  convertToByteOffsets(indexes) {
    const invalidIndex = indexes.findIndex((index) => !Number.isInteger(index) || index < 0 || index > this.#text.length);
    if (invalidIndex >= 0) throw new WhomError(`offset ${indexes[invalidIndex]} is outside the text`);
    const [address] = this.#library.copyBytes(new Uint8Array(BigUint64Array.from(indexes, BigInt).buffer));
    this.#library.checkStatus(this.#library.c.whom_offsets_to_bytes(this.#offsets, address, indexes.length));
    return address;
  }

  /** @param {number} address A whom_span. @returns {Phrase} */
  readPhrase(address) {
    const library = this.#library;
    const { resultAddress, view } = library;
    const span = library.layout.whom_span;
    for (let byte = 0; byte < 8 * SPAN_OFFSET_COUNT; byte += 4) view.setUint32(resultAddress + byte, view.getUint32(address + byte));
    library.checkStatus(library.c.whom_offsets_from_bytes(this.#offsets, resultAddress, SPAN_OFFSET_COUNT));
    const start = library.readUint32(resultAddress + span.start);
    const end = library.readUint32(resultAddress + span.end);
    const text = this.#text.slice(start, end);
    return { start, end, text, headStart: library.readUint32(resultAddress + span.head_start), headEnd: library.readUint32(resultAddress + span.head_end) };
  }

  /** @param {number} address @param {number} count */
  readPhrases(address, count) {
    const phrases = [];
    for (let index = 0; index < count; index++) phrases.push(this.readPhrase(address + index * this.#library.layout.whom_span.sizeof));
    return phrases;
  }

  /** @param {number} address A whom_link. @returns {Link} */
  readLink(address) {
    const library = this.#library;
    const { whom_link: link, constants } = library.layout;
    const { start, end, text } = this.readPhrase(address + link.pronoun);
    return {
      start,
      end,
      text,
      antecedents: this.readPhrases(library.readUint32(address + link.antecedents), library.readUint32(address + link.count)),
      confidence: library.view.getFloat32(address + link.confidence, true),
      entity: library.readUint32(address + link.entity) || null,
      taught: library.view.getUint8(address + link.method) === constants.WHOM_TAUGHT,
    };
  }

  /** @param {Uint8Array} records A tracker's. @returns {{ entities: Entity[], quotes: Quote[] }} */
  gatherEntities(records) {
    const library = this.#library;
    const { c } = library;
    const recordBytes = library.copyBytes(records);
    const entityList = library.createHandle(c.whom_entities_size(...recordBytes), "whom_entities_init", recordBytes);
    const entity = library.layout.whom_entity;
    const [address, span] = [library.allocate(entity.sizeof), library.allocate(library.layout.whom_span.sizeof)];
    const readValueName = (/** @type {"kind" | "gender" | "number"} */ field) =>
      library.getValueNames(field)[library.view.getUint8(address + entity[field])];
    const entities = [];
    for (let rank = 0; c.whom_entity_at(entityList, rank, address) === 0; rank++) {
      const [name] = library.collectOutputs(() => c.whom_entity_name(entityList, rank, ...this.bytes, c.host_sink(), 0));
      const mentions = [];
      while (c.whom_entity_mention(entityList, rank, mentions.length, span) === 0) mentions.push(this.readPhrase(span));
      entities.push({
        id: library.readUint32(address + entity.id),
        name: name.text,
        kind: readValueName("kind"),
        gender: readValueName("gender"),
        number: readValueName("number"),
        mentions,
        names: this.#readNames(entityList, rank, mentions.length),
        quotations: c.whom_entity_get_quote_count(entityList, rank),
      });
    }
    return { entities, quotes: this.#readQuotes(entityList, new Map(entities.map(({ id, name }) => [id, name]))) };
  }

  /** @param {number} entityList A whom_entities. @param {number} rank @param {number} mentionCount */
  #readNames(entityList, rank, mentionCount) {
    const library = this.#library;
    const { c, resultAddress } = library;
    const nameCount = library.layout.whom_name_count;
    return library.runScoped(() => {
      const rows = library.allocate(mentionCount * nameCount.sizeof);
      library.checkStatus(c.whom_entity_count_names(entityList, rank, ...this.bytes, rows, mentionCount, resultAddress));
      return Array.from({ length: library.readUint32(resultAddress) }, (_, index) => {
        const row = rows + index * nameCount.sizeof;
        library.checkStatus(c.whom_offsets_from_bytes(this.#offsets, row, 2));
        const text = this.#text.slice(library.readUint32(row + nameCount.start), library.readUint32(row + nameCount.end));
        return { text: text.replace(/\s+/g, " "), count: library.readUint32(row + nameCount.count) };
      });
    });
  }

  /** @param {number} entityList A whom_entities. @param {Map<number, string>} names By entity id. @returns {Quote[]} */
  #readQuotes(entityList, names) {
    const library = this.#library;
    const { c, resultAddress } = library;
    const quote = library.layout.whom_quote;
    const quotes = [];
    while (c.whom_entities_get_quote(entityList, quotes.length, resultAddress) === 0) {
      library.checkStatus(c.whom_offsets_from_bytes(this.#offsets, resultAddress, 2));
      const [start, end, speaker] = [quote.start, quote.end, quote.speaker].map((field) => library.readUint32(resultAddress + field));
      quotes.push({
        start,
        end,
        text: this.#text.slice(start, end),
        speaker: speaker || null,
        name: names.get(speaker) ?? null,
        confidence: library.view.getFloat32(resultAddress + quote.confidence, true),
      });
    }
    return quotes;
  }

  /** Gives the links their final entity ids. @param {Link[]} links @param {Uint8Array} merges Each a whom_merge. */
  applyMerges(links, merges) {
    const library = this.#library;
    const ids = new Uint32Array(merges.slice().buffer);
    const idCount = ids.reduce((max, id) => Math.max(max, id), 0) + 1;
    const finalIds = library.allocate(4 * idCount);
    library.checkStatus(library.c.whom_compute_final_ids(library.copyBytes(merges)[0], ids.length / 2, finalIds, idCount));
    for (const link of links) {
      if (link.entity !== null && link.entity < idCount) link.entity = library.readUint32(finalIds + 4 * link.entity);
    }
  }

  /** The most probable answers for the latest link. @param {number} resolver @param {number} maxCount @returns {Answer[]} */
  readCandidates(resolver, maxCount) {
    const library = this.#library;
    const answer = library.layout.whom_answer;
    const answers = [];
    for (let rank = 0; rank < maxCount && library.c.whom_candidate(resolver, rank, this.#answer) === 0; rank++) {
      const antecedents = this.readPhrases(this.#answer + answer.antecedents, library.readUint32(this.#answer + answer.count));
      answers.push({ antecedents, probability: library.view.getFloat32(this.#answer + answer.probability, true) });
    }
    return answers;
  }
}
