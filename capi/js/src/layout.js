// What whom.h declares, read from the module: struct layouts, constants and enumerations.

/** @import { Library } from "./library.js" */

/**
 * By struct, its "sizeof" and its fields' byte offsets; and under "constants", those. layout.c lists them.
 * @param {Library} library
 */
export function readLayout(library) {
  /** @type {Record<string, Record<string, number>>} */
  const layout = {};
  for (let entry = library.c.host_get_layout(); library.readUint32(entry) !== 0; entry += 8) {
    const [group, name] = library.readString(library.readUint32(entry)).split(".");
    (layout[group] ??= {})[name] = library.view.getInt32(entry + 4, true);
  }
  return layout;
}

/** One enumeration of whom_get_enumerator: its values by name. @param {Library} library @param {string} enumeration */
export function readEnumeration(library, enumeration) {
  const { c, resultAddress } = library;
  const valueAddress = resultAddress + 4;
  return library.runScoped(() => {
    const bytes = library.copyBytes(new TextEncoder().encode(enumeration));
    /** @type {Record<string, number>} */
    const values = {};
    for (let index = 0; c.whom_get_enumerator(...bytes, index, resultAddress, valueAddress) === 0; index++) {
      values[library.readString(library.readUint32(resultAddress))] = library.view.getInt32(valueAddress, true);
    }
    return values;
  });
}
