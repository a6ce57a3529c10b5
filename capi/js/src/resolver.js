// The resolver. types.d.ts documents it.

import { readChunkEntities } from "./chunk_entities.js";
import { Document } from "./document.js";
import { WhomError, getChoice, encodeText } from "./library.js";
import { buildNetwork } from "./network.js";
import { joinTurns } from "./turns.js";
import { makeAliases, makeVocabulary } from "./words.js";

/** @import * as api from "./types.js" */
/** @import { Library } from "./library.js" */

const MEASURED_THRESHOLD = -1;
// The contexts of a tracker's two sinks.
const RECORD_OUTPUT = 0;
const MERGE_OUTPUT = 1;
// Progress is reported between chunks.
const FEED_CHUNK_BYTES = { small: 1 << 18, large: 1 << 9 };

/** @implements {api.Resolver} */
export class Resolver {
  #library;
  #model;
  #feedChunkBytes;
  #vocabulary;
  #aliases;
  #options;
  /** @type {Uint8Array | null} */
  #memory = null;

  /** @param {Library} library @param {Uint8Array | null} model @param {Omit<api.Settings, "model" | "wasm" | "threads">} settings */
  constructor(library, model, { words = {}, aliases = {}, memory = null, ...options }) {
    const { c } = library;
    this.#library = library;
    if (model) library.checkStatus(c.whom_model_load(...library.copyBytes(model), library.resultAddress), "cannot use the model");
    this.#model = model ? library.readUint32(library.resultAddress) : c.whom_default_model();
    this.#feedChunkBytes = c.whom_model_is_large(this.#model) ? FEED_CHUNK_BYTES.large : FEED_CHUNK_BYTES.small;
    this.#vocabulary = makeVocabulary(library, words);
    this.#aliases = makeAliases(library, aliases);
    this.#options = Object.entries(options).flatMap(([name, value]) => {
      // The scope is an argument of each call.
      if (name === "scope" || !Object.hasOwn(library.getEnumeration("option"), name)) throw new WhomError(`unknown setting "${name}"`);
      return value === undefined ? [] : [this.#parseOption(name, value)];
    });
    this.memory = memory;
  }

  get threads() {
    return this.#library.threadCount;
  }

  get memory() {
    return this.#memory;
  }

  set memory(saved) {
    if (saved !== null && !(saved instanceof Uint8Array)) {
      throw new TypeError(`memory must be a Uint8Array or null; got ${typeof saved}`);
    }
    this.#library.runScoped(() => this.#openMemory(saved));
    this.#memory = saved;
  }

  /** @type {api.Resolver["resolve"]} */
  resolve(text, options = {}) {
    return this.#library.runScoped(() => this.#readDocument(new Document(this.#library, text), options, false).links);
  }

  /** @type {api.Resolver["analyse"]} */
  analyse(text, options = {}) {
    return this.#library.runScoped(() => {
      const document = new Document(this.#library, text);
      const { links, records } = this.#readDocument(document, options, true);
      const result = { links, ...document.gatherEntities(records) };
      return options.network ? { ...result, network: buildNetwork(this.#library, records, document.bytes, result.entities) } : result;
    });
  }

  /** @type {api.Resolver["entities"]} */
  entities(text, options) {
    return this.analyse(text, options).entities;
  }

  /** @type {api.Resolver["quotes"]} */
  quotes(text, options) {
    return this.analyse(text, options).quotes;
  }

  /** @type {api.Resolver["network"]} */
  network(text, options = {}) {
    return this.#library.runScoped(() => {
      const document = new Document(this.#library, text);
      const { records } = this.#readDocument(document, options, true);
      return buildNetwork(this.#library, records, document.bytes, document.gatherEntities(records).entities);
    });
  }

  /** @type {api.Resolver["joinTurns"]} */
  joinTurns(turns) {
    return joinTurns(this.#library, turns);
  }

  /** @type {api.Resolver["rewrite"]} */
  rewrite(text, { threshold, scope, onProgress } = {}) {
    const library = this.#library;
    const { c } = library;
    return library.runScoped(() => {
      const bytes = library.copyBytes(encodeText(text));
      const values = [this.#createHandles(bytes, scope).resolver, validateThreshold(threshold)];
      const rewriter = library.createHandle(c.whom_rewriter_size(), "whom_rewriter_init", values);
      const [rewritten] = library.collectOutputs(() => {
        this.#feedInChunks(bytes, onProgress, (address, size) =>
          library.checkStatus(c.whom_rewriter_feed(rewriter, address, size, c.host_sink(), 0)),
        );
        library.checkStatus(c.whom_rewriter_finish(rewriter, c.host_sink(), 0));
      });
      return rewritten.text;
    });
  }

  /** @type {api.Resolver["rewriteChunks"]} */
  rewriteChunks(text, spans, options = {}) {
    const { c } = this.#library;
    const outputs = this.#readChunks(c.whom_rewrite_chunks, c.host_chunk_sink(), spans.length, text, spans, options);
    return outputs.map((chunk) => chunk.text);
  }

  /** @type {api.Resolver["findChunkEntities"]} */
  findChunkEntities(text, spans, { threshold } = {}) {
    const { c } = this.#library;
    const [records] = this.#readChunks(c.whom_find_chunk_entities, c.host_sink(), 1, text, spans, { threshold });
    return readChunkEntities(this.#library, records.bytes, spans.length);
  }

  /**
   * What a C function that takes chunks writes to its sink.
   * @param {(...values: number[]) => number} call @param {number} sink @param {number} outputCount
   * @param {string} text @param {[number, number][]} spans @param {api.Rewriting} options
   */
  #readChunks(call, sink, outputCount, text, spans, { threshold, scope }) {
    const library = this.#library;
    return library.runScoped(() => {
      const document = new Document(library, text);
      const { resolver } = this.#createHandles(document.bytes, scope);
      // A whom_chunk is a start, an end and scratch.
      const chunks = document.convertToByteOffsets(spans.flatMap(([start, end]) => [start, end, 0]));
      const values = [...document.bytes, chunks, spans.length, validateThreshold(threshold), sink, 0];
      return library.collectOutputs(() => library.checkStatus(call(resolver, ...values), "invalid spans"), outputCount);
    });
  }

  /** @type {api.Resolver["teach"]} */
  teach(text, offset, antecedents, note = "") {
    const library = this.#library;
    const { c, resultAddress } = library;
    library.runScoped(() => {
      const source = this.#openMemory(this.#memory);
      const capacity = c.whom_memory_capacity_for(source) || 1;
      const memory = library.createHandle(c.whom_memory_size(capacity), "whom_memory_init", [source, capacity]);
      const document = new Document(library, text);
      const mentionOffset = BigInt(library.readUint32(document.convertToByteOffsets([offset])));
      const lessonArguments = [mentionOffset, document.convertToByteOffsets(antecedents), antecedents.length, ...library.copyBytes(encodeText(note))];
      const { resolver } = this.#createHandles(document.bytes);
      const status = c.whom_teach(resolver, memory, ...document.bytes, ...lessonArguments);
      library.checkStatus(status, `cannot teach the mention at offset ${offset}`);

      c.whom_memory_save(memory, 0, 0, resultAddress);
      const size = library.readUint32(resultAddress);
      const saved = library.allocate(size);
      library.checkStatus(c.whom_memory_save(memory, saved, size, resultAddress));
      this.#memory = library.bytes(saved, size).slice();
    });
  }

  /** The option and value arguments of whom_set_option. @param {string} option @param {string} name Of the value. */
  #parseOption(option, name) {
    return [this.#library.getEnumeration("option")[option], getChoice(option, name, this.#library.getEnumeration(option))];
  }

  /** Null gives a null pointer. @param {Uint8Array | null} saved */
  #openMemory(saved) {
    if (saved === null) return 0;
    return this.#library.createHandle(this.#library.layout.constants.WHOM_VIEW_SIZE, "whom_memory_open", this.#library.copyBytes(saved), "cannot use the memory");
  }

  /**
   * Each call has its own resolver and tracker, so a progress callback may throw or re-enter this object.
   * @param {[number, number]} text In C's memory.
   */
  #createHandles(text, scope = "all") {
    const library = this.#library;
    const { c } = library;
    const size = c.whom_large_resolver_size(this.#model, 0, 0, library.threadCount);
    const threads = c.host_describe_threads(library.threadCount);
    const resolver = library.createHandle(size, "whom_large_resolver_init", [this.#model, 0, 0, threads]);
    library.checkStatus(c.whom_set_vocabulary(resolver, this.#vocabulary));
    library.checkStatus(c.whom_set_memory(resolver, this.#openMemory(this.#memory)));
    library.checkStatus(c.whom_set_option(resolver, ...this.#parseOption("scope", scope)));
    const capacity = c.whom_tracker_compute_capacity(text[1]);
    const tracker = library.createHandle(c.whom_tracker_size(capacity), "whom_tracker_init", [resolver, capacity, this.#aliases]);
    // An "input" setting overrides this.
    library.checkStatus(c.whom_set_option(resolver, library.getEnumeration("option").input, c.whom_detect_markup(...text)));
    // "pronouns" needs the tracker.
    for (const [option, value] of this.#options) library.checkStatus(c.whom_set_option(resolver, option, value));
    return { resolver, tracker };
  }

  /**
   * The links with their final entity ids, and the tracker's records if `keepsRecords`.
   * @param {Document} document @param {api.Reading} options @param {boolean} keepsRecords
   */
  #readDocument(document, options, keepsRecords) {
    const library = this.#library;
    const { c } = library;
    const handles = this.#createHandles(document.bytes);
    if (keepsRecords) library.checkStatus(c.whom_tracker_set_sink(handles.tracker, c.host_sink(), RECORD_OUTPUT));
    library.checkStatus(c.whom_tracker_set_merge_sink(handles.tracker, c.host_sink(), MERGE_OUTPUT));
    /** @type {api.Link[]} */
    let links = [];
    const outputs = library.collectOutputs(() => (links = this.#readLinks(handles, document, options)), 2);
    document.applyMerges(links, outputs[MERGE_OUTPUT].bytes);
    return { links, records: outputs[RECORD_OUTPUT].bytes };
  }

  /** @param {{ resolver: number, tracker: number }} handles @param {Document} document @param {api.Reading} options */
  #readLinks({ resolver, tracker }, document, { candidates = 0, onProgress }) {
    const library = this.#library;
    const { c, resultAddress } = library;
    /** @type {api.Link[]} */
    const links = [];
    const drainLinks = (/** @type {number} */ status) => {
      library.checkStatus(status);
      while (c.whom_next(resolver, resultAddress) === 0 && library.readUint32(resultAddress) !== 0) {
        const link = document.readLink(library.readUint32(resultAddress));
        if (candidates > 0) link.candidates = document.readCandidates(resolver, candidates);
        links.push(link);
      }
    };
    this.#feedInChunks(document.bytes, onProgress, (address, size) => drainLinks(c.whom_feed(resolver, address, size)));
    drainLinks(c.whom_finish(resolver));
    const evictionCount = c.whom_tracker_get_eviction_count(tracker);
    if (evictionCount > 0) {
      console.warn(`whom: the entity store is full; ${evictionCount} entities were evicted, and get a new id if they recur`);
    }
    return links;
  }

  /**
   * @param {[number, number]} bytes
   * @param {api.Progress["onProgress"]} onProgress
   * @param {(address: number, size: number) => void} feed
   */
  #feedInChunks([address, size], onProgress, feed) {
    for (let fedBytes = 0; fedBytes < size; fedBytes += this.#feedChunkBytes) {
      onProgress?.(fedBytes / size);
      feed(address + fedBytes, Math.min(this.#feedChunkBytes, size - fedBytes));
    }
  }
}

/** @param {number | undefined} threshold */
function validateThreshold(threshold) {
  if (threshold === undefined) return MEASURED_THRESHOLD;
  if (threshold >= 0 && threshold <= 1) return threshold;
  throw new WhomError(`threshold must be from 0 to 1; got ${threshold}`);
}
