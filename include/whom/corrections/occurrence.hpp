// One pronoun, and the engine's state for the text before it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/context.hpp"
#include "whom/corrections/lesson.hpp"
#include "whom/corrections/preceding_text.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

struct Occurrence {
  const syntax::Sentence& sentence;
  std::size_t index;  ///< Among the sentence's phrases.
  const PrecedingText& text;

  Form get_form() const { return sentence.phrases[index].form; }
  std::size_t get_word() const { return sentence.phrases[index].head; }
  std::uint64_t get_start_offset() const { return sentence.words[get_word()].extent.start; }
  std::uint64_t get_sentence_start() const { return sentence.words[0].extent.start; }

  PronounContext make_context() const { return {sentence, index, text.get_phrases()}; }
  Passage make_passage() const { return text.get_keys().make_passage(sentence, get_word()); }

  bool may_refer_to(const TaughtPhrase& phrase) const {
    return phrase.exists() && phrase.extent.start >= get_min_antecedent_offset(get_start_offset()) &&
           phrase.extent.end() <= get_start_offset();
  }
};

/// The position of an answer that starts with this phrase, as `Lesson::overruled` counts.
inline std::uint8_t find_answer_position(const PronounContext& context, const Extent& first) {
  if (first.length == 0) return 0;
  const std::size_t position = context.find_position(first);
  return position != 0 ? static_cast<std::uint8_t>(position) : Lesson::distant_position;
}

}  // namespace detail::corrections
WHOM_END_NAMESPACE
