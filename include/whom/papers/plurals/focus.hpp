// The central focus of a text: its most recurrent plural noun. The paper identified it manually.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::plurals {

class Focus {
 public:
  /// The hash of the focus's head word, or 0 to detect one.
  void set_key(std::uint32_t key) {
    given_key_ = key;
    given_ = {};
  }
  void reset() {
    given_ = {};
    sentences_ = 0;
    for (Noun& noun : nouns_) noun.weight = 0;
  }

  void begin_sentence() {
    if (++sentences_ % decay_interval != 0) return;
    for (Noun& noun : nouns_) noun.weight -= (noun.weight + 3) / 4;
  }

  void observe_noun(const syntax::Phrase& phrase) {
    if (phrase.key == given_key_) given_ = phrase.extent;
  }

  void observe_plural(const syntax::Phrase& phrase) {
    Noun* slot = nouns_;
    for (Noun& noun : nouns_) {
      if (noun.weight < slot->weight) slot = &noun;
      if (noun.key != phrase.key || noun.weight == 0) continue;
      slot = &noun;
      break;
    }
    const std::uint32_t earlier = slot->key == phrase.key ? slot->weight : 0;
    *slot = {phrase.extent, phrase.key,
             earlier + (phrase.semantic == Semantic::human ? mention_weight : mention_weight * 3 / 4)};
  }

  /// The focus's latest mention, or null if there is no focus.
  const Extent* get_latest_mention() const {
    if (given_key_ != 0) return given_.length != 0 ? &given_ : nullptr;
    const Noun* best = nouns_;
    std::uint32_t second = 0;
    for (const Noun* noun = nouns_ + 1; noun != nouns_ + max_tracked_nouns; ++noun) {
      const std::uint32_t is_weaker = noun->weight < best->weight ? noun->weight : best->weight;
      if (is_weaker > second) second = is_weaker;
      if (noun->weight > best->weight) best = noun;
    }
    return best->weight >= min_weight && best->weight >= 2 * second ? &best->extent : nullptr;
  }

 private:
  static constexpr std::size_t max_tracked_nouns = 8;
  static constexpr std::uint32_t decay_interval = 4;
  static constexpr std::uint32_t mention_weight = 16;
  static constexpr std::uint32_t min_weight = 5 * mention_weight / 2;

  struct Noun {
    Extent extent;
    std::uint32_t key = 0;
    std::uint32_t weight = 0;
  };

  Noun nouns_[max_tracked_nouns];
  Extent given_;
  std::uint32_t given_key_ = 0;
  std::uint32_t sentences_ = 0;
};

}  // namespace detail::plurals
WHOM_END_NAMESPACE
