// The interface between an engine and the linker. A program that needs no clusters links no implementation.
#pragma once

#include <cstddef>

#include "whom/coref/correction_stage.hpp"
#include "whom/coref/link.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

struct ClusterSlot;
struct DocumentObserver;

/// An entity's usual name and title.
struct KnownAs {
  Extent name;                     ///< The latest use of its usual name. Empty if it has none.
  Gender title = Gender::unknown;  ///< The gender of any title that the text has given it.
};

/// For each sentence, call `begin_sentence`; for each of its links in order `score_link` if the model's scores are to
/// answer it, `identify_link` and `accept_link`; and then `end_sentence`.
///
/// It has pointers instead of virtual functions, whose overriders GCC would compile into every program.
class LinkingStage {
 public:
  LinkingStage(const LinkingStage&) = delete;
  LinkingStage& operator=(const LinkingStage&) = delete;

  /// Borrowed. Set it before the first sentence.
  void set_corrections(const CorrectionStage* corrections) { corrections_ = corrections; }

  void reset() { reset_(*this); }
  void begin_sentence(const syntax::Sentence& sentence) { begin_sentence_(*this, sentence); }
  /// Sets the antecedents and confidence of the pronoun at this phrase.
  void score_link(std::size_t phrase, Link& link) { score_link_(*this, phrase, link); }
  /// The answers that `score_link` scored, most probable first from rank 0. False past the last.
  bool get_candidate(const Link& link, std::size_t rank, Candidate& found) const {
    return get_candidate_(*this, link, rank, found);
  }
  /// Sets the link's entity. It is called again if a correction changes the link.
  void identify_link(std::size_t phrase, Link& link) { identify_link_(*this, phrase, link); }
  void accept_link() { accept_link_(*this); }
  /// It does nothing between sentences.
  void end_sentence() { end_sentence_(*this); }
  void finish_document() { finish_document_(*this); }
  /// Of the latest link's entity.
  KnownAs get_known_as() const { return get_known_as_(*this); }

 protected:
  /// `Stage` derives from this, and has each of the functions above of its own.
  template <class Stage>
  explicit LinkingStage(Stage* /*self*/)
      : reset_([](LinkingStage& self) { static_cast<Stage&>(self).reset(); }),
        begin_sentence_([](LinkingStage& self, const syntax::Sentence& sentence) {
          static_cast<Stage&>(self).begin_sentence(sentence);
        }),
        score_link_([](LinkingStage& self, std::size_t phrase, Link& link) {
          static_cast<Stage&>(self).score_link(phrase, link);
        }),
        get_candidate_([](const LinkingStage& self, const Link& link, std::size_t rank, Candidate& found) {
          return static_cast<const Stage&>(self).get_candidate(link, rank, found);
        }),
        identify_link_([](LinkingStage& self, std::size_t phrase, Link& link) {
          static_cast<Stage&>(self).identify_link(phrase, link);
        }),
        accept_link_([](LinkingStage& self) { static_cast<Stage&>(self).accept_link(); }),
        end_sentence_([](LinkingStage& self) { static_cast<Stage&>(self).end_sentence(); }),
        finish_document_([](LinkingStage& self) { static_cast<Stage&>(self).finish_document(); }),
        get_known_as_([](const LinkingStage& self) { return static_cast<const Stage&>(self).get_known_as(); }) {}
  ~LinkingStage() = default;

  const CorrectionStage& get_corrections() const { return *corrections_; }

 private:
  const CorrectionStage* corrections_ = nullptr;
  void (*reset_)(LinkingStage&);
  void (*begin_sentence_)(LinkingStage&, const syntax::Sentence&);
  void (*score_link_)(LinkingStage&, std::size_t, Link&);
  bool (*get_candidate_)(const LinkingStage&, const Link&, std::size_t, Candidate&);
  void (*identify_link_)(LinkingStage&, std::size_t, Link&);
  void (*accept_link_)(LinkingStage&);
  void (*end_sentence_)(LinkingStage&);
  void (*finish_document_)(LinkingStage&);
  KnownAs (*get_known_as_)(const LinkingStage&);
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
