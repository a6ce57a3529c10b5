// Features of an anchor: the earlier noun phrase that a dependant may attach to.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/nn/feature_network.hpp"
#include "whom/syntax/dependant_features.hpp"
#include "whom/syntax/role_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// The attachment network's outputs.
enum class Attachment : std::uint8_t { unjoined, conjunct, appositive, not_relative, who, which, list, unlisted };

inline constexpr std::size_t attachment_count = nn::to_value(Attachment::unlisted) + 1;
inline constexpr unsigned max_anchors = 8;

/// The retrieved case's vote on an anchor.
enum class CaseVote : std::uint8_t { none, against, in_favour };

/// A dependant's agreement requirements, and the phrases between it and the anchor.
struct AnchorPath {
  Number expected_number = Number::unknown;
  unsigned left_context = 0;  ///< See `encode_left_context`.
  unsigned rank = 0;          ///< 1 for the nearest anchor.
  unsigned relatives = 0;
  unsigned verbs = 0;
  bool passed_person = false;
  bool passed_agreeing = false;
  bool passed_agreeing_person = false;
  bool passed_name = false;
};

struct Anchor {
  const Sentence& sentence;
  const Phrase& dependant;
  const Phrase& phrase;
  std::size_t index;
  const AnchorPath& path;
  bool as_list;  ///< It represents the list that it ends.
  CaseVote vote;
};

/// The placeholder anchor for the answer "none".
struct NoAnchor {};

inline constexpr unsigned left_context_count = 9;

/// What precedes a relative pronoun, and whether it is "that". Other dependants have the last value.
inline unsigned encode_left_context(const Sentence& sentence, const Phrase& dependant) {
  if (dependant.kind != PhraseKind::relative) return left_context_count - 1;
  const Word& before = sentence.get_word_before(dependant);
  const unsigned lead = before.get_closed_class() == Closed::of    ? 1
                        : before.tag == Tag::in                    ? 2
                        : before.shape == text::Shape::punctuation ? 3
                                                                   : 0;
  return nn::cross_values(lead, dependant.form == Form::that, 2);
}

/// Whether a list that ends in this conjunct may take a singular verb: "a cup or a mug", "the date and time".
inline bool names_one_thing(const Sentence& sentence, const Phrase& last) {
  const bool shares_determiner =
      last.opening == Opening::bare && sentence.get_phrase(last.anchor).opening != Opening::bare;
  return sentence.get_word_before(last).get_closed_class() == Closed::or_word ||
         (shares_determiner && last.number == Number::singular);
}

/// "Who", "where", another relative pronoun, or a noun phrase.
constexpr unsigned encode_dependant_kind(const Phrase& dependant) {
  if (is_who(dependant.form)) return 0;
  if (dependant.form == Form::where) return 1;
  return dependant.kind == PhraseKind::relative ? 2 : 3;
}

inline unsigned encode_words_between(const Anchor& context) {
  return nn::to_log_bucket(
      nn::to_value(context.dependant.first > context.phrase.last ? context.dependant.first - context.phrase.last : 0));
}

inline unsigned encode_number_agreement(const Anchor& context) {
  return nn::cross_values(
      encode_agreement(context.as_list ? Number::plural : context.phrase.number, context.path.expected_number),
      context.phrase.number, 3);
}

inline unsigned encode_join_position(const Anchor& context) {
  const Phrase& phrase = context.phrase;
  const Phrase& first = phrase.join == Join::none ? phrase : context.sentence.phrases[phrase.anchor];
  return nn::cross_values(phrase.join,
                          nn::pack_bits(context.as_list, phrase.has_flag(Phrase::ends_list),
                                        first.category == phrase.category, first.number == Number::plural),
                          16);
}

inline unsigned encode_opening_after_anchor(const Anchor& context) {
  return context.path.rank == 1 ? 0 : 1 + nn::to_value(context.sentence.get_phrase(context.index + 1).opening);
}

inline unsigned encode_role_after_anchor(const Anchor& context) {
  const Phrase& next = context.sentence.get_phrase(context.index + 1);
  return context.path.rank == 1 ? 0 : nn::cross_values(next.role, next.number == Number::plural, 2);
}

inline unsigned encode_verbs_between(const Anchor& context) {
  const unsigned finite = nn::to_value(context.dependant.finite_verbs_before - context.phrase.finite_verbs_before);
  return nn::cross_values(nn::clamp_count(finite, 2), nn::pack_bits(context.path.verbs > 0, context.path.relatives > 0),
                          4);
}

inline unsigned encode_punctuation_between(const Anchor& context) {
  const unsigned commas = nn::to_value(context.dependant.commas_before - context.phrase.commas_before);
  return nn::cross_values(
      nn::clamp_count(commas, 3),
      nn::pack_bits(context.phrase.has_flag(Phrase::bracketed), context.dependant.has_flag(Phrase::bracketed)), 4);
}

