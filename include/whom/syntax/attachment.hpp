// Finds the earlier noun phrases that a phrase may attach to: as a conjunct, an appositive or a relative pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/attachment_network.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// In "that which fell" and "that on which it rests", the phrase at `index` represents the word "that".
inline bool follows_demonstrative(const Sentence& sentence, std::size_t index) {
  const Phrase& which = sentence.get_phrase(index);
  const Phrase& that = sentence.get_phrase(index - 1);
  if (which.form != Form::which || that.form != Form::that || that.kind != PhraseKind::relative) return false;
  const unsigned between =
      sentence.get_word_before(which).tag == Tag::in && sentence.get_word_before(which).get_form() != Form::that ? 1
                                                                                                                 : 0;
  return that.last + 1U + between == which.first && !is_between(sentence.get_word_after(which).tag, Tag::nn, Tag::nns);
}

/// Iterates backwards over the noun phrases that a phrase may attach to.
class AnchorIterator {
 public:
  AnchorIterator(const Sentence& sentence, std::size_t index)
      : sentence_(sentence), dependant_index_(sentence.phrases[index]), index_(index) {
    const Phrase& verb = sentence.get_phrase(dependant_index_.next_verb);
    // "Said that" and "in that" are rarely relative.
    const bool governed = is_between(sentence.get_word_before(dependant_index_).tag, Tag::vb, Tag::in) ||
                          sentence.get_word_before(dependant_index_).tag == Tag::cc;
    if (dependant_index_.form == Form::that || dependant_index_.kind != PhraseKind::relative) limit_ = max_near_anchors;
    if (dependant_index_.form == Form::that && governed && sentence.words[dependant_index_.head].tag != Tag::wdt)
      limit_ = 1;
    path_.left_context = encode_left_context(sentence, dependant_index_);
    const bool is_subject = dependant_index_.next_verb == index + 1 && dependant_index_.form != Form::whose;
    path_.expected_number = dependant_index_.kind != PhraseKind::relative ? dependant_index_.number
                            : is_subject                                  ? verb.number
                                                                          : Number::unknown;
    if (dependant_index_.kind == PhraseKind::relative &&
        sentence.get_word_before(dependant_index_).get_closed_class() == Closed::of)
      path_.expected_number = Number::unknown;
  }

  /// Advances to the next anchor, and returns whether there is one.
  bool advance_anchor() {
    if (path_.rank > 0) record_skipped_phrase(sentence_.phrases[index_]);
    while (path_.rank < limit_ && index_-- > 0) {
      const Phrase& phrase = sentence_.phrases[index_];
      if (path_.rank >= 2 && dependant_index_.finite_verbs_before - phrase.finite_verbs_before >
                                 (dependant_index_.kind == PhraseKind::relative ? 1 : 0))
        break;
      path_.relatives += phrase.kind == PhraseKind::relative ? 1 : 0;
      path_.verbs += phrase.kind == PhraseKind::verb ? 1 : 0;
      const bool demonstrative = phrase.form == Form::that && follows_demonstrative(sentence_, index_ + 1);
      if ((!phrase.is_nominal() && !demonstrative) || phrase.role == Role::possessor || is_reflexive(phrase.form))
        continue;
      ++path_.rank;
      return true;
    }
    return false;
  }
  std::size_t get_anchor() const { return index_; }

  /// The anchor, alone or as the last of its list.
  AnchorRows select_rows(bool as_list, CaseVote vote) const {
    const Anchor anchor{sentence_, dependant_index_, sentence_.phrases[index_], index_, path_, as_list, vote};
    return {{AttachmentNetwork::select_rows<anchor_features>(anchor),
             AttachmentNetwork::select_rows<anchor_sense_features>(anchor)}};
  }

 private:
  /// "That", a conjunct and an appositive rarely attach further back.
  static constexpr std::size_t max_near_anchors = 4;

  void record_skipped_phrase(const Phrase& phrase) {
    const bool person = phrase.category >= Category::person && phrase.category <= Category::people;
    const bool agrees = encode_agreement(phrase.number, path_.expected_number) != 2;
    path_.passed_person = path_.passed_person || person;
    path_.passed_agreeing = path_.passed_agreeing || agrees;
    path_.passed_agreeing_person = path_.passed_agreeing_person || (person && agrees);
    path_.passed_name = path_.passed_name || phrase.category == Category::name;
  }

  const Sentence& sentence_;
  const Phrase& dependant_index_;
  std::size_t index_;
  std::size_t limit_ = max_anchors;
  AnchorPath path_;
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
