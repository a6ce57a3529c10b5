// Loads the WebAssembly module and model files, in Node and in browsers.

import { WhomError } from "./library.js";
import { importSharedMemory } from "./memory.js";

/** A string is a URL or, in Node, a path. @param {URL | string} source @returns {Promise<Uint8Array<ArrayBuffer>>} */
export async function readBytes(source) {
  const url = typeof source === "string" && source.includes("://") ? new URL(source) : source;
  if (typeof url === "string" ? !("location" in globalThis) : url.protocol === "file:") {
    // A name in a variable keeps bundlers from looking for it.
    const name = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function readLargeModel() {
  try {
    return await readBytes(new URL("../large.model", import.meta.url));
  } catch (error) {
    const advice = 'in a bundle, copy "whom/large.model" and pass its URL or bytes as `model`';
    throw new WhomError(`cannot load the package's large.model (${error}); ${advice}`);
  }
}

/** The embedded module, by whether its memory is shared. @type {Map<boolean, WebAssembly.Module>} */
const defaultModules = new Map();

/** @param {import("./types.js").Settings["wasm"]} wasm @param {boolean} isShared @returns {Promise<WebAssembly.Module>} */
export async function compileModule(wasm, isShared) {
  if (wasm === undefined) {
    // Some bundlers, such as esbuild, copy no file that `new URL` names, but all of them follow an import.
    const { default: base64 } = await import("./embedded_wasm.js");
    const module = defaultModules.get(isShared) ?? (await compileModule(decodeBase64(base64), isShared));
    defaultModules.set(isShared, module);
    return module;
  }
  if (wasm instanceof WebAssembly.Module) return wasm;
  const bytes = typeof wasm === "string" || wasm instanceof URL ? await readBytes(wasm) : wasm;
  return WebAssembly.compile(isShared ? importSharedMemory(bytes) : bytes);
}

/** @param {string} base64 */
function decodeBase64(base64) {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}
