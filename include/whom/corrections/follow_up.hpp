// Propagates a correction to the next pronouns, where the ranker repeats the answer that was overruled.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/agreement.hpp"
#include "whom/models/dispatcher.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

class FollowUp {
 public:
  /// Records that a lesson replaced the engine's own answer with one phrase.
  void record_correction(std::size_t lesson, const Link& link, const Extent& overruled, const Extent& taught) {
    *this = {};
    if (!is_personal(link.form) || link.antecedents.size() != 1) return;
    lesson_ = lesson;
    form_ = link.form;
    end_offset_ = link.pronoun.start + max_distance;
    overruled_ = overruled;
    taught_ = taught;
  }

  std::size_t get_lesson() const { return lesson_; }

  /// Whether the link makes the same mistake again.
  bool is_repeated_by(const Link& link) const {
    return link.pronoun.start < end_offset_ && link.source == Source::ranked && is_personal(link.form) &&
           feature::get_pronoun_kind(link.form) == feature::get_pronoun_kind(form_) && link.antecedents.size() == 1 &&
           is_same_phrase(link.antecedents[0], overruled_);
  }

  /// Gives the link the taught entity, unless the ranker ruled that out or found it far less likely.
  bool correct_link(const models::Dispatcher& dispatcher, const Occurrence& pronoun, Link& link) const {
    const std::uint32_t key = pronoun.text.attach_key(taught_).key;
    Candidate other;
    for (std::size_t rank = 1; dispatcher.get_candidate(pronoun.sentence, link, rank, other); ++rank) {
      if (other.probability * max_odds <= link.confidence) break;
      if (other.antecedents.size() != 1) continue;
      const Extent& phrase = other.antecedents[0];
      if (is_same_phrase(phrase, taught_) || (key != 0 && pronoun.text.attach_key(phrase).key == key)) {
        link.antecedents.assign(other.antecedents);
        return true;
      }
    }
    return false;
  }

 private:
  static constexpr std::uint64_t max_distance =
      500;  // In bytes. Beyond it, as many links are made wrong as are corrected.
  static constexpr float max_odds = 10;

  std::size_t lesson_ = no_lesson;
  std::uint64_t end_offset_ = 0;
  Extent overruled_;
  Extent taught_;
  Form form_ = Form::open;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
