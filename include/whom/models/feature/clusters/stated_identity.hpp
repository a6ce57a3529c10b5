// Finds the earlier phrase that a sentence equates a noun phrase with: by apposition, predication or naming.
#pragma once

#include <cstddef>

#include "whom/coref/name_words.hpp"
#include "whom/models/feature/clusters/antecedent_features.hpp"
#include "whom/syntax/clause_subject.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

struct StatedIdentity {
  std::size_t phrase = syntax::invalid_index;
  CandidateSource source = CandidateSource::apposition;
};

/// "Called", "named" or "known as", directly before the phrase.
inline bool follows_naming_verb(const syntax::Sentence& sentence, const syntax::Phrase& phrase,
                                const syntax::Phrase& verb) {
  using syntax::constant_hash;
  using text::hash_word;
  const std::size_t first = phrase.first - (sentence.get_word_before(phrase).tag == Tag::opening_quote ? 1U : 0U);
  if (verb.key == constant_hash<hash_word("known")>)
    return verb.last + 2U == first && sentence.get_word_after(verb).hash == constant_hash<hash_word("as")>;
  const bool is_naming = verb.key == constant_hash<hash_word("called")> ||
                         verb.key == constant_hash<hash_word("named")> ||
                         verb.key == constant_hash<hash_word("nicknamed")>;
  return is_naming && verb.last + 1U == first && verb.has_flag(syntax::Phrase::passive);
}

/// "Call me Ana", but not "call me Monday".
inline bool follows_call_me(const syntax::Sentence& sentence, const syntax::Phrase& phrase) {
  using syntax::constant_hash;
  using text::hash_word;
  if (sentence.get_word_before(phrase).hash != constant_hash<hash_word("me")> || !phrase.is_named()) return false;
  const std::uint32_t verb = sentence.get_word(phrase.first - 2U).hash;
  const bool is_call = verb == constant_hash<hash_word("call")> || verb == constant_hash<hash_word("calls")> ||
                       verb == constant_hash<hash_word("called")>;
  return is_call && !coref::is_date_word(sentence.words[phrase.head]);
}

/// The word in quotation marks inside a name, as in `Edwin "Buzz" Aldrin`. Or `invalid_index`.
inline std::size_t find_nickname(const syntax::Sentence& sentence, const syntax::Phrase& phrase) {
  const std::size_t word = phrase.head - 2U;
  const bool is_quoted = phrase.head >= phrase.first + 4U && sentence.words[word - 1].tag == Tag::opening_quote &&
                         sentence.words[word + 1].tag == Tag::closing_quote;
  return is_quoted ? word : syntax::invalid_index;
}

inline StatedIdentity find_stated_identity(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Phrase& phrase = sentence.phrases[index];
  const std::size_t verb_index = phrase.previous_verb;
  const syntax::Phrase& verb = sentence.get_phrase(verb_index);
  if (phrase.role == syntax::Role::possessor) return {};
  if (follows_naming_verb(sentence, phrase, verb))
    return {verb.has_flag(syntax::Phrase::finite) ? syntax::find_subject(sentence, verb_index) : verb_index - 1,
            CandidateSource::naming};
  if (follows_call_me(sentence, phrase)) return {index - 1, CandidateSource::naming};
  if (phrase.join == syntax::Join::appositive) return {phrase.anchor, CandidateSource::apposition};
  if (phrase.role == syntax::Role::predicate && verb_index != syntax::invalid_index) {
    const std::size_t subject = syntax::find_subject(sentence, verb_index);
    const syntax::Phrase& stated = sentence.get_phrase(subject);
    const bool states_name = stated.key == syntax::constant_hash<text::hash_word("name")> &&
                             stated.opening == syntax::Opening::possessed && phrase.is_named();
    return states_name ? StatedIdentity{subject - 1, CandidateSource::naming}
                       : StatedIdentity{subject, CandidateSource::predication};
  }
  return {};
}

}  // namespace detail::clusters
WHOM_END_NAMESPACE
