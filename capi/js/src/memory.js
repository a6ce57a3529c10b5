// The memory that the modules import. It is shared only if there are workers, since some hosts forbid that.

// In pages of 64 KiB. The `build` script links with the same limits.
const LIMITS = { initial: 64, maximum: 65536 };
// The start of the import of env.memory. Its next byte holds the flags.
const MEMORY_IMPORT = new TextEncoder().encode("\x03env\x06memory\x02");
const SHARED_FLAG = 2;

/** @param {boolean} shared */
export function createMemory(shared) {
  return new WebAssembly.Memory({ ...LIMITS, shared });
}

/** A copy of a module's bytes that imports a shared memory. No instruction differs. @param {BufferSource} source */
export function importSharedMemory(source) {
  const view = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  const bytes = view.slice();
  const start = bytes.findIndex((_, offset) => MEMORY_IMPORT.every((byte, index) => bytes[offset + index] === byte));
  if (start >= 0) bytes[start + MEMORY_IMPORT.length] |= SHARED_FLAG;
  return bytes;
}
