// The tagger's features of a word.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/nn/feature_network.hpp"
#include "whom/syntax/lexicon.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// The tagger's non-local state: the last verb since the last clause boundary.
class ClauseState {
 public:
  static constexpr unsigned values = 12;
  unsigned get_value() const { return value_; }

  WHOM_HOT_INLINE void observe_word(const Word& word) {
    constexpr TagSet openers =
        make_tag_range(Tag::wp, Tag::wrb) | make_tag_set(Tag::colon, Tag::opening_quote, Tag::closing_quote);
    const unsigned tense = static_cast<unsigned>(word.tag) - static_cast<unsigned>(Tag::vb) + 1;
    const unsigned verb = select_value(word.is_any_of(Closed::is, Closed::are, Closed::be), 8U, tense);
    const bool opens = any_of(is_in_tag_set(word.tag, openers), word.is_any_of(Form::that, Closed::subordinator));
    value_ = select_value(is_verb(word.tag), verb, select_value(opens, 9U, value_));
  }

 private:
  unsigned value_ = 0;
};

/// A word to tag. Those before it have their tags.
struct WordToTag {
  const Lexicon& lexicon;
  const Sentence& sentence;
  std::size_t index;
  const Word& word;
  const Word& previous;
  const Word& next;
  ClauseState clause;
};

/// A word's capitals, with the kind of name that it can be and how often it is one.
constexpr unsigned encode_shape_and_name_use(const Word& word) {
  return nn::cross_values(word.shape, word.lexeme.usage & 15U, 16);
}

/// The word's last `letters` letters, hashed into `bits` bits.
constexpr unsigned encode_ending(const Word& word, unsigned letters, unsigned bits) {
  return (word.ending >> (32 - 8 * letters)) * 0x9E3779B1U >> (32 - bits);
}

inline unsigned encode_frequent_tag_after_next(const WordToTag& context) {
  if (context.index + 2 >= context.sentence.words.size()) return 0;
  return context.lexicon.get_most_frequent_tag(context.sentence.words[context.index + 2].lexeme.tag_class);
}

inline constexpr nn::Feature<WordToTag> tag_features[] = {
    {"word", nn::make_word_id_values(Lexicon::common_words),
     [](const WordToTag& context) { return nn::to_value(context.word.id); }},
    {"possible_tags", Lexicon::class_count,
     [](const WordToTag& context) { return nn::to_value(context.word.lexeme.tag_class); }},
    {"category", category_count,
     [](const WordToTag& context) { return nn::to_value(context.word.lexeme.get_category()); }},
    {"shape", 128, [](const WordToTag& context) { return encode_shape_and_name_use(context.word); }},
    {"last_three_letters", 512, [](const WordToTag& context) { return encode_ending(context.word, 3, 9); }},
    {"last_two_letters", 128, [](const WordToTag& context) { return encode_ending(context.word, 2, 7); }},
    {"word_before", nn::make_word_id_values(300),
     [](const WordToTag& context) { return nn::to_value(context.previous.id); }},
    {"tag_before", tag_count, [](const WordToTag& context) { return nn::to_value(context.previous.tag); }},
    {"shape_before", 128, [](const WordToTag& context) { return encode_shape_and_name_use(context.previous); }},
    {"category_before", category_count,
     [](const WordToTag& context) { return nn::to_value(context.previous.lexeme.get_category()); }},
    {"second_tag_before", tag_count,
     [](const WordToTag& context) { return nn::to_value(context.sentence.get_word(context.index - 2).tag); }},
    {"word_after", nn::make_word_id_values(300),
     [](const WordToTag& context) { return nn::to_value(context.next.id); }},
    {"possible_tags_after", Lexicon::class_count,
     [](const WordToTag& context) { return nn::to_value(context.next.lexeme.tag_class); }},
    {"shape_after", 128, [](const WordToTag& context) { return encode_shape_and_name_use(context.next); }},
    {"second_tag_after", tag_count, encode_frequent_tag_after_next},
    {"latest_verb", ClauseState::values, [](const WordToTag& context) { return context.clause.get_value(); }},
};

using TagNetwork = nn::Network<32, tag_count, tag_features>;

WHOM_HOT_INLINE WordToTag make_word_to_tag(const Lexicon& lexicon, const Sentence& sentence, std::size_t index,
                                           ClauseState clause) {
  return {lexicon, sentence, index, sentence.words[index], sentence.get_word(index - 1), sentence.get_word(index + 1),
          clause};
}

inline nn::Rows select_tag_rows(const Lexicon& lexicon, const Sentence& sentence, std::size_t index,
                                ClauseState clause) {
  return TagNetwork::select_rows<tag_features>(make_word_to_tag(lexicon, sentence, index, clause));
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
