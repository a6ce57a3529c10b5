// Weighs the encoder's odds for a relative pronoun by the attachment network's, since the two err in different
// sentences.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/document.hpp"
#include "whom/models/feature/relative_scorer.hpp"
#include "whom/models/model.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

/// In "the pilot and the mechanic who were there", the verb shows that the last conjunct alone is not meant.
inline void apply_verb_agreement(const syntax::Sentence& sentence, std::size_t phrase,
                                 coref::AntecedentScores& scores) {
  const syntax::Phrase& verb = sentence.get_phrase(phrase + 1);
  if (verb.kind != PhraseKind::verb || verb.number != Number::plural) return;
  scores.reweight_probabilities([](const coref::Referent& referent) {
    const bool is_plural = referent.phrases.conjunct_count > 0 || referent.phrases.first.has(Extent::plural);
    return is_plural ? coref::probability_scale : coref::probability_scale / 10;
  });
}

/// `smoothing` is added to each of the network's probabilities, so that it can rule nothing out.
inline void apply_attachment_scores(const Model& model, coref::Document& document, std::size_t word,
                                    std::uint32_t smoothing, coref::AntecedentScores& scores) {
  using coref::probability_scale;
  const syntax::Sentence& sentence = *document.sentence;
  std::size_t phrase = 0;
  while (phrase < sentence.phrases.size() && sentence.phrases[phrase].head != word) ++phrase;
  if (!is_relative(sentence.get_phrase(phrase).form)) return;
  feature::Candidates candidates;
  feature::score_relative(model, sentence, phrase, {}, candidates);
  coref::AntecedentScores attached;
  for (std::size_t index = feature::Candidates::first_phrase; index < candidates.get_all().size(); ++index) {
    Antecedents phrases;
    feature::get_relative_antecedents(sentence, candidates.get_all()[index], phrases);
    attached.add_referent({{}, document.mentions.store_phrases(phrases)},
                          coref::convert_thousandths(candidates.get_all()[index].probability));
  }
  if (syntax::follows_demonstrative(sentence, phrase)) return scores.make_certain(attached.get_best().referent);
  if (is_who(sentence.phrases[phrase].form)) {
    // The encoder often overlooks that "who" represents a whole coordination, and odds of 0 cannot be multiplied.
    constexpr std::uint32_t mixed_part = probability_scale / 10;
    scores.scale_listed(probability_scale - mixed_part);
    scores.none = coref::multiply_probabilities(scores.none, probability_scale - mixed_part);
    for (const coref::ScoredReferent& item : attached.get_items())
      scores.add_referent(item.referent, coref::multiply_probabilities(item.probability, mixed_part));
    apply_verb_agreement(sentence, phrase, scores);
  }
  const auto apply_smoothing = [smoothing](std::uint32_t probability) {
    return smoothing + coref::multiply_probabilities(probability, probability_scale - smoothing);
  };
  const std::uint32_t unlisted =
      coref::convert_thousandths(candidates.get_all()[feature::Candidates::unlisted_index].probability);
  scores.reweight_probabilities(
      [&](const coref::Referent& referent) {
        const std::uint32_t probability = attached.get_probability(referent);
        return apply_smoothing(probability > 0 ? probability : unlisted);
      },
      apply_smoothing(coref::convert_thousandths(candidates.get_all()[feature::Candidates::none].probability)),
      apply_smoothing(unlisted));
}

}  // namespace detail::transformer
WHOM_END_NAMESPACE
