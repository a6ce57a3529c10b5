// From the drawn text back to offsets.

/**
 * The word under a click, if there is one.
 * @param {MouseEvent} event @returns {{ start: number, text: string } | undefined}
 */
export function findClickedWord({ clientX, clientY, target }) {
  const paragraph = /** @type {HTMLElement} */ (target).closest("p");
  if (!paragraph) return undefined;
  const nodes = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const isHit = (/** @type {DOMRect} */ box) =>
    box.left <= clientX && clientX <= box.right && box.top <= clientY && clientY <= box.bottom;
  let start = Number(paragraph.dataset.start);
  while (nodes.nextNode()) {
    const node = /** @type {Text} */ (nodes.currentNode);
    for (const word of node.parentElement === target ? node.data.matchAll(/[\p{L}\p{M}\p{N}]+/gu) : []) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if ([...range.getClientRects()].some(isHit)) return { start: start + word.index, text: word[0] };
    }
    start += node.length;
  }
  return undefined;
}

/** The innermost element of a pronoun, a phrase or a speaker that starts at `start`. @param {HTMLElement} page @param {number} start */
export function findElementAt(page, start) {
  return /** @type {HTMLElement | undefined} */ ([...page.querySelectorAll(`p [data-start="${start}"]`)].at(-1));
}
