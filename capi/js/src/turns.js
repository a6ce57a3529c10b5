// A program's own turns as a text. types.d.ts documents it.

import { encodeText } from "./library.js";

/** @import { Library } from "./library.js" */
/** @import { Transcript, Turn } from "./types.js" */

/** @param {Library} library @param {Iterable<Turn>} turns @returns {Transcript} */
export function joinTurns(library, turns) {
  const { c } = library;
  let text = "";
  /** @type {number[]} */
  const starts = [];
  for (const [speaker, speech] of turns) {
    const [output] = library.runScoped(() => {
      const label = library.copyBytes(encodeText(speaker));
      const values = [...label, ...library.copyBytes(encodeText(speech)), c.host_sink(), 0];
      const errorPrefix = `turn ${starts.length}: speaker size ${label[1]} bytes (at most ${library.layout.constants.WHOM_MAX_SPEAKER_SIZE})`;
      return library.collectOutputs(() => library.checkStatus(c.whom_write_turn(...values), errorPrefix));
    });
    text += output.text;
    starts.push(text.length - speech.length - "\n".length);
  }
  return { text, starts };
}

/** @type {typeof import("./types.js").splitTurns} */
export function splitTurns(text) {
  return text.split("\x1e").slice(1).map((turn) => {
    const [speaker, speech = ""] = turn.split("\x1f: ");
    return [speaker, speech.replace(/\n$/, "")];
  });
}
