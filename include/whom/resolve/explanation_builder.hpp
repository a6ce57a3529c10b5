// Collects each method's analysis of the latest pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/explanation.hpp"
#include "whom/corrections/pronoun_correction_stage.hpp"
#include "whom/models/dispatcher.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::resolve {

inline void explain_clause(Retrieve retrieve, const cobweb::View& base, const syntax::Sentence& sentence,
                           std::size_t index, Explanation& found) {
  const cases::Clause clause(sentence, index);
  const cases::Retrieval retrieval = retrieve(base, clause);
  found.legend = cases::paper_legend;
  found.built = clause.get_case();
  found.retrieved = cases::read_case(retrieval.leaf);
  found.has_retrieved = static_cast<bool>(retrieval.leaf);
  found.filter = retrieval.adaptation.filter;
  get_adapted_phrases(clause, retrieval, found.adapted);
}

inline void explain_rules(const plurals::Rules& rules, std::uint64_t pronoun, Explanation& found) {
  plurals::copy_members(rules.find_first(pronoun), found.first);
  plurals::copy_members(rules.find_nearest(pronoun), found.nearest);
  plurals::copy_members(rules.find_focus(pronoun), found.focus);
}

inline void build_explanation(const models::Dispatcher& dispatcher,
                              const corrections::PronounCorrectionStage& corrections, const syntax::Sentence& sentence,
                              std::size_t index, const Link& link, Explanation& found) {
  found = {};
  if (is_they(link.form)) explain_rules(dispatcher.get_rules(), link.pronoun.start, found);
  if (is_relative(link.form) && !corrections.has_decided()) {
    explain_clause(dispatcher.get_retrieval_function(), dispatcher.get_case_base(), sentence, index, found);
  } else {
    corrections.explain_link(sentence, index, link, found);
  }
}

inline FoundPhrase describe_phrase(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Phrase& phrase = sentence.phrases[index];
  const Extent preposition =
      phrase.kind == PhraseKind::prepositional ? sentence.get_word(phrase.preposition).extent : Extent{};
  return {phrase.kind,
          phrase.form,
          phrase.extent,
          preposition,
          {phrase.semantic, syntax::get_cue_gender(phrase.gender), phrase.number}};
}

}  // namespace detail::resolve
WHOM_END_NAMESPACE
