// The package's exports. types.d.ts documents them.

import { compileModule, readBytes, readLargeModel } from "./files.js";
import { Library, WhomError } from "./library.js";
import { Resolver } from "./resolver.js";
import { MAX_THREADS, countUsableCores } from "./workers.js";

export { splitTurns } from "./turns.js";
export { WhomError };

// A smaller model has no encoder that is worth a worker.
const MIN_THREADED_MODEL_SIZE = 1 << 22;
const MAX_DEFAULT_THREADS = 8;

/** @type {typeof import("./types.js").createResolver} */
export async function createResolver({ model = "small", wasm, threads, ...settings } = {}) {
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS)) {
    throw new WhomError(`threads must be an integer from 1 to ${MAX_THREADS}; got ${threads}`);
  }
  if (model === "large") model = await readLargeModel();
  if (model instanceof URL) model = await readBytes(model);
  if (model !== "small" && !(model instanceof Uint8Array)) {
    throw new WhomError(`model must be small, large, a URL or a Uint8Array; got ${model}`);
  }
  // A compiled module cannot be changed to import a shared memory.
  const isThreaded = model.length >= MIN_THREADED_MODEL_SIZE && !(wasm instanceof WebAssembly.Module);
  const coreCount = isThreaded ? await countUsableCores() : 0;
  const threadCount = coreCount > 0 ? (threads ?? Math.min(coreCount, MAX_DEFAULT_THREADS)) : 1;
  const library = await Library.instantiate(await compileModule(wasm, threadCount > 1), threadCount);
  return new Resolver(library, model === "small" ? null : model, settings);
}
