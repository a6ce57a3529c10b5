// The closed word classes, which need no model.
#pragma once

#include <cstdint>
#include <string_view>

#include "whom/core/branchless.hpp"
#include "whom/syntax/form.hpp"
#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

// clang-format off
/// Function words and punctuation. `none` is a pronoun that gets links, or a word of an open class.
enum class Closed : std::uint8_t {
  none,
  speaker, speakers, listener, own, a, the, demonstrative, those, every, someone, several, one,
  and_word, or_word, but, of, to, subordinator, temporal, is, are, be, has, have, day, particle, possessive,
  comma, stop, semicolon, colon, dash, hyphen, opening_quote, closing_quote, opening_bracket, closing_bracket,
};
// clang-format on

constexpr bool is_conjunction(Closed word) { return word == Closed::and_word || word == Closed::or_word; }
constexpr bool is_copula(Closed word) { return word >= Closed::is && word <= Closed::be; }
constexpr bool is_participant(Closed word) { return word >= Closed::speaker && word <= Closed::own; }

/// A pronoun, a closed class or neither, in one byte. Lexicons and features hold the number.
struct WordClass {
  static constexpr unsigned last_pronoun = static_cast<unsigned>(Form::where);
  static constexpr unsigned count = last_pronoun + static_cast<unsigned>(Closed::closing_bracket) + 1;

  static constexpr Form decode_form(std::uint8_t class_number) {
    return static_cast<Form>(class_number <= last_pronoun ? class_number : 0);
  }
  static constexpr Closed decode_closed_class(std::uint8_t class_number) {
    return static_cast<Closed>(class_number > last_pronoun ? class_number - last_pronoun : 0);
  }

  std::uint8_t number = 0;

  constexpr Form get_form() const { return look_up_tabulated<decode_form, count>(number); }
  constexpr Closed get_closed_class() const { return look_up_tabulated<decode_closed_class, count>(number); }
  constexpr bool is_open() const { return number == 0; }
  /// Takes pronouns and closed classes, and tests for all at once.
  template <class... Classes>
  WHOM_ALWAYS_INLINE constexpr bool is_any(Classes... classes) const {
    return is_one_of(unsigned{number}, encode_class(classes)...);
  }

  static constexpr unsigned encode_class(Form form) { return static_cast<unsigned>(form); }
  static constexpr unsigned encode_class(Closed closed) { return last_pronoun + static_cast<unsigned>(closed); }
};

inline constexpr std::string_view word_class_spellings =
    "he|him|his|himself|she|her|hers|herself|it|its|itself|they|them|their|theirs|themselves themself|"
    "who|whom|whose|which|that|where|"
    "i me myself|we us ourselves|you yourself yourselves|my our your|a an|the|this|these those|every each no any|"
    "someone somebody anyone anybody everyone everybody nobody whoever|"
    "many several some most all both few others none two three four five|one|"
    "and &|or nor|but|of|to|because if when while although though unless whether|since until after before as|"
    "is was|are were|be been being am|has does|have do|"
    "today yesterday tomorrow tonight monday tuesday wednesday thursday friday saturday sunday|"
    "de del della da di du la le van von der bin ibn al|'s '|"
    ",|. ! ?|;|:|--|-|``|''|(|)";
inline constexpr text::WordList<text::count_words(word_class_spellings)> word_classes{word_class_spellings};

/// Forces a hash to be computed at compile time, which a build for size would not do.
template <std::uint32_t Hash>
inline constexpr std::uint32_t constant_hash = Hash;

constexpr WordClass find_word_class(std::uint32_t hash) { return {word_classes.find_group(hash)}; }
constexpr Form find_form(std::uint32_t hash) { return find_word_class(hash).get_form(); }
constexpr Closed find_closed_class(std::uint32_t hash) { return find_word_class(hash).get_closed_class(); }
static_assert(find_closed_class(text::closing_bracket) == Closed::closing_bracket);

}  // namespace detail::syntax
WHOM_END_NAMESPACE
