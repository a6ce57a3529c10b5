// Wooley's three rules for "they" and "them": the nearest prior plural, the first prior plural, and the central focus.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/papers/plurals/compound.hpp"
#include "whom/papers/plurals/focus.hpp"
#include "whom/syntax/antecedents.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::plurals {

/// Call `begin_sentence` for each sentence, and then `observe_phrase` for its phrases in order. Each rule answers for a
/// pronoun at the next position, and its answer is valid until the next `observe_phrase`.
class Rules {
 public:
  /// A plural noun, or the members of a compound.
  struct Plural {
    Slice<const Extent> members;
    bool truncated = false;
  };

  void set_focus(std::uint32_t head_hash) { focus_.set_key(head_hash); }

  void reset() {
    first_.clear();
    nearest_.clear();
    focus_.reset();
  }

  void begin_sentence() {
    sentence_has_plural_ = false;
    focus_.begin_sentence();
  }

  WHOM_HOT_INLINE void observe_phrase(const syntax::Sentence& sentence, std::size_t index) {
    const syntax::Phrase& phrase = sentence.phrases[index];
    if (!phrase.is_noun_phrase()) return;  // The paper's rules never look at other pronouns.
    focus_.observe_noun(phrase);
    if (phrase.number == Number::plural ||
        sentence.get_word_before(phrase).get_closed_class() == syntax::Closed::and_word)
      record_plural(sentence, index);
  }

  Plural find_nearest(std::uint64_t pronoun) const { return filter_by_distance(nearest_, pronoun); }

  /// The first plural of this sentence so far, or else of the latest sentence that has one.
  Plural find_first(std::uint64_t pronoun) const { return filter_by_distance(first_, pronoun); }

  /// The focus, wherever it last stood. Without one, the first plural.
  Plural find_focus(std::uint64_t pronoun) const {
    const Extent* latest = focus_.get_latest_mention();
    return latest != nullptr && pronoun - latest->start <= max_reach ? Plural{{latest, 1}} : find_first(pronoun);
  }

 private:
  static Plural filter_by_distance(const Antecedents& plural, std::uint64_t pronoun) {
    if (plural.empty() || pronoun - plural[0].start > max_reach) return {};
    return {{plural.begin(), plural.size()}, plural.truncated()};
  }

  void record_plural(const syntax::Sentence& sentence, std::size_t index) {
    const syntax::Phrase& phrase = sentence.phrases[index];
    const bool plural = phrase.number == Number::plural && is_headed_by_noun(sentence, phrase);
    const bool compound = ends_compound(sentence, index);
    if (!plural && !compound) return;
    if (plural) focus_.observe_plural(phrase);
    nearest_.clear();
    if (compound) {
      for_each_member(sentence, index, [this](const syntax::Phrase& member) { nearest_.add(member.extent); });
    } else {
      nearest_.add(phrase.extent);
    }
    // A compound replaces its own first plural member.
    if (!sentence_has_plural_ || (compound && first_[0].start >= nearest_[0].start)) first_.assign(nearest_);
    sentence_has_plural_ = true;
  }

  Antecedents first_;
  Antecedents nearest_;
  Focus focus_;
  bool sentence_has_plural_ = false;
};

inline void copy_members(const Rules::Plural& plural, Antecedents& antecedents) {
  antecedents.clear();
  for (const Extent& member : plural.members) antecedents.add(member);
  if (plural.truncated) antecedents.truncate();
}

}  // namespace detail::plurals
WHOM_END_NAMESPACE
