// The relaxed SIMD kernel, which whom.wasm carries in a custom section since not every runtime can load it.

import { createMemory, importSharedMemory } from "./memory.js";

/** @typedef {{ module: WebAssembly.Module, name: string }} Kernel A module, and the export of it to call. */

const ROW_SIZE = 256;

/**
 * Whether a variant multiplies the extreme weights by an input with its top bit set correctly.
 * @param {Function} multiply @param {WebAssembly.Memory} memory
 */
function isExact(multiply, { buffer }) {
  const [inputs, sums] = [ROW_SIZE, 2 * ROW_SIZE];
  new Int8Array(buffer).set([-64, -64, 63, 1]);
  new Uint8Array(buffer).set([255, 255, 128, 7], inputs);
  multiply(0, 0, 0, 4, inputs, 1, sums);
  return new DataView(buffer).getInt32(sums, true) === -64 * 255 * 2 + 63 * 128 + 7;
}

/**
 * Null if the runtime has no relaxed SIMD, or whom.wasm was built without the kernel.
 * @param {WebAssembly.Module} library @param {boolean} isShared @returns {Promise<Kernel | null>}
 */
export async function loadKernel(library, isShared) {
  const [section] = WebAssembly.Module.customSections(library, "relaxed_kernel");
  if (section === undefined || !WebAssembly.validate(section)) return null;
  const module = await WebAssembly.compile(isShared ? importSharedMemory(section) : section);
  const memory = createMemory(isShared);
  const { exports } = await WebAssembly.instantiate(module, { env: { memory } });
  const name = Object.keys(exports).find((variant) => isExact(/** @type {Function} */ (exports[variant]), memory));
  return name === undefined ? null : { module, name };
}
