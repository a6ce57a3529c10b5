// Decides, from the tokens so far, whether the next one starts a sentence.
#pragma once

#include <cstdint>

#include "whom/text/words.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

class SentenceSplitter {
 public:
  /// `text` starts with the token, and has the window's look-ahead.
  WHOM_HOT_INLINE void observe_word(Token& token, const char* text) {
    if (pending_ != PendingBoundary::none) resolve_pending_boundary(token, text);
  }

  /// Whether the tokens so far end a sentence, whatever follows.
  bool is_at_sentence_end() const {
    return pending_ == PendingBoundary::stop || pending_ == PendingBoundary::exclamation;
  }
  void observe_line_break() {
    if (pending_ == PendingBoundary::none) pending_ = PendingBoundary::maybe;
  }

  void observe_token(Token& token, const char* text) {
    const std::uint32_t hash = token.shape == Shape::punctuation ? token.hash : 0;
    if (hash == closing_quote || hash == closing_bracket || hash == apostrophe) {
      if (pending_ == PendingBoundary::exclamation) pending_ = PendingBoundary::quoted_exclamation;
    } else if (hash == full_stop) {
      pending_ = PendingBoundary::stop;
    } else if (hash == question_mark || hash == exclamation_mark) {
      pending_ = PendingBoundary::exclamation;
    } else if (hash == ellipsis) {
      pending_ = PendingBoundary::maybe;
    } else if (hash == comma || hash == semicolon || hash == colon) {
      pending_ = PendingBoundary::none;
    } else {
      observe_word(token, text);
      if (token.has_mark(Token::abbreviation) && !precedes_name(token.hash)) pending_ = PendingBoundary::abbreviation;
    }
  }

 private:
  enum class PendingBoundary : std::uint8_t { none, stop, exclamation, quoted_exclamation, maybe, abbreviation };

  /// After these titles even "He" is a name.
  static constexpr bool precedes_name(std::uint32_t hash) {
    constexpr std::uint32_t titles[] = {hash_word("mr"), hash_word("mrs"), hash_word("ms"), hash_word("dr"),
                                        hash_word("prof")};
    bool found = false;
    for (const std::uint32_t title : titles) found = found || hash == title;
    return found;
  }

  /// Whether the text is a name, a verb in the past and a stop or a comma, as after `"Is he late?"` in `Tom asked.`
  static bool names_speaker(const char* text) {
    constexpr std::size_t max_name_bytes = 48;
    std::size_t offset = 1;
    for (; !is_lower_case(text[offset]) || is_letter(text[offset - 1]); ++offset) {
      if (offset == max_name_bytes || !(is_letter(text[offset]) || is_in_set(text[offset], " .\r\n"))) return false;
    }
    const std::string_view verb = get_leading_letters(text + offset, max_name_bytes / 3);
    const char* end = verb.data() + verb.size();
    return verb.size() > 3 && end[-1] == 'd' && (end[-2] == 'e' || end[-2] == 'i') && (*end == '.' || *end == ',');
  }

  WHOM_OUT_OF_LINE void resolve_pending_boundary(Token& token, const char* text) {
    const bool capitalised = token.shape == Shape::capitalised;
    const bool is_ambiguous = pending_ == PendingBoundary::maybe || pending_ == PendingBoundary::quoted_exclamation;
    bool starts = !is_ambiguous || capitalised || token.hash == opening_quote;
    if (pending_ == PendingBoundary::quoted_exclamation && capitalised) {
      starts = get_boundary_class(token.hash) == BoundaryClass::subject_pronoun || !names_speaker(text);
    }
    if (pending_ == PendingBoundary::abbreviation) {
      const BoundaryClass boundary_class = get_boundary_class(token.hash);
      starts =
          boundary_class == BoundaryClass::subject_pronoun || (boundary_class == BoundaryClass::opener && capitalised);
    }
    if (starts) token.add_mark(Token::starts_sentence);
    pending_ = PendingBoundary::none;
  }

  PendingBoundary pending_ = PendingBoundary::none;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
