// Reads the records of whom_find_chunk_entities.

/** @import { Library } from "./library.js" */
/** @import { ChunkEntity } from "./types.js" */

/**
 * A later record of the same chunk and entity has a fuller name.
 * @param {Library} library @param {Uint8Array} records @param {number} chunkCount
 */
export function readChunkEntities(library, records, chunkCount) {
  const record = library.layout.whom_chunk_entity;
  const kinds = library.getValueNames("kind");
  /** @type {Map<number, ChunkEntity>[]} */
  const chunks = Array.from({ length: chunkCount }, () => new Map());
  const view = new DataView(records.buffer, records.byteOffset, records.length);
  const decoder = new TextDecoder();
  for (let offset = 0; offset < records.length; offset += record.sizeof) {
    const readField = (/** @type {number} */ field) => view.getUint32(offset + field, true);
    const nameStart = offset + record.name;
    const name = decoder.decode(records.subarray(nameStart, nameStart + readField(record.name_size)));
    const id = readField(record.entity);
    chunks[readField(record.chunk)].set(id, { id, name, kind: kinds[readField(record.kind)] });
  }
  return chunks.map((entities) => [...entities.values()]);
}
