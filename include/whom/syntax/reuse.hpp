// Records what a rewriter needs to repeat a phrase, while its words and the lexicon are available.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/sentence.hpp"
#include "whom/syntax/syntax_tables.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

constexpr bool has_national_ending(const Word& word) {
  return word.ends_with("an") || word.ends_with("ese") || word.ends_with("ine") || word.ends_with("sh") ||
         word.ends_with("ch") || word.ends_with("i") || word.ends_with("ic") || word.ends_with("im") ||
         word.ends_with("ab") || word.ends_with("ek") || word.ends_with("ss") || word.ends_with("iet");
}

/// "French" and "Peruvian" are adjectives, but the lexicon also lists them in names or as nouns for people.
WHOM_RARE inline bool is_likely_demonym(const SyntaxTables& tables, const Word& word) {
  const Lexeme lexeme = word.lexeme;
  if (!lexeme.is_listed()) return has_national_ending(word);
  const bool is_for_people = lexeme.get_category() == Category::person || lexeme.get_category() == Category::people;
  const bool is_in_names = lexeme.get_name_frequency() > (lexeme.get_verb_class() != 0 ? 1U : 0U);
  return (is_for_people || is_in_names) && is_in_tag_set(Tag::jj, tables.lexicon.get_allowed_tags(lexeme.tag_class)) &&
         has_national_ending(word);
}

constexpr bool has_capital(const Word& word) { return word.shape == text::Shape::capitalised; }

/// Whether the word would have its capital anywhere, and not just at the start of a sentence or a quotation.
inline bool has_inherent_capital(const SyntaxTables& tables, const Sentence& sentence, std::size_t index,
                                 bool in_name) {
  const Word& word = sentence.words[index];
  const Word& before = sentence.get_word(index - 1);
  const bool opens = index == 0 || (before.shape == text::Shape::punctuation && before.tag != Tag::comma);
  if (!word.lexeme.word_class.is_open()) return !opens && in_name;
  return !opens || is_name(word.tag) || is_likely_demonym(tables, word);
}

constexpr bool is_title(const Word& word) {
  const bool is_gendered_noun = get_cue_strength(word.lexeme.get_gender()) == 3;
  return is_noun(word.tag) && word.lexeme.is_listed() && is_person(word.lexeme.get_category()) &&
         (word.lexeme.get_name_kind() != NameKind::person || is_gendered_noun);
}

/// "Mr.", "Sir" and "Lady" are part of what a person is called, as "President" is not.
constexpr bool is_honorific(const Word& title) {
  return title.has_mark(Word::abbreviation) || get_cue_strength(title.lexeme.get_gender()) == 3;
}

/// Where the name itself starts: at "Ana" in "the Argentine President Ana Ruiz", but at "Mrs." in "old Mrs. Ruiz".
inline std::size_t start_of_name(const SyntaxTables& tables, const Sentence& sentence, const Phrase& phrase) {
  const auto is_in_name = [&](std::size_t index) {
    const Word& word = sentence.words[index];
    const bool joins = word.get_closed_class() == Closed::particle || word.tag == Tag::fw ||

                       is_in_tag_set(word.tag, make_tag_set(Tag::hyph, Tag::opening_quote, Tag::closing_quote));
    return is_name(word.tag) || joins || (has_capital(word) && has_inherent_capital(tables, sentence, index, false));
  };
  std::size_t start = phrase.head;
  while (start > phrase.first && is_in_name(start - 1) && !is_title(sentence.words[start - 1])) --start;
  const bool one_word = start == phrase.head;
  if (start == phrase.first || (one_word && is_title(sentence.words[start]))) return phrase.first;
  const Word& before = sentence.words[start - 1];
  if (is_title(before)) {
    if (before.shape == text::Shape::lower || !(one_word || is_honorific(before))) return start;
    for (--start; start > phrase.first && is_in_name(start - 1);) --start;
  }
  // "The elder Miss Ruiz" needs all its words.
  const Closed opening = sentence.words[phrase.first].get_closed_class();
  return opening == Closed::the || opening == Closed::a ? phrase.first : start;
}

inline void record_phrase_traits(const SyntaxTables& tables, const Sentence& sentence, Phrase& phrase) {
  Extent& extent = phrase.extent;
  if (has_capital(sentence.words[phrase.first]) && !extent.has(Extent::keeps_capital) &&
      has_inherent_capital(tables, sentence, phrase.first, phrase.is_named())) {
    extent.traits |= Extent::keeps_capital;
  }
  if (!phrase.is_named() || phrase.first == phrase.head) return;
  const Word& name = sentence.words[start_of_name(tables, sentence, phrase)];
  const std::uint64_t offset = name.extent.start - extent.start;
  const bool is_later = &name != &sentence.words[phrase.first] && (is_name(name.tag) || has_capital(name));
  if (is_later && offset <= UINT8_MAX) extent.name_offset = static_cast<std::uint8_t>(offset);
}

/// "He'd go" is "would go", but "he'd come" may be "had come".
inline void record_base_form(const SyntaxTables& tables, Word& verb) {
  if (verb.tag == Tag::vb && !is_in_tag_set(Tag::vbn, tables.lexicon.get_allowed_tags(verb.lexeme.tag_class)))
    verb.add_mark(Word::no_participle);
}

inline void record_reuse_traits(const SyntaxTables& tables, Sentence& sentence) {
  for (Phrase& phrase : sentence.phrases) {
    const Word& first = sentence.words[phrase.first];
    const bool is_capital_ambiguous = all_of(has_capital(first), !phrase.extent.has(Extent::keeps_capital));
    const bool long_name = all_of(phrase.is_named(), phrase.first != phrase.head);
    if (all_of(any_of(is_capital_ambiguous, long_name), phrase.opening != Opening::pronoun) && phrase.is_nominal()) {
      record_phrase_traits(tables, sentence, phrase);
    } else if (first.hash == constant_hash<text::hash_word("'d")> && !has_capital(first) && !phrase.is_named()) {
      record_base_form(tables, sentence.words[phrase.head]);
    }
  }
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
