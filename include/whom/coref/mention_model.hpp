// The linker's interface to a model: a sentence's mentions, their antecedents, and each quotation's speaker.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/document.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// A word that seeks an antecedent: a mention's head, or a pronoun that is no mention, such as a relative one.
struct Anaphor {
  std::uint32_t mention = invalid_mention;
  std::size_t word = 0;  ///< In the sentence.
};

/// It has pointers instead of virtual functions, whose overriders GCC would compile into every program.
class MentionModel {
 public:
  MentionModel(const MentionModel&) = delete;
  MentionModel& operator=(const MentionModel&) = delete;

  void reset() { reset_(*this); }
  /// Adds the mentions of `document.sentence`, every personal pronoun included.
  void detect_mentions(Document& document) { detect_mentions_(*this, document); }
  /// Every earlier mention has its cluster. `scores` starts empty.
  void score_antecedents(Document& document, Anaphor anaphor, AntecedentScores& scores) {
    score_antecedents_(*this, document, anaphor, scores);
  }
  /// The mention has joined its cluster. `scores` are the final ones, after constraints and corrections.
  void record_mention(Document& document, std::uint32_t mention, const AntecedentScores& scores) {
    record_mention_(*this, document, mention, scores);
  }
  /// Called a sentence after the quotation has closed. "None" means that it is no speech.
  void score_speakers(Document& document, const PendingQuote& quote, AntecedentScores& scores) {
    score_speakers_(*this, document, quote, scores);
  }
  void record_speaker(const PendingQuote& quote, ClusterRef speaker) { record_speaker_(*this, quote, speaker); }

 protected:
  /// `Model` derives from this, and has each of the functions above of its own.
  template <class Model>
  explicit MentionModel(Model* /*self*/)
      : reset_([](MentionModel& self) { static_cast<Model&>(self).reset(); }),
        detect_mentions_(
            [](MentionModel& self, Document& document) { static_cast<Model&>(self).detect_mentions(document); }),
        score_antecedents_([](MentionModel& self, Document& document, Anaphor anaphor, AntecedentScores& scores) {
          static_cast<Model&>(self).score_antecedents(document, anaphor, scores);
        }),
        record_mention_(
            [](MentionModel& self, Document& document, std::uint32_t mention, const AntecedentScores& scores) {
              static_cast<Model&>(self).record_mention(document, mention, scores);
            }),
        score_speakers_(
            [](MentionModel& self, Document& document, const PendingQuote& quote, AntecedentScores& scores) {
              static_cast<Model&>(self).score_speakers(document, quote, scores);
            }),
        record_speaker_([](MentionModel& self, const PendingQuote& quote, ClusterRef speaker) {
          static_cast<Model&>(self).record_speaker(quote, speaker);
        }) {}
  ~MentionModel() = default;

 private:
  void (*reset_)(MentionModel&);
  void (*detect_mentions_)(MentionModel&, Document&);
  void (*score_antecedents_)(MentionModel&, Document&, Anaphor, AntecedentScores&);
  void (*record_mention_)(MentionModel&, Document&, std::uint32_t, const AntecedentScores&);
  void (*score_speakers_)(MentionModel&, Document&, const PendingQuote&, AntecedentScores&);
  void (*record_speaker_)(MentionModel&, const PendingQuote&, ClusterRef);
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
