// Reads the mentions of one sentence: it records their names, and decides which may gain a full name, and how.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/document.hpp"
#include "whom/rewrite/mention_queue.hpp"
#include "whom/rewrite/options.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// `min_probability` is the model's own threshold, which the caller's overrides.
inline bool reaches_threshold(float confidence, std::uint32_t min_probability, RewriteOptions options) {
  return confidence >= (options.threshold >= 0 ? options.threshold : coref::convert_to_float(min_probability));
}

/// Whether the cluster holds the "I" or the "you" of a quotation whose speaker is not decided yet.
inline bool awaits_speaker(coref::Document& document, coref::ClusterRef cluster) {
  for (const coref::PendingQuote& quote : document.quotes.get_pending()) {
    if (quote.first_person.cluster == cluster || quote.second_person.cluster == cluster) return true;
  }
  return false;
}

/// Whether a pronoun of this class can represent the cluster's name.
inline bool agrees_with_name(coref::PronounClass pronoun, const coref::Cluster& cluster) {
  using coref::PronounClass;
  const coref::FullName& name = cluster.full_name;
  if (is_one_of(pronoun, PronounClass::it, PronounClass::they, PronounClass::we))
    return !name.is_person && cluster.kind != EntityKind::person;
  if (!name.is_person && (name.has_article || cluster.kind != EntityKind::person)) return false;
  const coref::Title title = cluster.name.title;
  const Gender gender = is_one_of(title, coref::Title::none, coref::Title::other) ? Gender::unknown
                        : coref::is_for_women(title)                              ? Gender::feminine
                                                                                  : Gender::masculine;
  return !coref::do_genders_differ(gender, coref::get_gender(pronoun));
}

class MentionReader {
 public:
  MentionReader(coref::Document& document, const Excerpt& text, const Exclusions& exclusions, Markup markup,
                RewriteOptions options, bool is_large_model)
      : document_(document),
        sentence_(*document.sentence),
        text_(text),
        exclusions_(exclusions),
        planner_(sentence_, text, exclusions),
        markup_(markup),
        options_(options),
        is_large_model_(is_large_model) {}

  /// Call it for each mention in order. False if the mention has no bearing on any edit.
  bool read_mention(std::uint32_t number, PendingMention& pending) {
    const Mention& mention = document_.mentions[number];
    coref::Cluster* cluster = document_.clusters.find_cluster(mention.attributes.cluster);
    const bool is_coordination = mention.kind != MentionKind::pronoun && mention.attributes.phrases.conjunct_count != 0;
    if (cluster == nullptr || is_coordination) return false;
    pending.extent = mention.extent;
    pending.cluster = mention.attributes.cluster;
    if (mention.kind == MentionKind::pronoun) return read_pronoun(number, *cluster, pending);
    if (mention.kind == MentionKind::name) {
      const NameSpan span = NameSpanFinder(sentence_, mention, cluster->kind).find_span();
      if (span.is_name) return read_name(number, span, *cluster, pending);
      // Only an office, such as "the Mayor", is a description.
      if (!cluster->full_name.is_person) return false;
    }
    return cluster->full_name.size != 0 && read_description(number, *cluster, pending);
  }

 private:
  /// For a mention whose entity is ambiguous whatever the model says. It is below every default threshold.
  static constexpr float ambiguous_confidence = 0.5F;

  static float get_min(float one, float other) { return one < other ? one : other; }

