// The context that a lesson records for a pronoun: the words around it, and the noun phrases before it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/recent_phrases.hpp"
#include "whom/papers/cases/case.hpp"
#include "whom/papers/cases/legend.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// Saved memories rely on every word of this. A new attribute takes a new line at the end, and nothing else changes.
inline constexpr cases::Legend lesson_legend{
    "pronoun=he him his himself she her hers herself it its itself they them their theirs themselves "
    "who whom whose which that where\n"
    "word-2 word-1 word+1 word+2 word+3 head1 head2 head3 head4=#61\n"
    "phrase1 phrase2 phrase3 phrase4 phrase5 phrase6=person persons place places thing things other-gender "
    "pp-person pp-persons pp-place pp-places pp-thing pp-things pp-other-gender\n"
    "after1 after2 after3 after4 after5 after6=other comma conjunction of preposition verb stop possessive wh-word\n"};

struct ContextAttribute {
  static constexpr std::size_t words = 5;
  static constexpr std::size_t heads = 4;
  static constexpr std::size_t positions = 6;
  static constexpr std::uint32_t word_values = 61;
  static constexpr cobweb::Value no_word = 0;
  static constexpr int phrase_class_count = 7;  ///< Of phrases, before each again with a preposition.

  static constexpr std::size_t pronoun = 0;
  static constexpr std::size_t first_word = 1;
  static constexpr std::size_t word_before = first_word + 1;
  static constexpr std::size_t head1 = first_word + words;
  static constexpr std::size_t phrase1 = head1 + heads;
  static constexpr std::size_t after1 = phrase1 + positions;
  static constexpr std::size_t count = after1 + positions;
};
static_assert(lesson_legend.attributes() == ContextAttribute::count &&
              ContextAttribute::count <= cases::Case::max_attributes);
static_assert(lesson_legend.values(ContextAttribute::head1) == ContextAttribute::word_values);
inline constexpr cases::SchemaOf<ContextAttribute::count> context_schema{lesson_legend};

/// Positions count noun phrases here, not verbs. For a personal pronoun they extend into earlier sentences.
class PronounContext {
 public:
  PronounContext(const syntax::Sentence& sentence, std::size_t pronoun, const RecentPhrases& recent) {
    using Attribute = ContextAttribute;
    const syntax::Phrase& is_interrogative = sentence.phrases[pronoun];
    probe_.values[Attribute::pronoun] = static_cast<cobweb::Value>(static_cast<unsigned>(is_interrogative.form) - 1);
    for (std::size_t number = 0; number < Attribute::words; ++number) {
      const syntax::Word& word = number < 2 ? sentence.get_word_before(is_interrogative, 2 - number)
                                            : sentence.get_word_after(is_interrogative, number - 1);
      probe_.values[Attribute::first_word + number] = encode_hash(word.hash);
    }
    const std::uint64_t from = is_relative(is_interrogative.form)
                                   ? sentence.get_word(0).extent.start
                                   : get_min_antecedent_offset(is_interrogative.extent.start);
    for (; size_ < Attribute::positions; ++size_) {
      const RecentPhrase* earlier = phrases_[size_] = recent.find_phrase(size_, from);
      if (earlier == nullptr) break;
      if (size_ < Attribute::heads) probe_.values[Attribute::head1 + size_] = encode_hash(earlier->key);
      probe_.values[Attribute::phrase1 + size_] = encode_phrase_class(*earlier, is_interrogative.form);
      probe_.values[Attribute::after1 + size_] = encode_following_boundary(*earlier);
      present_ |= get_constituent(size_ + 1);
    }
  }

  const cases::Case& get_case() const { return probe_; }
  cases::Constituents get_present_constituents() const { return present_; }
  /// How many positions have a phrase.
  std::size_t size() const { return size_; }
  const RecentPhrase& get_phrase(std::size_t position) const { return *phrases_[position - 1]; }
  cases::Constituents get_constituent(std::size_t position) const {
    return get_phrase(position).kind == PhraseKind::prepositional ? cases::make_pp(position) : cases::make_np(position);
  }

  /// The position of the phrase with this head, or 0.
  std::size_t find_position(const Extent& extent) const {
    for (std::size_t position = size_; position > 0; --position) {
      if (get_phrase(position).extent.head_start() == extent.head_start()) return position;
    }
    return 0;
  }

 private:
  static cobweb::Value encode_hash(std::uint32_t hash) {
    return static_cast<cobweb::Value>(hash % ContextAttribute::word_values);
  }

  static cobweb::Value encode_phrase_class(const RecentPhrase& earlier, Form pronoun) {
    const Gender opposite = pronoun <= Form::himself ? Gender::feminine : Gender::masculine;
    const bool clashes = pronoun <= Form::herself && syntax::get_cue_gender(earlier.gender) == opposite &&
                         syntax::get_cue_strength(earlier.gender) >= 2;
    const bool person = earlier.semantic == Semantic::human || earlier.semantic == Semantic::proper_name;
    const bool index = earlier.semantic == Semantic::location || earlier.semantic == Semantic::organization;
    const int phrase_class = clashes ? 6 : (person ? 0 : index ? 2 : 4) + (earlier.extent.has(Extent::plural) ? 1 : 0);
    return static_cast<cobweb::Value>(
        phrase_class + (earlier.kind == PhraseKind::prepositional ? ContextAttribute::phrase_class_count : 0));
  }

  static cobweb::Value encode_following_boundary(const RecentPhrase& earlier) {
    if (is_relative(earlier.class_after.get_form())) return 8;
    if (earlier.class_after.get_closed_class() == syntax::Closed::of) return 3;
    switch (earlier.tag_after) {
      case Tag::comma: return 1;
      case Tag::cc: return 2;
      case Tag::in:
      case Tag::to: return 4;
      case Tag::none:
      case Tag::stop: return 6;
      case Tag::pos: return 7;
      default: return syntax::is_verb(earlier.tag_after) ? 5 : 0;
    }
  }

  cases::Case probe_;
  const RecentPhrase* phrases_[ContextAttribute::positions] = {};
  std::size_t size_ = 0;
  cases::Constituents present_ = 0;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
