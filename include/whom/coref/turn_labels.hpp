// Recognises the speaker's label that opens a turn of a transcript or a chat: "Anna:" or "[10:02] Jo:".
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/mention_builder.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

class TurnLabels {
 public:
  void reset() { *this = {}; }

  /// One label may be a heading, such as "Tom Hale: A Life". A second shows a transcript.
  bool is_transcript() const { return label_count_ >= 2; }

  /// The label's words, with its last as the head. `first` is `invalid_index` if the sentence has none.
  WordSpan find_label(const syntax::Sentence& sentence) {
    if (sentence.words[0].has_mark(syntax::Word::starts_turn) || sentence.words[0].has_mark(syntax::Word::in_label))
      return find_marked_label(sentence);
    if (has_marked_turns_) return no_label;
    const std::size_t first = skip_timestamp(sentence, 0);
    std::size_t end = first;
    while (end < first + max_label_words && may_be_in_label(sentence.get_word(end))) ++end;
    const syntax::Word& suffix = sentence.get_word(end);  // "Speaker 2" or "Student A".
    const bool has_suffix = end > first && (suffix.shape == text::Shape::number ||
                                            (suffix.extent.length == 1 && text::is_capital(suffix.initial)));
    const std::size_t colon = skip_timestamp(sentence, end += has_suffix ? 1 : 0);
    if (end == first || !sentence.get_word(colon).is_any_of(syntax::Closed::colon) ||
        colon + 1 >= sentence.words.size())
      return no_label;
    // "Note:" and "Step 2:" are no speakers, unless others take turns around them.
    bool is_speaker =
        first > 0 || colon > end || (is_transcript() && sentence.words[0].has_mark(syntax::Word::starts_paragraph));
    for (std::size_t index = first; index < end - (has_suffix ? 1 : 0); ++index)
      is_speaker = is_speaker || is_personal_word(sentence.words[index]);
    if (!is_speaker) return no_label;
    label_count_ += is_transcript() ? 0 : 1;
    return {first, end - 1, end - 1};
  }

  /// The same for each use of a label.
  static std::uint32_t hash_label(const syntax::Sentence& sentence, WordSpan label) {
    std::uint32_t hash = 0;
    for (std::size_t index = label.first; index <= label.last; ++index) {
      const syntax::Word& word = sentence.words[index];
      hash = text::hash_block(hash, word.hash, static_cast<unsigned char>(word.initial));  // All numbers have one hash.
    }
    return hash;
  }

 private:
  static constexpr WordSpan no_label = {syntax::invalid_index};
  static constexpr std::size_t max_label_words = 4;
  static constexpr std::size_t max_timestamp_words = 9;

  /// For the labels that the transcript reader has found. One that starts no turn may be an ordinary word.
  WordSpan find_marked_label(const syntax::Sentence& sentence) {
    const syntax::Word& first = sentence.words[0];
    if (!first.has_mark(syntax::Word::starts_turn) && !(may_be_in_label(first) && is_personal_word(first)))
      return no_label;
    has_marked_turns_ = true;
    label_count_ = 2;
    std::size_t end = 0;
    while (sentence.get_word(end).has_mark(syntax::Word::in_label)) ++end;
    return end == 0 ? no_label : WordSpan{0, end - 1, end - 1};
  }

  static bool is_personal_word(const syntax::Word& word) {
    return !word.lexeme.is_listed() || word.lexeme.get_name_kind() == syntax::NameKind::person ||
           syntax::is_person(word.lexeme.get_category());
  }

  static bool may_be_in_label(const syntax::Word& word) {
    return is_one_of(word.shape, text::Shape::capitalised, text::Shape::upper) &&
           (word.lexeme.word_class.is_open() || word.is_any_of(syntax::Closed::the, syntax::Closed::particle));
  }

  /// The index after a time in brackets, or `index`.
  static std::size_t skip_timestamp(const syntax::Sentence& sentence, std::size_t index) {
    if (sentence.get_word(index).tag != Tag::opening_bracket ||
        sentence.get_word(index + 1).shape != text::Shape::number)
      return index;
    for (std::size_t end = index + 2; end < index + max_timestamp_words; ++end) {
      if (sentence.get_word(end).tag == Tag::closing_bracket) return end + 1;
    }
    return index;
  }

  unsigned label_count_ = 0;
  bool has_marked_turns_ = false;
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
