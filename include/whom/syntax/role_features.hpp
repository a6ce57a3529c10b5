// Features of a noun phrase, for classifying its role in the clause.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/nn/feature_network.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// 0 where either is unknown, 1 where they agree, and 2 where they differ.
constexpr unsigned encode_agreement(Number first, Number second) {
  return select_value(any_of(first == Number::unknown, second == Number::unknown), 0U,
                      1 + nn::to_value(first != second));
}

struct PhraseInClause {
  const Sentence& sentence;
  std::size_t index;
  const Phrase& phrase;
  const Phrase& previous;  ///< Before any possessor.
  const Phrase& next;
  const Phrase& verb_before;
  const Phrase& verb_after;
};

inline unsigned encode_clause_kind(const PhraseInClause& context) {
  const Phrase& phrase = context.phrase;
  return nn::pack_bits(phrase.has_flag(Phrase::after_verb), phrase.has_flag(Phrase::subordinate),
                       phrase.has_flag(Phrase::quoted), phrase.has_flag(Phrase::bracketed),
                       phrase.finite_verbs_before > 0);
}

inline unsigned encode_neighbour_similarity(const PhraseInClause& context) {
  return nn::pack_bits(context.previous.category == context.phrase.category,
                       context.previous.opening == context.phrase.opening,
                       context.previous.number == context.phrase.number,
                       context.next.category == context.phrase.category, context.previous.has_flag(Phrase::after_verb));
}

/// The next phrase's kind, and whether a list may continue after it.
inline unsigned encode_next_phrase_in_list(const PhraseInClause& context) {
  const Tag after = context.sentence.get_word_after(context.next).tag;
  return nn::cross_values(context.next.kind, nn::pack_bits(after == Tag::cc, after == Tag::comma), 3);
}

/// How many phrases away a verb is, whether it is finite and has the flag, and whether a comma comes between.
inline unsigned encode_verb_path(const Phrase& phrase, const Phrase& verb, std::size_t distance, Phrase::Flag flag) {
  return nn::cross_values(
      nn::clamp_count(nn::to_value(distance), 5),
      nn::pack_bits(verb.has_flag(Phrase::finite), verb.has_flag(flag), verb.commas_before != phrase.commas_before), 8);
}
inline unsigned encode_preceding_verb_path(const PhraseInClause& context) {
  const Index verb = context.phrase.previous_verb;
  return select_value(verb == invalid_index, 0U,
                      encode_verb_path(context.phrase, context.verb_before, context.index - verb, Phrase::passive));
}
inline unsigned encode_following_verb_path(const PhraseInClause& context) {
  const Index verb = context.phrase.next_verb;
  return select_value(verb == invalid_index, 0U,
                      encode_verb_path(context.phrase, context.verb_after, verb - context.index, Phrase::subordinate));
}

/// Whether the next verb could take it as a subject, and the previous as an object.
inline unsigned encode_verb_agreement(const PhraseInClause& context) {
  return nn::cross_values(encode_agreement(context.phrase.number, context.verb_after.number),
                          context.sentence.get_head(context.phrase.previous_verb).lexeme.get_verb_frames(), 4);
}

inline constexpr nn::Feature<PhraseInClause> role_features[] = {
    {"head_class", WordClass::count,
     [](const PhraseInClause& context) {
       return nn::to_value(context.sentence.words[context.phrase.head].lexeme.word_class.number);
     }},
    {"category", category_count, [](const PhraseInClause& context) { return nn::to_value(context.phrase.category); }},
    {"opening_and_number", 3 * opening_count,
     [](const PhraseInClause& context) { return nn::cross_values(context.phrase.opening, context.phrase.number, 3); }},
    {"clause", 32, encode_clause_kind},
    {"word_before", nn::make_word_id_values(200),
     [](const PhraseInClause& context) { return nn::to_value(context.sentence.get_word_before(context.phrase).id); }},
    {"tag_before", tag_count,
     [](const PhraseInClause& context) { return nn::to_value(context.sentence.get_word_before(context.phrase).tag); }},
    {"second_tag_before", tag_count,
     [](const PhraseInClause& context) {
       return nn::to_value(context.sentence.get_word_before(context.phrase, 2).tag);
     }},
    {"word_after", nn::make_word_id_values(100),
     [](const PhraseInClause& context) { return nn::to_value(context.sentence.get_word_after(context.phrase).id); }},
    {"tag_after", tag_count,
     [](const PhraseInClause& context) { return nn::to_value(context.sentence.get_word_after(context.phrase).tag); }},
    {"second_tag_after", tag_count,
     [](const PhraseInClause& context) {
       return nn::to_value(context.sentence.get_word_after(context.phrase, 2).tag);
     }},
    {"phrase_before", 5 * opening_count,
     [](const PhraseInClause& context) {
       return nn::cross_values(context.previous.kind, context.previous.opening, opening_count);
     }},
    {"category_before", category_count,
     [](const PhraseInClause& context) { return nn::to_value(context.previous.category); }},
    {"likeness_to_neighbours", 32, encode_neighbour_similarity},
    {"phrase_after", 15, encode_next_phrase_in_list},
    {"verb_before", nn::make_word_id_values(300),
     [](const PhraseInClause& context) {
       return nn::to_value(context.sentence.get_head(context.phrase.previous_verb).id);
     }},
    {"verb_class_before", verb_class_count,
     [](const PhraseInClause& context) {
       return context.sentence.get_head(context.phrase.previous_verb).lexeme.get_verb_class();
     }},
    {"way_to_verb_before", 48, encode_preceding_verb_path},
    {"way_to_verb_after", 48, encode_following_verb_path},
    {"tag_before_next_verb", tag_count,
     [](const PhraseInClause& context) {
       return nn::to_value(context.sentence.get_word_before(context.verb_after).tag);
     }},
    {"fit_with_verbs", 12, encode_verb_agreement},
};

/// A possessor is known without it.
using RoleNetwork = nn::Network<32, static_cast<std::size_t>(Role::possessor), role_features>;

WHOM_HOT_INLINE PhraseInClause make_phrase_in_clause(const Sentence& sentence, std::size_t index) {
  const Phrase& phrase = sentence.phrases[index];
  const Phrase& previous = sentence.get_phrase(index - 1 - nn::to_value(phrase.opening == Opening::possessed));
  return {sentence,
          index,
          phrase,
          previous,
          sentence.get_phrase(index + 1),
          sentence.get_phrase(phrase.previous_verb),
          sentence.get_phrase(phrase.next_verb)};
}

inline nn::Rows select_role_rows(const Sentence& sentence, std::size_t index) {
  return RoleNetwork::select_rows<role_features>(make_phrase_in_clause(sentence, index));
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
