// Finds the speech tag of a quotation, such as "said Ana", within one sentence.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/clause_subject.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// Whether the subject of this verb reports speech, from outside the quotation.
constexpr bool is_speech_report(const syntax::Phrase& subject, const syntax::Word& verb) {
  return all_of(!subject.has_flag(syntax::Phrase::quoted), verb.lexeme.get_verb_class() == syntax::speech_verb_class);
}

/// The first phrase from `index` on that starts at this word and possesses nothing, or `invalid_index`.
inline std::size_t find_phrase_starting_at(const syntax::Sentence& sentence, std::size_t index, std::size_t word) {
  while (index < sentence.phrases.size() &&
         (sentence.phrases[index].first < word || sentence.phrases[index].role == syntax::Role::possessor))
    ++index;
  return index < sentence.phrases.size() && sentence.phrases[index].first == word ? index : syntax::invalid_index;
}

/// The phrase in `," said Ana` or `," Ana said`, after the closing mark at this word. Or `invalid_index`.
WHOM_RARE inline std::size_t find_speaker_after(const syntax::Sentence& sentence, std::size_t closing) {
  const std::size_t index =
      find_phrase_starting_at(sentence, 0, closing + (sentence.get_word(closing + 1).tag == Tag::comma ? 2 : 1));
  const syntax::Phrase& first = sentence.get_phrase(index);
  const bool after_comma =
      sentence.get_word(closing - 1).tag == Tag::comma || sentence.get_word(closing + 1).tag == Tag::comma;
  const bool inverted = first.kind == PhraseKind::verb;
  const std::size_t verb = inverted ? index : first.next_verb;
  if (verb == syntax::invalid_index) return syntax::invalid_index;
  const std::size_t speaker = inverted ? find_phrase_starting_at(sentence, index, first.last + 1U) : index;
  const syntax::Word& is_speech_verb = sentence.get_head(verb);
  const bool is_participle =
      is_speech_verb.tag == Tag::vbg && !sentence.get_phrase(verb).has_flag(syntax::Phrase::finite);
  if (sentence.get_phrase(speaker).kind != PhraseKind::noun || is_participle ||
      sentence.get_phrase(verb).has_flag(syntax::Phrase::passive))
    return syntax::invalid_index;
  if (!inverted && syntax::find_stated_subject(sentence, verb) != index && verb != index + 1)
    return syntax::invalid_index;
  const bool reports = is_speech_verb.lexeme.get_verb_class() == syntax::speech_verb_class ||
                       (after_comma && is_speech_verb.get_closed_class() == syntax::Closed::none);
  return reports && (after_comma || sentence.get_word(closing - 1).tag == Tag::stop) ? speaker : syntax::invalid_index;
}

/// The phrase in `Ana said, "We`, before the opening mark at this word. Or `invalid_index`. The capital shows that the
/// words are the speaker's own, unlike those of `Ana said she was "proud of her team"`.
WHOM_RARE inline std::size_t find_speaker_before(const syntax::Sentence& sentence, std::size_t opening) {
  const syntax::Word& lead = sentence.get_word(opening - 1);
  const bool introduced = lead.tag == Tag::comma || lead.tag == Tag::colon || syntax::is_verb(lead.tag);
  if (!introduced || sentence.get_word(opening + 1).shape == text::Shape::lower) return syntax::invalid_index;
  std::size_t verb = syntax::invalid_index;
  for (std::size_t index = 0; index < sentence.phrases.size() && sentence.phrases[index].head < opening; ++index) {
    if (sentence.phrases[index].kind == PhraseKind::verb) verb = index;
  }
  const syntax::Phrase& is_speech_verb = sentence.get_phrase(verb);
  return is_speech_report(is_speech_verb, sentence.get_head(verb)) && !is_speech_verb.has_flag(syntax::Phrase::passive)
             ? syntax::find_subject(sentence, verb)
             : syntax::invalid_index;
}

/// The quotation marks around a word. Either is `invalid_index` if it is in another sentence.
struct QuoteMarks {
  std::size_t opening = syntax::invalid_index;
  std::size_t closing = syntax::invalid_index;
};

inline std::size_t find_last_word_tagged(const syntax::Sentence& sentence, Tag tag, std::size_t before) {
  while (before-- > 0) {
    if (sentence.words[before].tag == tag) return before;
  }
  return syntax::invalid_index;
}

inline QuoteMarks find_enclosing_quotation(const syntax::Sentence& sentence, std::size_t word) {
  std::size_t closing = word;
  while (closing < sentence.words.size() && sentence.words[closing].tag != Tag::closing_quote) ++closing;
  return {find_last_word_tagged(sentence, Tag::opening_quote, word),
          closing < sentence.words.size() ? closing : syntax::invalid_index};
}

/// The phrase of this sentence that names the quotation's speaker, or `invalid_index`.
WHOM_RARE inline std::size_t find_speaker(const syntax::Sentence& sentence, QuoteMarks quotation) {
  const bool opens = quotation.opening != syntax::invalid_index;
  const bool fragment =
      opens && quotation.opening > 0 && sentence.get_word(quotation.opening - 1).shape != text::Shape::punctuation;
  std::size_t speaker = opens ? find_speaker_before(sentence, quotation.opening) : syntax::invalid_index;
  if (fragment) return speaker;
  // "No," said Ana, "he is late."
  const std::size_t earlier =
      opens ? find_last_word_tagged(sentence, Tag::closing_quote, quotation.opening) : syntax::invalid_index;
  if (earlier != syntax::invalid_index) {
    const std::size_t interrupting = find_speaker_after(sentence, earlier);
    const syntax::Phrase& phrase = sentence.get_phrase(interrupting);
    bool alone = interrupting != syntax::invalid_index;
    for (std::size_t index = interrupting + 1;
         alone && sentence.get_phrase(index).first < quotation.opening && index < sentence.phrases.size(); ++index)
      alone = sentence.phrases[index].role != syntax::Role::subject;
    if (alone && phrase.head < quotation.opening) speaker = interrupting;
  }
  return speaker == syntax::invalid_index && quotation.closing != syntax::invalid_index
             ? find_speaker_after(sentence, quotation.closing)
             : speaker;
}

/// The speaker of the sentence's last quotation, or `invalid_index`.
inline std::size_t find_last_speaker(const syntax::Sentence& sentence) {
  const std::size_t mark = sentence.last_quote;
  if (mark >= sentence.words.size()) return syntax::invalid_index;
  const std::size_t inside = sentence.words[mark].tag == Tag::opening_quote ? mark + 1 : mark;
  return find_speaker(sentence, find_enclosing_quotation(sentence, inside));
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
