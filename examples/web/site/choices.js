// Finds what a correction is about, and the answers to offer for it.

/** @import { Analysis, Choice, Entity, Phrase, Subject } from "./types.js" */

const MAX_NAME_LENGTH = 40;
const CONTEXT_LENGTH = 18;
// Well inside the 64 KiB over which a lesson for a pronoun applies.
const MAX_NOUN_DISTANCE = 16_000;

/** @param {string} text */
export function shortenText(text) {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.slice(0, MAX_NAME_LENGTH).join("") + (characters.length > MAX_NAME_LENGTH ? "…" : "");
}

/** @param {Phrase[]} phrases */
export const formatPhrases = (phrases) => shortenText(phrases.map(({ text }) => text).join(" + "));

/**
 * The pronoun or the innermost mention that has this word at or before its head, or else the word itself.
 * @param {Analysis} analysis @param {{ start: number, text: string }} word @returns {Subject}
 */
export function findSubject({ links, entities }, word) {
  const link = links.find(({ start }) => start === word.start);
  const [match] = entities
    .flatMap((entity) =>
      entity.mentions
        .filter(({ start, headEnd }) => start <= word.start && word.start < headEnd)
        .map((mention) => ({ entity, mention })),
    )
    .sort((left, right) => left.mention.headEnd - right.mention.headEnd || right.mention.start - left.mention.start);
  if (link) return { start: link.start, text: link.text, offset: link.start, link };
  if (!match) return { ...word, offset: word.start };
  return { start: match.mention.start, text: match.mention.text, offset: match.mention.headStart, entity: match.entity };
}

/** @param {Analysis} analysis @param {{ start: number, text: string }} word @returns {Choice} */
export function createWordChoice(analysis, word) {
  const { text, offset, link, entity } = findSubject(analysis, word);
  return { label: shortenText(text), offsets: [offset], unlistedWord: link || entity ? undefined : text };
}

/**
 * One for each entity, nearest first. Each points at a noun where it can, since a pronoun's own link may change.
 * @param {Entity[]} entities @param {Analysis} analysis @param {Subject} subject @returns {Choice[]}
 */
function listEntityChoices(entities, { text, links }, { offset }) {
  const pronounStarts = new Set(links.map(({ start }) => start));
  const isNearNoun = (/** @type {Phrase} */ { headStart }) =>
    !pronounStarts.has(headStart) && offset - headStart < MAX_NOUN_DISTANCE;
  return entities
    .flatMap(({ name, mentions }) => {
      const earlier = mentions.filter(({ headEnd }) => headEnd <= offset);
      const mention = earlier.findLast(isNearNoun) ?? earlier.at(-1) ?? mentions.find(({ headStart }) => headStart > offset);
      if (!mention) return [];
      // Entities that first come later follow all the others.
      const distance = earlier.length > 0 ? offset - earlier[earlier.length - 1].headStart : text.length + mention.start;
      return { label: shortenText(name), offsets: [mention.headStart], distance };
    })
    .sort((left, right) => left.distance - right.distance);
}

/** The answers that the model scored, and then every other entity. @param {Analysis} analysis @param {Subject} subject @returns {Choice[]} */
export function suggestChoices(analysis, subject) {
  const scoredChoices = (subject.link?.candidates ?? [])
    .filter(({ antecedents }) => antecedents.length > 0)
    .map(({ antecedents }) => ({ label: formatPhrases(antecedents), offsets: antecedents.map(({ headStart }) => headStart) }));
  const offeredOffsets = new Set(scoredChoices.flatMap(({ offsets }) => (offsets.length === 1 ? offsets : [])));
  const others = listEntityChoices(analysis.entities, analysis, subject).filter(({ offsets }) => !offeredOffsets.has(offsets[0]));
  return [...scoredChoices, ...others];
}

/**
 * The entities whose names hold `query`, and then the words that start with it, nearest first.
 * @param {Analysis} analysis @param {Subject} subject @param {string} query @returns {Generator<Choice>}
 */
export function* searchChoices(analysis, subject, query) {
  const { text, entities } = analysis;
  yield* listEntityChoices(entities.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase())), analysis, subject);
  const literal = query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const matches = [...text.matchAll(new RegExp(`(?<![\\p{L}\\p{M}\\p{N}])${literal}[\\p{L}\\p{M}\\p{N}]*`, "giu"))]
    .filter(({ index }) => index !== subject.offset)
    .sort((left, right) => Math.abs(left.index - subject.offset) - Math.abs(right.index - subject.offset));
  for (const { index, 0: phrase } of matches) {
    // Of several words the last is most often the head.
    const word = phrase.slice(phrase.search(/\S*$/));
    const end = index + phrase.length;
    const before = text.slice(Math.max(0, index - CONTEXT_LENGTH), index);
    const label = `…${before}[${phrase}]${text.slice(end, end + CONTEXT_LENGTH)}…`.replace(/\s+/g, " ");
    yield { ...createWordChoice(analysis, { start: end - word.length, text: word }), label };
  }
}
