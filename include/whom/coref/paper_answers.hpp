// The papers' methods as links, and as votes for the ranker. Both engines answer through these.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/link.hpp"
#include "whom/papers/cases/case_base.hpp"
#include "whom/papers/plurals/rules.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::resolve {

/// The papers' methods give no scores, so each answer's confidence is about its method's precision in docs/papers.md.
inline void set_source(Source source, Link& link) {
  link.source = source;
  link.confidence = source == Source::cases || source == Source::recent ? 0.8F
                    : source == Source::nearest                         ? 0.4F
                                                                        : 0.5F;
}

/// "That" as a conjunction or a determiner is not a wh-word, and the paper's parser never treats it as one.
inline bool is_wh_word(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Word& word = sentence.get_head(index);
  return word.get_form() != Form::that || syntax::is_between(word.tag, Tag::wp, Tag::wrb);
}

inline void answer_by_recency(const syntax::Sentence& sentence, std::size_t index, Link& link) {
  const std::size_t recent = cases::find_most_recent_phrase(sentence, index);
  link.antecedents.clear();
  if (recent != syntax::invalid_index && is_wh_word(sentence, index))
    link.antecedents.add(sentence.phrases[recent].extent);
  set_source(Source::recent, link);
}

inline void get_adapted_phrases(const cases::Clause& clause, const cases::Retrieval& found, Antecedents& antecedents) {
  antecedents.clear();
  clause.for_each_phrase(found.adaptation.chosen,
                         [&](const syntax::Phrase& phrase) { antecedents.add(phrase.extent); });
}

/// A pointer, so that a program links only the methods that it can choose. Null selects the baseline.
using Retrieve = cases::Retrieval (*)(const cobweb::View&, const cases::Clause&);

/// The vote that the model was trained with, and that its built-in cases were picked for.
inline cases::Retrieval retrieve_as_trained(const cobweb::View& base, const cases::Clause& clause) {
  return cases::retrieve_by_vote(base, clause.get_case(), clause.get_present_constituents());
}

constexpr Retrieve get_retrieval_function(RelativeMethod method) {
  if (method == RelativeMethod::cases) return cases::retrieve_by_vote;
  return method == RelativeMethod::cobweb ? cases::retrieve_as_published : nullptr;
}

/// `clause` is scratch space. The paper does not say what to do without cases, or when no filter fits. The baseline
/// answers then.
inline void answer_relative(Retrieve retrieve, const cobweb::View& base, const syntax::Sentence& sentence,
                            std::size_t index, cases::Clause& clause, Link& link) {
  if (retrieve == nullptr || !is_wh_word(sentence, index)) return answer_by_recency(sentence, index, link);
  clause.read_clause(sentence, index);
  const cases::Retrieval found = retrieve(base, clause);
  if (!found.has_answer()) return answer_by_recency(sentence, index, link);
  get_adapted_phrases(clause, found, link.antecedents);
  set_source(Source::cases, link);
}

/// `method` is not `ranked`.
inline void answer_by_rule(const plurals::Rules& rules, PluralMethod method, Link& link) {
  const std::uint64_t offset = link.pronoun.start;
  const bool first = method == PluralMethod::first;
  const bool nearest = method == PluralMethod::nearest;
  plurals::copy_members(first     ? rules.find_first(offset)
                        : nearest ? rules.find_nearest(offset)
                                  : rules.find_focus(offset),
                        link.antecedents);
  set_source(first ? Source::first : nearest ? Source::nearest : Source::focus, link);
}

inline Vote make_vote(const plurals::Rules::Plural& plural) {
  if (plural.members.empty()) return {};
  return {plural.members.back().head_start(), static_cast<std::uint8_t>(plural.members.size())};
}

/// `saved` is a tree that `Model::load` has checked.
inline Vote compute_case_vote(Slice<const unsigned char> saved, const syntax::Sentence& sentence, std::size_t index) {
  const cobweb::View base = cobweb::View::trusting(saved.data());
  const cases::Clause clause(sentence, index);
  Vote vote;
  clause.for_each_phrase(
      cases::retrieve_by_vote(base, clause.get_case(), clause.get_present_constituents()).adaptation.chosen,
      [&vote](const syntax::Phrase& phrase) {
        vote.head = phrase.extent.head_start();
        ++vote.conjunct_count;
      });
  return vote;
}

}  // namespace detail::resolve
WHOM_END_NAMESPACE
