// A user's own words and aliases.

import { getChoice, encodeText } from "./library.js";

const MEANING_FIELDS = ["semantic", "gender", "number"];

/**
 * For each keyword, the byte offset of its field in whom_meaning and its value. The value 0, "unknown", is no keyword.
 * @param {import("./library.js").Library} library
 */
function listKeywords(library) {
  /** @type {Record<string, { offset: number, value: number }>} */
  const keywords = {};
  for (const field of MEANING_FIELDS) {
    for (const [name, value] of Object.entries(library.getEnumeration(field))) {
      if (value !== 0) keywords[name] = { offset: library.layout.whom_meaning[field], value };
    }
  }
  return keywords;
}

/** @param {import("./library.js").Library} library @param {Record<string, string>} words */
export function makeVocabulary(library, words) {
  const { c, resultAddress } = library;
  const entries = Object.entries(words);
  const choices = listKeywords(library);
  const vocabulary = library.createHandle(c.whom_vocabulary_size(entries.length), "whom_vocabulary_init", [entries.length]);
  for (const [word, keywords] of entries) {
    library.bytes(resultAddress, library.layout.whom_meaning.sizeof).fill(0);
    for (const keyword of keywords.match(/\S+/g) ?? []) {
      const { offset, value } = getChoice(`the meaning of "${word}"`, keyword, choices);
      library.view.setUint8(resultAddress + offset, value);
    }
    // WebAssembly passes a struct by its address.
    const status = library.runScoped(() => c.whom_vocabulary_add(vocabulary, ...library.copyBytes(encodeText(word)), resultAddress));
    library.checkStatus(status, `"${word}" is not a noun or one word of a name`);
  }
  return vocabulary;
}

/** @param {import("./library.js").Library} library @param {Record<string, string>} pairs */
export function makeAliases(library, pairs) {
  const { c } = library;
  const entries = Object.entries(pairs);
  const aliases = library.createHandle(c.whom_aliases_size(entries.length), "whom_aliases_init", [entries.length]);
  for (const pair of entries) {
    const status = library.runScoped(() =>
      c.whom_aliases_add(aliases, ...pair.flatMap((name) => library.copyBytes(encodeText(name)))),
    );
    library.checkStatus(status, `"${pair[0]}" and "${pair[1]}" must each be a name of up to eight words`);
  }
  return aliases;
}