  bool read_name(std::uint32_t number, const NameSpan& span, coref::Cluster& cluster, PendingMention& pending) {
    const Mention& mention = document_.mentions[number];
    const float probability = coref::convert_to_float(mention.attributes.link_probability);
    coref::FullName& known = cluster.full_name;
    coref::NameSpelling name = read_full_name(sentence_, span, text_, markup_);
    if (name.size == 0 || exclusions_.overlaps_code(name.extent)) return false;
    // "Prison" and "Tornadoes" have the capital of a headline or of a sentence.
    const syntax::Lexeme& lexeme = sentence_.words[span.last].lexeme;
    const bool is_common_noun = lexeme.is_common_noun() && lexeme.get_name_kind() == syntax::NameKind::none;
    if (known.size == 0 && span.title == span.last && !span.is_person && is_common_noun) return false;
    const bool is_excluded = exclusions_.get_access(sentence_.words[span.last].extent.start) == WordAccess::excluded;
    name.is_provisional = name.is_provisional || (is_excluded && name.word_count > 1 && !name.is_person);
    if (known.size == 0 && cluster.count_pronouns(coref::PronounClass::i) > 0 && probability > 0)
      known.participant_confidence = follows_pronoun(number) ? probability : ambiguous_confidence;
    const std::uint8_t earlier_word_count = known.word_count;
    update_full_name(known, name);
    pending.is_fuller = known.word_count > earlier_word_count;
    const NameRelation relation = compare_names(name.get_untitled_text(), known.get_untitled_text());
    const bool is_salient = known.is_salient(name.extent.start);
    known.record_use(name.extent.start);
    known.is_contested =
        relation == NameRelation::unrelated &&
        compare_names(known.get_untitled_text(), name.get_untitled_text()) == NameRelation::unrelated &&
        !coref::is_likely_acronym(sentence_.words[span.last]);
    if (relation == NameRelation::same) {
      pending.use = MentionUse::full_name;
      return true;
    }
    const coref::LinkingPolicy& policy = document_.policy;
    if (relation == NameRelation::unrelated) {
      pending.confidence = probability;
      const bool is_nickname = name.has_first_name && known.is_person && name.title_size == 0;
      if (name.word_count == 1 && known.word_count > 1 &&
          (is_nickname || (coref::is_likely_acronym(sentence_.words[span.last]) && name.bytes[0] == known.bytes[0])))
        pending.plan = planner_.plan_other_name(span);
      return reaches_threshold(pending.confidence, policy.min_chunk_description, options_);
    }
    pending.confidence = relation == NameRelation::acronym ? 1 : estimate_short_name(number, span, cluster, name);
    // Many people share a first name, so it means an earlier one only if that one is salient.
    const bool is_first_name = known.is_person && name.has_first_name && name.word_count == 1 && name.title_size == 0 &&
                               known.starts_with(name);
    if (is_first_name && (!is_salient || follows_relative_noun(span)))
      pending.confidence = get_min(probability, ambiguous_confidence);
    known.is_contested = !known.is_person && known.starts_with(name) && pending.confidence <= ambiguous_confidence;
    pending.use = MentionUse::short_name;
    if (!is_inside_other_name(number)) pending.plan = planner_.plan_short_name(span, known, relation);
    return reaches_threshold(pending.confidence, policy.min_chunk_short_name, options_);
  }

  /// "Her brother Paul" introduces someone new.
  bool follows_relative_noun(const NameSpan& span) const {
    const std::size_t previous = span.title - (sentence_.get_word(span.title - 1).tag == Tag::comma ? 2 : 1);
    return sentence_.get_word(previous).lexeme.get_category() == syntax::Category::relative;
  }

  /// The confidence that part of a name means its cluster. A model sees only the nearby text, so for a part that is
  /// usual for its kind, the entity's fraction of all the mentions of its namesakes serves as well.
  float estimate_short_name(std::uint32_t number, const NameSpan& span, const coref::Cluster& cluster,
                            const coref::NameSpelling& name) const {
    const float probability = coref::convert_to_float(document_.mentions[number].attributes.link_probability);
    const coref::FullName& known = cluster.full_name;
    const syntax::Word& last = sentence_.words[span.last];
    const bool is_prefix = known.starts_with(name);
    const bool is_usual = known.is_person || (is_prefix && known.has_designator && !name.is_location &&
                                              cluster.kind != EntityKind::place && !last.lexeme.is_common_noun());
    // "Acme" is not "Acme Paint", unless the large model takes both for one organization.
    const bool may_be_product = is_prefix && !(is_large_model_ && cluster.kind == EntityKind::organization);
    if (!is_usual) return name.is_location || may_be_product ? get_min(probability, ambiguous_confidence) : probability;
    const auto own_count = static_cast<float>(cluster.mention_count);
    const auto other_count =
        static_cast<float>(document_.names.count_namesake_mentions(last.hash, document_.find_cluster(number)));
    const float fraction = own_count / (own_count + other_count);
    return fraction > probability || fraction < 0.5F ? fraction : probability;
  }

