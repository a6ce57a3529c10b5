// Keeps the text, the settings and the memory across a reload. Session storage ends with the tab.

import { getElement } from "./elements.js";

/** @import { MemoryVersion } from "./types.js" */

const STORAGE_KEY = "whom-playground";
const FIELD_IDS = ["text", "input", "model", "threshold"];

const encodeBase64 = (/** @type {Uint8Array} */ bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const decodeBase64 = (/** @type {string} */ base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/** False if the browser denies storage, or its quota is exceeded. @param {MemoryVersion[]} versions */
export function saveSession(versions) {
  const fields = Object.fromEntries(FIELD_IDS.map((id) => [id, getElement(id).value]));
  const encoded = versions.map((version) => ({ ...version, bytes: encodeBase64(version.bytes) }));
  try {
    // If the new state does not fit, a reload must not bring back an older one.
    sessionStorage.removeItem(STORAGE_KEY);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ fields, versions: encoded }));
    return true;
  } catch {
    return false;
  }
}

/** Fills the fields, and returns the memory's versions: none if nothing readable is stored. @returns {MemoryVersion[]} */
export function restoreSession() {
  try {
    const { fields, versions } = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "");
    for (const id of FIELD_IDS) getElement(id).value = fields[id];
    return versions.map((/** @type {{ bytes: string }} */ version) => ({ ...version, bytes: decodeBase64(version.bytes) }));
  } catch {
    return [];
  }
}
