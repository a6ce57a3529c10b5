// The engine's record of the preceding text, so that a lesson can be taught and later recognised.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/passage.hpp"
#include "whom/corrections/recent_links.hpp"
#include "whom/corrections/recent_phrases.hpp"
#include "whom/corrections/taught_phrase.hpp"
#include "whom/models/feature/entity_table.hpp"
#include "whom/models/large_stage.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// Call `begin_sentence` for each sentence, and then `observe_item` for each phrase and link.
class PrecedingText {
 public:
  /// Borrows the entities, whose names stay known after they have left the recent phrases.
  explicit PrecedingText(const feature::EntityTable& entities) : entities_(&entities) {}

  /// Borrowed. A large model keeps the earlier phrases itself, and leaves the entities empty.
  void set_large(const models::LargeStage* large) { large_ = large; }

  void reset() {
    phrases_.reset();
    links_.reset();
    keys_ = {};
    expected_count_ = 0;
  }

  void begin_sentence(const Model& tables, const syntax::Sentence& sentence) {
    keys_.begin_sentence(sentence);
    if (expected_count_ != 0) look_for_expected_(*this, tables, sentence);
  }

  WHOM_HOT_INLINE void observe_item(const syntax::Sentence& sentence, const syntax::Phrase& phrase) {
    if (phrase.is_noun_phrase()) phrases_.record_phrase(sentence, phrase);
  }

  void observe_item(const syntax::Sentence& sentence, const syntax::Phrase& pronoun, const Link& link) {
    links_.record_link(link, DocumentKeys::hash_words_after(sentence, pronoun.head));
    if (expected_count_ != 0) follow_expected_(*this, link);
  }

  /// At most `max_conjuncts`.
  void set_expected(Slice<const std::uint64_t> offsets) {
    look_for_expected_ = look_for_expected;
    follow_expected_ = follow_expected;
    expected_count_ = offsets.size();
    for (std::size_t index = 0; index < expected_count_; ++index) expected_[index] = {offsets[index], {}};
  }

  const RecentPhrases& get_phrases() const { return phrases_; }
  const RecentLinks& get_links() const { return links_; }
  const DocumentKeys& get_keys() const { return keys_; }
  const feature::EntityTable& get_entities() const { return *entities_; }

  /// Calls `visit` with the phrase that was expected at `offset`, or each that the pronoun there refers to. False if
  /// the offset was not expected.
  template <class Visit>
  bool visit_expected(std::uint64_t offset, Visit visit) const {
    bool found = false;
    for (const Expected& expected : Slice<const Expected>(expected_, expected_count_)) {
      if (expected.offset != offset) continue;
      visit(expected.phrase);
      found = true;
    }
    return found;
  }

  /// A possessor is inside the phrase that it opens, so the shortest phrase at an offset is the one meant.
  TaughtPhrase find_phrase_around(std::uint64_t offset) const {
    TaughtPhrase best;
    for_each_phrase(0, [&](const TaughtPhrase& phrase) {
      if (phrase.extent.contains(offset) && (!best.exists() || phrase.extent.length < best.extent.length))
        best = phrase;
    });
    return best;
  }

  /// An antecedent of some link, with its head's hash if that is still known.
  TaughtPhrase attach_key(const Extent& antecedent) const {
    return {antecedent, find_phrase_around(antecedent.head_start()).key};
  }

  /// Visits the latest phrases and then the entities, if they start no earlier than `from`.
  template <class Visit>
  void for_each_phrase(std::uint64_t from, Visit visit) const {
    for (std::size_t back = 0; const RecentPhrase* earlier = phrases_.find_phrase(back, from); ++back) {
      visit(TaughtPhrase{earlier->extent, earlier->key});
    }
    TaughtPhrase phrase;
    for (std::size_t back = 0; large_ != nullptr && large_->get_recent_phrase(back, phrase.extent, phrase.key);
         ++back) {
      if (phrase.exists() && phrase.extent.start >= from) visit(phrase);
    }
    for (const feature::Slot slot : entities_->get_by_recency()) {
      const feature::Entity& entity = (*entities_)[slot];
      if (entity.members == 0 && entity.extent.start >= from) visit(TaughtPhrase{entity.extent, entity.key});
    }
  }

 private:
  struct Expected {
    std::uint64_t offset = 0;
    TaughtPhrase phrase;
  };

  static void look_for_expected(PrecedingText& self, const Model& tables, const syntax::Sentence& sentence) {
    for (Expected& expected : Slice<Expected>(self.expected_, self.expected_count_)) {
      if (!expected.phrase.exists()) expected.phrase = find_phrase_at(tables, sentence, expected.offset);
    }
  }

  static void follow_expected(PrecedingText& self, const Link& link) {
    for (std::size_t index = self.expected_count_; index-- > 0;) {
      if (link.pronoun.contains(self.expected_[index].offset)) self.replace_expected(index, link.antecedents);
    }
  }

  /// Replaces a pronoun with its antecedents, or with nothing if they exceed the capacity.
  void replace_expected(std::size_t index, const Antecedents& antecedents) {
    const bool fits = !antecedents.empty() && expected_count_ + antecedents.size() - 1 <= max_conjuncts;
    expected_[index].phrase = fits ? attach_key(antecedents[0]) : TaughtPhrase{};
    for (std::size_t number = 1; fits && number < antecedents.size(); ++number) {
      expected_[expected_count_++] = {expected_[index].offset, attach_key(antecedents[number])};
    }
  }

  const feature::EntityTable* entities_;
  const models::LargeStage* large_ = nullptr;
  RecentPhrases phrases_;
  RecentLinks links_;
  DocumentKeys keys_;
  // Pointers, so that a program that expects nothing neither compiles nor links these.
  decltype(&look_for_expected) look_for_expected_ = nullptr;
  decltype(&follow_expected) follow_expected_ = nullptr;
  std::size_t expected_count_ = 0;
  Expected expected_[max_conjuncts];
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
