// Applies agreement, binding and the roles of speaker and addressee to a model's scores.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/binding.hpp"
#include "whom/coref/document.hpp"
#include "whom/syntax/non_referential.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// Removes the clusters that `visit_disjoint_phrases` forbids.
class BindingFilter {
 public:
  BindingFilter(const Document& document, AntecedentScores& scores) : document_(document), scores_(scores) {}

  /// The phrase may have joined its cluster wrongly, so that cluster's other phrases only lose most of their odds.
  void forbid_phrase(std::size_t phrase) {
    constexpr float min_confidence = 0.9F;
    const std::uint32_t number = document_.find_phrase_mention(phrase);
    const ClusterRef cluster = document_.find_cluster(number);
    if (!cluster) return;
    const Mention& mention = document_.mentions[number];
    scores_.remove_if([&](const Referent& referent) {
      return referent.cluster == cluster && mention.confidence >= min_confidence &&
             is_plainly_same(mention.attributes, referent.phrases);
    });
    scores_.reweight_probabilities([&](const Referent& referent) {
      return referent.cluster == cluster ? document_.policy.binding_penalty : probability_scale;
    });
  }
  void forbid_coordination(std::size_t last_conjunct) {
    const std::uint32_t conjunct = document_.find_phrase_mention(last_conjunct);
    if (conjunct != invalid_mention && document_.mentions.contains(conjunct + 1) &&
        document_.mentions[conjunct + 1].attributes.head_word == document_.mentions[conjunct].attributes.head_word)
      forbid_cluster(document_.find_cluster(conjunct + 1));
  }
  // A relative pronoun is no mention, and the speaker of an open quotation is not decided yet.
  void forbid_clause_head(std::size_t /*phrase*/) {}
  void forbid_continuing_speaker() {}

  void forbid_cluster(ClusterRef cluster) {
    if (!cluster) return;
    scores_.remove_if([cluster](const Referent& referent) { return referent.cluster == cluster; });
    if (scores_.distant.referent.cluster == cluster) scores_.distant = {};
  }

 private:
  bool is_plainly_same(const MentionAttributes& mention, const NounPhrases& phrases) const {
    if (phrases.empty() || is_same_phrase(mention.phrases, phrases)) return true;
    if (mention.phrases.first.has(Extent::named) && phrases.first.has(Extent::named)) return true;
    const std::uint32_t other = document_.mentions.find_by_phrase(phrases.first);
    return other != invalid_mention && document_.mentions[other].attributes.head_hash == mention.head_hash;
  }

  const Document& document_;
  AntecedentScores& scores_;
};

/// In "At Acme, we make tools", the organization that speaks. None in "At Waterloo, we waited".
inline ClusterRef find_speaking_organization(const Document& document, const Mention& pronoun) {
  const syntax::Sentence& sentence = *document.sentence;
  const std::size_t word = pronoun.attributes.head_word;
  constexpr std::size_t max_name_start = 2;
  for (std::uint32_t number = document.first_mention; number != document.mentions.get_end(); ++number) {
    const MentionAttributes& name = document.mentions[number].attributes;
    if (name.first_word > max_name_start || name.head_word >= word) break;
    const bool is_fronted =
        document.mentions[number].kind == MentionKind::name && name.head_word + 2U >= word &&
        sentence.get_word(name.first_word - 1U).hash == syntax::constant_hash<text::hash_word("at")>;
    const bool is_location = sentence.get_phrase(name.phrase_index).name_kind == syntax::NameKind::place ||
                             name.category == syntax::Category::time;
    if (is_fronted && !is_location && sentence.get_word(word + 1).tag != Tag::vbd) return document.find_cluster(number);
  }
  return {};
}

/// The speaker of a turn is "I", and never "you", "he" or "she". A narrator stays the same within a paragraph, across
/// dialogue, and after any number of pages.
inline void apply_participant_roles(Document& document, const Mention& mention, AntecedentScores& scores) {
  constexpr std::uint64_t min_narrator_gap = 2048;
  const PronounClass pronoun = mention.attributes.pronoun;
  const std::uint64_t offset = mention.extent.start;
  if (const ClusterRef organization =
          pronoun == PronounClass::we ? find_speaking_organization(document, mention) : ClusterRef{})
    return scores.make_certain({organization});
  if (document.quotes.find_enclosing(offset) != nullptr) return;
  const ClusterRef speaker = document.clusters.find_root(document.turn.speaker);
  if (is_one_of(pronoun, PronounClass::you, PronounClass::he, PronounClass::she))
    BindingFilter(document, scores).forbid_cluster(speaker);
  if (pronoun == PronounClass::you && speaker && scores.get_best().probability < probability_scale / 2) {
    // With no better evidence, a turn addresses the previous speaker.
    scores.scale_listed(probability_scale / 2);
    scores.none /= 2;
    scores.add_referent({document.clusters.find_root(document.turn.previous_speaker)}, probability_scale / 2);
  }
  if (pronoun != PronounClass::i) return;
  if (speaker) return scores.make_certain({speaker});
  const Narrator& narrator = document.narrator;
  const bool is_forgotten =
      offset - narrator.offset > min_narrator_gap && scores.get_best().probability < probability_scale / 2;
  bool continues =
      narrator.paragraph == document.position.paragraph || narrator.offset < document.previous_speech.start;
  for (const PendingQuote& quote : document.quotes.get_pending())
    continues = continues || (narrator.offset < quote.start && quote.start < offset && !quote.is_dropped &&
                              quote.is_direct_speech());
  if (narrator.cluster && (is_forgotten || continues || narrator.is_established()))
    scores.make_certain({document.clusters.find_root(narrator.cluster)});
}

/// `pronoun_phrase` is the flat phrase of a third-person pronoun, or `invalid_index`.
inline void apply_constraints(Document& document, const Mention& mention, std::size_t pronoun_phrase,
                              AntecedentScores& scores) {
  scores.reweight_probabilities([&](const Referent& referent) {
    const Cluster* cluster = document.clusters.find_cluster(referent.cluster);
    return cluster != nullptr ? compute_agreement_weight(mention.attributes, *cluster, document.policy)
                              : probability_scale;
  });
  if (mention.attributes.pronoun != PronounClass::none) apply_participant_roles(document, mention, scores);
  if (pronoun_phrase == syntax::invalid_index) return;
  const syntax::Sentence& sentence = *document.sentence;
  if (syntax::is_non_referential(sentence, sentence.phrases[pronoun_phrase])) return scores.make_certain({});
  BindingFilter filter(document, scores);
  visit_disjoint_phrases(sentence, pronoun_phrase, filter);
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