inline unsigned encode_nearer_anchors(const Anchor& context) {
  const AnchorPath& path = context.path;
  return nn::cross_values(
      encode_dependant_kind(context.dependant),
      nn::pack_bits(path.passed_person, path.passed_agreeing_person, path.passed_agreeing, path.passed_name), 16);
}

inline unsigned encode_dependant_similarity(const Anchor& context) {
  const Phrase& phrase = context.phrase;
  const Phrase& other = context.dependant;
  return nn::pack_bits(
      phrase.category == other.category, phrase.opening == other.opening, phrase.kind == other.kind,
      phrase.is_named() == other.is_named(),
      context.sentence.get_word(phrase.preposition).hash == context.sentence.get_word(other.preposition).hash);
}

inline unsigned encode_left_context_and_rank(const Anchor& context) {
  const Word& before = context.sentence.get_word_before(context.phrase);
  const bool after_break = before.shape == text::Shape::punctuation || before.tag == Tag::cc;
  return nn::cross_values(nn::cross_values(context.path.left_context, nn::clamp_count(context.path.rank - 1, 2), 3),
                          after_break, 2);
}

inline unsigned encode_list_agreement(const Anchor& context) {
  if (context.phrase.join != Join::conjunct) return 0;
  return 1 + nn::pack_bits(context.as_list, names_one_thing(context.sentence, context.phrase),
                           context.path.expected_number == Number::singular);
}

inline unsigned encode_anchor_clause(const Anchor& context) {
  const Sentence& sentence = context.sentence;
  return nn::pack_bits(sentence.words[context.phrase.head].lexeme.verb_frames & Lexeme::takes_clause,
                       context.phrase.has_flag(Phrase::after_verb),
                       is_copula(sentence.get_phrase(context.phrase.previous_verb).closed_class),
                       sentence.get_phrase(context.index - 1).kind == PhraseKind::relative);
}

inline constexpr nn::Feature<Anchor> anchor_features[] = {
    {"anchor_rank", max_anchors, [](const Anchor& context) { return context.path.rank - 1; }},
    {"words_between", 11, encode_words_between},
    {"anchor_word", nn::make_word_id_values(400),
     [](const Anchor& context) { return nn::to_value(context.sentence.words[context.phrase.head].id); }},
    {"anchor_tag", tag_count,
     [](const Anchor& context) { return nn::to_value(context.sentence.words[context.phrase.head].tag); }},
    {"anchor_category", 4 * category_count,
     [](const Anchor& context) {
       return nn::cross_values(encode_dependant_kind(context.dependant), context.phrase.category, category_count);
     }},
    {"anchor_name_kind", 8,
     [](const Anchor& context) { return nn::cross_values(context.phrase.name_kind, context.phrase.is_named(), 2); }},
    {"anchor_opening", 2 * opening_count,
     [](const Anchor& context) {
       return nn::cross_values(context.phrase.opening,
                               context.sentence.get_word_before(context.dependant).tag == Tag::comma, 2);
     }},
    {"number_agreement", 9, encode_number_agreement},
    {"anchor_role", role_count, [](const Anchor& context) { return nn::to_value(context.phrase.role); }},
    {"place_in_join", 48, encode_join_position},
    {"word_before_anchor", nn::make_word_id_values(80),
     [](const Anchor& context) { return nn::to_value(context.sentence.get_word_before(context.phrase).id); }},
    {"word_after_anchor", nn::make_word_id_values(80),
     [](const Anchor& context) { return nn::to_value(context.sentence.get_word_after(context.phrase).id); }},
    {"category_before_anchor", category_count,
     [](const Anchor& context) { return nn::to_value(context.sentence.get_phrase(context.index - 1).category); }},
    {"opening_after_anchor", opening_count + 1, encode_opening_after_anchor},
    {"role_after_anchor", 2 * role_count, encode_role_after_anchor},
    {"verbs_between", 12, encode_verbs_between},
    {"punctuation_between", 16, encode_punctuation_between},
    {"nearer_anchors", 64, encode_nearer_anchors},
    {"likeness_to_anchor", 32, encode_dependant_similarity},
    {"case_vote", 3, [](const Anchor& context) { return nn::to_value(context.vote); }},
    {"lead_in_and_rank", 6 * left_context_count, encode_left_context_and_rank},
    {"list_agreement", 9, encode_list_agreement},
    {"clause_of_anchor", 16, encode_anchor_clause},
};

inline constexpr nn::Feature<NoAnchor> no_anchor_features[] = {
    {"no_anchor", 1, [](const NoAnchor&) { return 0U; }},
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
