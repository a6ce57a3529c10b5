// One instance of the C library, with its own memory, which is freed with the instance.

import { loadKernel } from "./kernel.js";
import { readEnumeration, readLayout } from "./layout.js";
import { createMemory } from "./memory.js";
import { WorkerPool } from "./workers.js";

export class WhomError extends Error {
  /** @param {string} message @param {number} [status] */
  constructor(message, status = 0) {
    super(message);
    this.name = "WhomError";
    this.status = status;
  }
}

/** @template Choice @param {string} setting @param {string} name @param {Record<string, Choice>} choices */
export function getChoice(setting, name, choices) {
  if (Object.hasOwn(choices, name)) return choices[name];
  throw new WhomError(`${setting} must be one of ${Object.keys(choices).join(", ")}; got ${JSON.stringify(name)}`);
}

/** @param {string} text */
export function encodeText(text) {
  if (typeof text !== "string") throw new TypeError(`expected a string, got ${typeof text}`);
  return new TextEncoder().encode(text);
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A growable byte buffer. */
class Output {
  #buffer = new Uint8Array(0);
  #size = 0;

  /** @param {Uint8Array} chunk */
  append(chunk) {
    if (this.#size + chunk.length > this.#buffer.length) {
      const { bytes } = this;
      this.#buffer = new Uint8Array(2 * (bytes.length + chunk.length));
      this.#buffer.set(bytes);
    }
    this.#buffer.set(chunk, this.#size);
    this.#size += chunk.length;
  }

  get bytes() {
    return this.#buffer.subarray(0, this.#size);
  }

  get text() {
    return decoder.decode(this.bytes);
  }
}

export class Library {
  /** The exports, by their names in whom.h. @type {Record<string, (...values: (number | bigint)[]) => number>} */
  c;
  /** What C has written to its sinks, for each chunk. @type {Output[]} */
  #outputs = [];
  #memory;
  #view;
  /** @type {number[]} */
  #allocations = [];
  /** @type {Map<string, Record<string, number>>} */
  #enumerations = new Map();

  /** @param {WebAssembly.Module} module @param {number} threadCount With more than 1, its memory is shared. */
  static async instantiate(module, threadCount) {
    const memory = createMemory(threadCount > 1);
    const env = { memory };
    const kernel = await loadKernel(module, threadCount > 1);
    const pool = await WorkerPool.start(threadCount - 1, { module, kernel, memory });
    const host = {
      /** @type {(chunk: number, address: number, size: number) => void} */
      write: (chunk, address, size) => library.#outputs[chunk].append(library.bytes(address, size)),
      /** @type {(context: number, taskCount: number, task: number, job: number) => void} */
      run_tasks: (_, taskCount, task, job) => pool.runTasks(taskCount, task, job, library.c.host_run_task),
      has_kernel: () => Number(kernel !== null),
      multiply: kernel ? (await WebAssembly.instantiate(kernel.module, { env })).exports[kernel.name] : () => {},
    };
    /** @type {Library} */
    const library = new Library(await WebAssembly.instantiate(module, { env, host }), memory, pool.threadCount);
    pool.allocateStacks((size) => library.allocate(size));
    return library;
  }

  /** @param {WebAssembly.Instance} instance @param {WebAssembly.Memory} memory @param {number} threadCount */
  constructor({ exports }, memory, threadCount) {
    this.c = /** @type {any} */ (exports);
    this.#memory = memory;
    this.threadCount = threadCount;
    this.c._initialize();
    this.#view = new DataView(this.#memory.buffer);
    /** The address of a buffer for output parameters. */
    this.resultAddress = this.allocate(64);
    this.layout = readLayout(this);
  }

  /** Its values by name. The first call for each overwrites the result buffer. @param {string} enumeration */
  getEnumeration(enumeration) {
    const values = this.#enumerations.get(enumeration) ?? readEnumeration(this, enumeration);
    this.#enumerations.set(enumeration, values);
    return values;
  }

  /** Indexed by value. @param {"kind" | "gender" | "number"} enumeration */
  getValueNames(enumeration) {
    return Object.keys(this.getEnumeration(enumeration));
  }

  /** Valid until the next allocation. */
  get view() {
    return this.#view;
  }

  /** Valid until the next allocation. @param {number} address @param {number} size */
  bytes(address, size) {
    return new Uint8Array(this.#memory.buffer, address >>> 0, size >>> 0);
  }

  /** @param {number} address */
  readUint32(address) {
    return this.#view.getUint32(address, true);
  }

  /** @param {number} address */
  readUint64(address) {
    return this.readUint32(address) + this.readUint32(address + 4) * 2 ** 32;
  }

  /** @param {number} address Of a terminated string. */
  readString(address) {
    const memoryTail = new Uint8Array(this.#memory.buffer, address);
    return decoder.decode(memoryTail.slice(0, memoryTail.indexOf(0)));
  }

  /** Freed when the innermost `runScoped` call returns, or else with the instance. @param {number} size */
  allocate(size) {
    const address = this.c.malloc(size || 1) >>> 0;
    if (address === 0) throw new RangeError("WebAssembly is out of memory");
    this.#allocations.push(address);
    this.#view = new DataView(this.#memory.buffer);
    return address;
  }

  /** @param {Uint8Array} bytes @returns {[number, number]} A pointer and a size. */
  copyBytes(bytes) {
    const address = this.allocate(bytes.length);
    this.bytes(address, bytes.length).set(bytes);
    return [address, bytes.length];
  }

  /** @template Result @param {() => Result} callback */
  runScoped(callback) {
    const outerAllocationCount = this.#allocations.length;
    try {
      return callback();
    } finally {
      for (const address of this.#allocations.splice(outerAllocationCount)) this.c.free(address);
    }
  }

  /** What C writes during `callback`: to `host_sink` by context, or to `host_chunk_sink` by chunk. @param {() => void} callback */
  collectOutputs(callback, outputCount = 1) {
    const outerOutputs = this.#outputs;
    this.#outputs = Array.from({ length: outputCount }, () => new Output());
    try {
      callback();
      return this.#outputs;
    } finally {
      this.#outputs = outerOutputs;
    }
  }

  /** Initialises an object in a new buffer. @param {number} size @param {string} init @param {number[]} values */
  createHandle(size, init, values, errorPrefix = "") {
    this.checkStatus(this.c[init](this.allocate(size), size, ...values, this.resultAddress), errorPrefix);
    return this.readUint32(this.resultAddress);
  }

  /** @param {number} status */
  checkStatus(status, errorPrefix = "") {
    if (status === 0) return;
    const cause = this.readString(this.c.whom_describe(status));
    throw new WhomError(errorPrefix ? `${errorPrefix}: ${cause}` : cause, status);
  }
}