  bool read_description(std::uint32_t number, coref::Cluster& cluster, PendingMention& pending) {
    const Mention& mention = document_.mentions[number];
    coref::FullName& name = cluster.full_name;
    pending.confidence = coref::convert_to_float(mention.attributes.link_probability);
    name.description_confidence = pending.confidence;
    if (name.is_contested) pending.confidence = get_min(pending.confidence, ambiguous_confidence);
    // A model that sees only head words takes "the city" for whichever city was named last, however long ago.
    if (!is_large_model_ && !name.is_salient(mention.extent.start)) return false;
    const EntityKind kind = mention.attributes.kind;
    const bool is_person = name.is_person || cluster.kind == EntityKind::person;
    if (kind != EntityKind::unknown && (kind == EntityKind::person) != is_person) return false;
    pending.plan = planner_.plan_description(mention, name, name.may_lack_article || follows_pronoun(number));
    return reaches_threshold(pending.confidence, document_.policy.min_chunk_description, options_);
  }

  bool read_pronoun(std::uint32_t number, coref::Cluster& cluster, PendingMention& pending) {
    const Mention& mention = document_.mentions[number];
    const std::size_t word = mention.attributes.head_word;
    coref::FullName& name = cluster.full_name;
    pending.confidence = mention.confidence;
    if (coref::is_participant(mention.attributes.pronoun)) {
      pending.form = coref::find_participant_form(sentence_, word);
      if (pending.form == Form::open) return false;
      pending.plan = planner_.plan_participant(word, pending.form);
      const coref::Cluster* own = document_.clusters.find_exact(pending.cluster);
      if (awaits_speaker(document_, pending.cluster) || (own != nullptr && own->participant_probability != 0)) {
        pending.use = MentionUse::quoted_participant;
        return true;
      }
      if (name.size == 0 || !agrees_with_name(mention.attributes.pronoun, cluster)) return false;
      // Outside a quotation, "you" is usually the reader, unless it is someone who has spoken.
      if (mention.attributes.pronoun == coref::PronounClass::you && cluster.count_pronouns(coref::PronounClass::i) == 0)
        return false;
      if (cluster.has_label && document_.clusters.find_cluster(document_.turn.speaker) == &cluster) {
        name.participant_confidence = 1;
      } else if (name.participant_confidence < 0) {
        // An unlabelled "I" has only a name that it states, since a guess would be repeated in every chunk. After a
        // merge, nothing tells how likely it was that the earlier pronouns have this name.
        const bool is_guess =
            mention.attributes.pronoun == coref::PronounClass::i || has_earlier_participant(number, cluster);
        name.participant_confidence = is_guess ? ambiguous_confidence : mention.confidence;
      }
      pending.confidence = get_min(mention.confidence, name.participant_confidence);
      return reaches_threshold(pending.confidence, document_.policy.min_chunk_participant, options_);
    }
    pending.form = sentence_.words[word].get_form();
    if (name.size == 0) {
      pending.use = MentionUse::unnamed;
      return true;
    }
    const Extent& antecedent = mention.attributes.phrases.first;
    if (mention.confidence < 1 && !antecedent.has(Extent::named))
      pending.confidence = get_min(mention.confidence, name.description_confidence);
    // The small model's confidence leaves out the earlier links, of which an entity with no rival has few wrong ones.
    if (mention.confidence < 1 && !is_large_model_ && is_he_or_she(pending.form))
      pending.confidence = (pending.confidence + compute_dominance(number, cluster)) / 2;
    if (name.is_contested && mention.confidence < 1)
      pending.confidence = get_min(pending.confidence, ambiguous_confidence);
    if (antecedent.length == 0 || !agrees_with_name(mention.attributes.pronoun, cluster)) return false;
    pending.plan = plan_third_person(number, name);
    const coref::LinkingPolicy& policy = document_.policy;
    return reaches_threshold(pending.confidence,
                             is_he_or_she(pending.form) ? policy.min_chunk_he_she : policy.min_chunk_it_they, options_);
  }

