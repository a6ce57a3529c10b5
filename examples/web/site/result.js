// Draws an analysis, without what is below the confidence threshold.
/* global whomPage */

import { formatCount } from "./status.js";

/** @import { Analysis, Link, Phrase } from "./types.js" */

/** The library gives a link for every "that", most of which are conjunctions or determiners. @param {Link} link */
const isPronoun = ({ text, antecedents, taught }) => text.toLowerCase() !== "that" || antecedents.length > 0 || taught;

/** @param {Link} link */
function listRunnersUp({ antecedents, candidates = [] }) {
  const getKey = (/** @type {Phrase[]} */ phrases) => phrases.map(({ start }) => start).join();
  return candidates
    .filter((answer) => getKey(answer.antecedents) !== getKey(antecedents))
    .map((answer) => ({ antecedents: answer.antecedents, confidence: answer.probability }));
}

/** Returns a summary for the status line. @param {HTMLElement} page @param {Analysis} analysis @param {number} threshold */
export function drawResult(page, { text, links, entities, quotes, network }, threshold) {
  const pronouns = links.filter(isPronoun);
  const shown = pronouns.filter(({ confidence }) => confidence >= threshold);
  const hiddenStarts = new Set(pronouns.filter(({ confidence }) => confidence < threshold).map(({ start }) => start));
  const isShown = (/** @type {Phrase} */ { headStart }) => !hiddenStarts.has(headStart);
  whomPage.draw(page, {
    text,
    links: shown.map((link) => ({ ...link, runners_up: listRunnersUp(link) })),
    entities: entities.map((entity) => ({ ...entity, mentions: entity.mentions.filter(isShown) })),
    quotes: quotes.map((quote) => (quote.confidence >= threshold ? quote : { ...quote, speaker: null })),
    edges: network.edges,
  });
  const prefix = hiddenStarts.size > 0 ? `${shown.length.toLocaleString("en")} of ` : "";
  return prefix + formatCount(pronouns.length, "pronoun") + (quotes.length > 0 ? `, ${formatCount(quotes.length, "quotation")}` : "");
}
