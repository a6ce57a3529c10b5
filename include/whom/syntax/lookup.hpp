// Finds each word of a sentence in the model's lexicon and the user's vocabulary.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/homographs.hpp"
#include "whom/syntax/sentence.hpp"
#include "whom/syntax/syntax_tables.hpp"
#include "whom/syntax/vocabulary.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// The key under which the lexicon describes unlisted words that end in these letters.
constexpr std::uint32_t hash_ending(std::uint32_t ending, unsigned letters) {
  return text::hash_block(letters, ending >> (8 * (4 - letters)), 1);
}

WHOM_HOT_INLINE void set_profile(const Lexicon& lexicon, unsigned profile, Word& word) {
  word.lexeme = lexicon.get_lexeme(profile);
  word.id = static_cast<std::uint16_t>(select_if_below(profile, Lexicon::common_words, profile, 0U));
}

inline void guess_from_ending(const Lexicon& lexicon, Word& word) {
  unsigned profile = 0;
  for (unsigned letters = 4; letters >= 2 && profile == 0; --letters)
    profile = lexicon.find_profile(hash_ending(word.ending, letters));
  set_profile(lexicon, profile < Lexicon::common_words ? 0 : profile, word);
  word.lexeme.tag_class = 0;
}

WHOM_RARE inline void apply_vocabulary(const Vocabulary& vocabulary, Word& word) {
  const Meaning* meaning = vocabulary.find(word.hash);
  if (meaning == nullptr) return;
  if (word.given.semantic == Semantic::unknown) word.given.semantic = meaning->semantic;
  if (word.given.gender == Gender::unknown) word.given.gender = meaning->gender;
  if (word.given.number == Number::unknown) word.given.number = meaning->number;
  const bool capitalised = word.shape == text::Shape::capitalised && !word.has_mark(Word::starts_sentence);
  if (word.given_tag == untagged && (word.lexeme.tag_class == 0 || capitalised)) {
    word.given_tag = word.shape == text::Shape::capitalised ? ud_propn : ud_noun;
  }
}

/// In a sentence that is all capitals or has none, case is uninformative, so its words are marked as caseless.
inline void mark_caseless(Sentence& sentence) {
  unsigned seen = 0;
  for (const Word& word : sentence.words) {
    // One letter alone, as in "I", has the same case in any text.
    const bool several_letters =
        text::is_letter(static_cast<char>(word.ending >> 16U)) && text::is_letter(word.get_last_letter());
    seen |= (several_letters || word.hash == constant_hash<text::hash_word("a")> ? 1U : 0U)
            << static_cast<unsigned>(word.shape);
    if (several_letters && word.shape == text::Shape::capitalised) return;
  }
  const auto has_shape = [seen](text::Shape shape) { return ((seen >> static_cast<unsigned>(shape)) & 1U) != 0; };
  const bool opens_with_capital = sentence.get_word(0).shape == text::Shape::capitalised;
  if (has_shape(text::Shape::lower) && (has_shape(text::Shape::upper) || opens_with_capital)) return;
  for (Word& word : sentence.words) {
    if (word.shape <= text::Shape::upper) word.shape = text::Shape::caseless;
  }
}

inline void look_up_words(const SyntaxTables& tables, const Vocabulary* vocabulary, Sentence& sentence) {
  const Lexicon lexicon = tables.lexicon;
  mark_caseless(sentence);
  bool has_homograph = false;
  for (Word& word : sentence.words) {
    const unsigned profile = lexicon.find_profile(word.hash);
    set_profile(lexicon, profile, word);
    if (profile == 0) guess_from_ending(lexicon, word);
    has_homograph |= may_be_homograph(word);
  }
  for (std::size_t index = 0; has_homograph && index < sentence.words.size(); ++index) {
    if (may_be_homograph(sentence.words[index])) read_homograph(lexicon, sentence, index);
  }
  if (vocabulary == nullptr) return;
  for (Word& word : sentence.words) apply_vocabulary(*vocabulary, word);
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
