// The network of a document's people.

/** @import { Library } from "./library.js" */
/** @import { Entity, Network } from "./types.js" */

const EDGE_FIELD_COUNT = 4;

/**
 * @param {Library} library @param {Uint8Array} records A tracker's.
 * @param {[number, number]} text In C's memory. @param {Entity[]} entities Of the same records.
 * @returns {Network}
 */
export function buildNetwork(library, records, text, entities) {
  const { c } = library;
  const recordBytes = library.copyBytes(records);
  const entityList = library.createHandle(c.whom_entities_size(...recordBytes), "whom_entities_init", recordBytes);
  const network = library.createHandle(c.whom_network_size(entityList), "whom_network_init", [entityList]);
  const collectSingleOutput = (/** @type {() => number} */ call) => library.collectOutputs(() => library.checkStatus(call()))[0];
  const writeFile = (/** @type {number} */ format) =>
    collectSingleOutput(() => c.whom_network_write(network, format, ...text, c.host_sink(), 0)).text;
  const { bytes } = collectSingleOutput(() => c.whom_network_list_edges(network, c.host_sink(), 0));
  const edgeFields = new Uint32Array(bytes.slice().buffer);
  const edges = [];
  for (let index = 0; index < edgeFields.length; index += EDGE_FIELD_COUNT) {
    const [source, target, paragraphs, answers] = edgeFields.subarray(index, index + EDGE_FIELD_COUNT);
    edges.push({ source, target, paragraphs, answers });
  }
  const nodes = entities.filter((_, rank) => c.whom_network_has_node(network, rank) !== 0);
  const { WHOM_GRAPHML, WHOM_CSV } = library.layout.constants;
  return { nodes, edges, graphml: writeFile(WHOM_GRAPHML), csv: writeFile(WHOM_CSV) };
}
