// Scores the phrases of a sentence as antecedents of a relative pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/link.hpp"
#include "whom/models/feature/candidates.hpp"
#include "whom/models/model.hpp"
#include "whom/syntax/joins.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

constexpr ScoredCandidate make_candidate(syntax::Attachment output, std::size_t target, std::size_t referent) {
  return {
      0, 0, static_cast<std::uint8_t>(target), static_cast<std::uint8_t>(referent), static_cast<std::uint8_t>(output),
      0};
}
constexpr bool is_list(const ScoredCandidate& candidate) {
  return candidate.output == static_cast<std::uint8_t>(syntax::Attachment::list);
}

/// Calls `visit(candidate, rows)` for each candidate, in the order of the candidates.
template <class Visit>
void for_each_relative_candidate(const syntax::Sentence& sentence, std::size_t index, const Vote& vote, Visit visit) {
  using syntax::Attachment;
  visit(make_candidate(Attachment::not_relative, 0, 0), syntax::select_no_anchor_rows());
  visit(make_candidate(Attachment::unlisted, 0, 0), syntax::select_no_anchor_rows());
  const Attachment single = is_who(sentence.phrases[index].form) ? Attachment::who : Attachment::which;
  for (syntax::AnchorIterator walk(sentence, index); walk.advance_anchor();) {
    const syntax::Phrase& phrase = sentence.phrases[walk.get_anchor()];
    const auto get_case_vote = [&](bool list) {
      if (vote.conjunct_count == 0) return syntax::CaseVote::none;
      const bool same = vote.head == phrase.extent.head_start() && (vote.conjunct_count > 1) == list;
      return same ? syntax::CaseVote::in_favour : syntax::CaseVote::against;
    };
    if (phrase.join == syntax::Join::conjunct &&
        (phrase.has_flag(syntax::Phrase::ends_list) || walk.get_anchor() + 1 == index)) {
      visit(make_candidate(Attachment::list, walk.get_anchor(), syntax::invalid_index),
            walk.select_rows(true, get_case_vote(true)));
    }
    const std::size_t referent = phrase.join == syntax::Join::appositive ? phrase.anchor : walk.get_anchor();
    visit(make_candidate(single, walk.get_anchor(), referent), walk.select_rows(false, get_case_vote(false)));
  }
}

/// In "put the spade where he can find it", the word means "in the place where", and modifies no noun.
WHOM_RARE inline bool is_free_where(const syntax::Sentence& sentence, std::size_t index) {
  using syntax::Category;
  const syntax::Phrase& object = sentence.get_phrase(index - 1);
  const syntax::Phrase& verb = sentence.get_phrase(object.previous_verb);
  const bool movable =
      syntax::is_person(object.category) || (object.category >= Category::weapon && object.category <= Category::food);
  return movable && object.last + 1U == sentence.phrases[index].first && verb.last + 1U == object.first &&
         sentence.get_head(object.previous_verb).lexeme.get_verb_class() == syntax::contact_verb_class;
}

/// In "Nobody knows who left", the word opens a question. In "people I know who left", it does not.
WHOM_RARE inline bool is_interrogative_who(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Phrase& verb = sentence.get_phrase(index - 1);
  const syntax::Phrase& before_subject = sentence.get_phrase(index - 3);
  return verb.last + 1U == sentence.phrases[index].first && !verb.has_flag(syntax::Phrase::passive) &&
         sentence.get_head(index - 1).lexeme.get_verb_class() == syntax::cognition_verb_class &&
         sentence.get_phrase(index - 2).role == syntax::Role::subject && !before_subject.is_nominal() &&
         before_subject.kind != PhraseKind::relative;
}

inline bool modifies_no_noun(const syntax::Sentence& sentence, std::size_t index) {
  const Form form = sentence.phrases[index].form;
  if (form == Form::where) return is_free_where(sentence, index);
  return form == Form::who && sentence.get_phrase(index - 1).kind == PhraseKind::verb &&
         is_interrogative_who(sentence, index);
}

inline void score_relative(const Model& tables, const syntax::Sentence& sentence, std::size_t index, const Vote& vote,
                           Candidates& candidates) {
  using Network = syntax::AttachmentNetwork;
  const Network network(tables.get_tables().attachment);
  const Network::Sum pronoun = network.sum_rows(syntax::select_dependant_rows(sentence, index));
  candidates.clear();
  for_each_relative_candidate(sentence, index, vote, [&](ScoredCandidate candidate, const syntax::AnchorRows& rows) {
    candidate.score = network.compute_score(syntax::compute_hidden(network, rows, pronoun), candidate.output);
    candidates.add_candidate(candidate);
  });
  if (modifies_no_noun(sentence, index)) return candidates.choose_none();
  if (syntax::follows_demonstrative(sentence, index)) return candidates.choose_nearest();
  candidates.choose_best();
}

inline void get_relative_antecedents(const syntax::Sentence& sentence, const ScoredCandidate& candidate,
                                     Antecedents& antecedents) {
  const auto add_phrase = [&](std::size_t index) { antecedents.add(sentence.phrases[index].extent); };
  if (is_list(candidate)) {
    syntax::for_each_conjunct(sentence, candidate.target, add_phrase);
  } else {
    add_phrase(candidate.target);
  }
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