  /// Whether an earlier sentence gave the cluster a pronoun of this mention's class.
  bool has_earlier_participant(std::uint32_t number, const coref::Cluster& cluster) const {
    const coref::PronounClass pronoun = document_.mentions[number].attributes.pronoun;
    unsigned count = 0;
    for (std::uint32_t other = document_.first_mention; other != document_.mentions.get_end(); ++other) {
      const coref::MentionAttributes& attributes = document_.mentions[other].attributes;
      count += attributes.pronoun == pronoun && document_.clusters.find_cluster(attributes.cluster) == &cluster ? 1 : 0;
    }
    return cluster.count_pronouns(pronoun) > count;
  }

  /// The cluster's fraction of its own mentions and those of the most mentioned recent person of its pronoun's gender.
  float compute_dominance(std::uint32_t number, const coref::Cluster& cluster) const {
    constexpr std::uint32_t window_size = 64;
    const Gender gender = coref::get_gender(document_.mentions[number].attributes.pronoun);
    std::uint32_t competitor_count = 0;
    for (std::uint32_t back = 1; back <= window_size && document_.mentions.contains(number - back); ++back) {
      const coref::Cluster* rival =
          document_.clusters.find_cluster(document_.mentions[number - back].attributes.cluster);
      if (rival != nullptr && rival != &cluster && rival->mention_count > competitor_count &&
          rival->kind == EntityKind::person && rival->number != Number::plural &&
          !coref::is_participant(rival->find_main_pronoun()) && !coref::do_genders_differ(rival->get_gender(1), gender))
        competitor_count = rival->mention_count;
    }
    const auto own_count = static_cast<float>(cluster.mention_count);
    return own_count / (own_count + static_cast<float>(competitor_count));
  }

  EditPlan plan_third_person(std::uint32_t number, const coref::FullName& name) const {
    const Mention& mention = document_.mentions[number];
    const syntax::Word& word = sentence_.words[mention.attributes.head_word];
    std::size_t phrase = 0;
    while (phrase < sentence_.phrases.size() && sentence_.phrases[phrase].head != mention.attributes.head_word)
      ++phrase;
    if (phrase == sentence_.phrases.size() || !is_personal(word.get_form())) return {};
    Link link;
    link.pronoun = word.extent;
    link.form = word.get_form();
    link.possessive = word.tag == Tag::prp_possessive;
    link.source = mention.confidence == 1 ? Source::taught : Source::ranked;
    Extent antecedent = mention.attributes.phrases.first;
    antecedent.traits = static_cast<std::uint8_t>(Extent::named | (name.is_plural ? Extent::plural : 0));
    link.antecedents.add(antecedent);
    return planner_.plan_pronoun(phrase, link, name.may_lack_article || follows_pronoun(number));
  }

  /// "He lost Tom's keys" would read as two people.
  bool follows_pronoun(std::uint32_t number) const {
    const coref::ClusterRef cluster = document_.find_cluster(number);
    for (std::uint32_t earlier = document_.first_mention; earlier != number; ++earlier) {
      const coref::PronounClass pronoun = document_.mentions[earlier].attributes.pronoun;
      if (pronoun != coref::PronounClass::none && !coref::is_participant(pronoun) &&
          document_.find_cluster(earlier) == cluster)
        return true;
    }
    return false;
  }

  /// "Washington" in "the University of Washington".
  bool is_inside_other_name(std::uint32_t number) const {
    const std::size_t head = document_.mentions[number].attributes.head_word;
    for (std::uint32_t other = document_.first_mention; other != document_.mentions.get_end(); ++other) {
      const Mention& mention = document_.mentions[other];
      if (other != number && mention.kind == MentionKind::name &&
          NameSpanFinder(sentence_, mention, EntityKind::unknown).find_span().contains(head))
        return true;
    }
    return false;
  }

  coref::Document& document_;
  const syntax::Sentence& sentence_;
  const Excerpt& text_;
  const Exclusions& exclusions_;
  EditPlanner planner_;
  Markup markup_;
  RewriteOptions options_;
  bool is_large_model_;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
