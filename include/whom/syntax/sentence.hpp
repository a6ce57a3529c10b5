// One sentence as tagged words and flat phrases: what the later stages read.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/branchless.hpp"
#include "whom/core/slice.hpp"
#include "whom/syntax/lexeme.hpp"
#include "whom/syntax/tag.hpp"
#include "whom/text/token.hpp"

WHOM_BEGIN_NAMESPACE

/// `relative` is who, whom, whose, which, that or where, whatever its use.
enum class PhraseKind : std::uint8_t { none, noun, prepositional, verb, relative };

namespace detail::syntax {

/// The index of a word or a phrase in its sentence.
using Index = std::uint8_t;
inline constexpr Index invalid_index = 255;
inline constexpr std::size_t max_sentence_words = 240;

/// A `Meaning` in one byte.
struct GivenMeaning {
  Semantic semantic : 4;
  Gender gender : 2;
  Number number : 2;

  constexpr GivenMeaning(Meaning meaning = {})
      : semantic(meaning.semantic), gender(meaning.gender), number(meaning.number) {}
  constexpr operator Meaning() const { return {semantic, gender, number}; }
};

struct Word : text::Token {
  Tag tag = Tag::none;
  GivenTag given_tag = untagged;
  Lexeme lexeme;
  std::uint16_t id = 0;  ///< The rank of a common word in the model, or 0.
  GivenMeaning given;
  char initial = 0;                          ///< Its first byte, for initials and acronyms.
  PhraseKind given_kind = PhraseKind::none;  ///< Set where the word represents a caller's whole phrase.

  constexpr Form get_form() const { return lexeme.word_class.get_form(); }
  constexpr Closed get_closed_class() const { return lexeme.word_class.get_closed_class(); }
  /// Whether it is one of these pronouns or closed classes.
  template <class... Classes>
  WHOM_ALWAYS_INLINE constexpr bool is_any_of(Classes... classes) const {
    return lexeme.word_class.is_any(classes...);
  }
};

enum class Role : std::uint8_t {
  other,
  subject,
  object,
  oblique,
  modifier,
  predicate,
  conjunct,
  appositive,
  vocative,
  possessor
};
inline constexpr unsigned role_count = 10;

enum class Join : std::uint8_t { none, conjunct, appositive };

/// How a noun phrase opens.
enum class Opening : std::uint8_t {
  bare,
  indefinite,
  definite,
  demonstrative,
  possessed,
  quantified,
  counted,
  name,
  titled_name,
  pronoun
};
inline constexpr unsigned opening_count = 10;

/// Phrases are ordered by their heads, so a possessor precedes the phrase that contains it.
struct Phrase {
  enum Flag : std::uint8_t {
    quoted = 1,
    bracketed = 2,
    subordinate = 4,  ///< A word such as "that" or "because" has opened a clause since the last main break.
    finite = 8,
    passive = 16,
    ends_list = 32,    ///< The last conjunct of a coordination.
    after_verb = 64,   ///< Its clause already has a finite verb.
    bare_title = 128,  ///< "Mr." with no name of its own. In "Mr. and Mrs. Hale", its key is the shared surname's.
  };

  Extent extent;                ///< Without the preposition.
  std::uint32_t key = 0;        ///< The head's hash.
  std::uint32_t first_key = 0;  ///< The hash of the first name, where there are two.
  Index first = 0;
  Index head = 0;
  Index last = 0;
  Index preposition = invalid_index;
  Index previous_verb = invalid_index;  ///< This and the next two count phrases, not words.
  Index next_verb = invalid_index;
  Index anchor = invalid_index;  ///< The first phrase of the coordination or the apposition that this one joins.
  Index finite_verbs_before = 0;
  Index commas_before = 0;
  PhraseKind kind = PhraseKind::none;
  Form form = Form::open;  ///< This and the next are the head's.
  Closed closed_class = Closed::none;
  Role role = Role::other;  ///< Without a model, only `possessor` is set, and there are no joins.
  Join join = Join::none;
  Opening opening = Opening::bare;
  Semantic semantic = Semantic::unknown;
  Category category = Category::unknown;
  NameKind name_kind = NameKind::none;
  GenderCue gender = GenderCue::none;
  Number number = Number::unknown;  ///< For a verb, the number that it agrees with.
  std::uint8_t flags = 0;

  constexpr bool has_flag(Flag flag) const { return (flags & flag) != 0; }
  constexpr void set_flag(unsigned flag) { flags = static_cast<std::uint8_t>(flags | flag); }
  constexpr bool is_nominal() const { return kind == PhraseKind::noun || kind == PhraseKind::prepositional; }
  constexpr bool is_noun_phrase() const { return is_nominal() && opening != Opening::pronoun; }
  constexpr bool is_named() const { return extent.has(Extent::named); }
};

inline constexpr Word no_word{};
inline constexpr Phrase no_phrase{};

template <class Item>
inline const Item& get_item_or_default(const Item& fallback, Slice<Item> items, std::size_t index) {
  // As numbers, since a pointer may not even be formed past the items.
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(items.data()) + index * sizeof(Item);
  const std::uintptr_t found =
      select_if_below(index, items.size(), address, reinterpret_cast<std::uintptr_t>(&fallback));
  return *reinterpret_cast<const Item*>(found);  // NOLINT(performance-no-int-to-ptr)
}

struct Sentence {
  Slice<Word> words;
  Slice<Phrase> phrases;
  bool in_quote = false;             ///< At its end.
  Index last_quote = invalid_index;  ///< Its last quotation mark.

  /// A default value outside the sentence, so that features need no bounds checks.
  const Word& get_word(std::size_t index) const { return get_item_or_default(no_word, words, index); }
  const Phrase& get_phrase(std::size_t index) const { return get_item_or_default(no_phrase, phrases, index); }
  const Word& get_head(std::size_t index) const {
    return *select_if_below<std::size_t, const Word*>(index, phrases.size(), words.data() + get_phrase(index).head,
                                                      &no_word);
  }
  /// The word just before a prepositional phrase is its preposition.
  const Word& get_word_before(const Phrase& origin, std::size_t distance = 1) const {
    return get_word(origin.first - distance);
  }
  const Word& get_word_after(const Phrase& origin, std::size_t distance = 1) const {
    return get_word(origin.last + distance);
  }
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
