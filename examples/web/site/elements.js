// Access to the elements of index.html.

/** The elements are typed as inputs, which have most of the properties in use. @param {string} id */
export const getElement = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} label @param {() => void} onclick */
export function createButton(label, onclick) {
  return Object.assign(document.createElement("button"), { textContent: label, title: label, onclick });
}
