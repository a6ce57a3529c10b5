// Decides whether a line break with no punctuation ends a heading or a speaker's turn, or only wraps a sentence.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/segment.hpp"
#include "whom/text/words.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// Whether the line starts with up to three capitalised words and a colon, after an optional time in brackets.
WHOM_OUT_OF_LINE constexpr bool starts_with_speaker_label(LookaheadView line) {
  constexpr unsigned max_word_count = 3;
  if (line.get_view().find(':') == std::string_view::npos) return false;
  line = line.drop_first(line.count_leading("[]0123456789:*_ "));
  for (unsigned word_count = 0; word_count < max_word_count && is_capital(line[0]); ++word_count) {
    line = line.drop_first(line.count_leading(is_word_byte));
    line = line.drop_first(line.count_leading(".*_"));
    if (line[0] == ':') return is_in_set(line[1], " \t*_");
    line = line.drop_first(1);
  }
  return false;
}

inline constexpr std::string_view title_particle_spellings = "a an the and or of in on at to for by with from s";
inline constexpr WordList<count_words(title_particle_spellings)> title_particles{title_particle_spellings};

/// Whether each word of the line has a capital, or is one that titles leave without.
constexpr bool is_title_case(LookaheadView line) {
  for (std::size_t offset = 0; offset < line.size(); ++offset) {
    if (!is_lower_case(line[offset]) || is_word_byte(line[offset - 1])) continue;
    const LookaheadView rest = line.drop_first(offset);
    if (title_particles.find_group(hash_word({rest.data(), rest.count_leading(is_word_byte)})) == 0) return false;
  }
  return true;
}

/// Whether a line whose last byte is `last_byte` ends in a word that is not an article or a pronoun.
constexpr bool may_end_heading(char last_byte, const ScanContext& context) {
  return (is_alphanumeric(last_byte) || is_emphasis(last_byte)) &&
         get_boundary_class(context.previous) < BoundaryClass::opener;
}

class LineBoundary {
 public:
  /// Call it for each line that starts a sentence. `offset` is where `line` starts in the document.
  WHOM_OUT_OF_LINE void start_sentence_line(LookaheadView line, std::uint64_t offset, bool starts_paragraph) {
    line_start_ = offset;
    in_transcript_ = (in_transcript_ && !starts_paragraph) || starts_with_speaker_label(line);
    is_title_ = is_title_case(line);
  }

  /// Whether the line break at `offset`, before `next_line`, ends a sentence. `ends_in_content_word` says that the
  /// line's last token could end a heading.
  bool ends_sentence(LookaheadView next_line, std::uint64_t offset, bool ends_in_content_word) const {
    if (in_transcript_ && starts_with_speaker_label(next_line)) return true;
    return ends_in_content_word && is_capital(next_line[0]) && is_heading(offset - line_start_, next_line);
  }

 private:
  bool is_heading(std::uint64_t size, LookaheadView next_line) const {
    constexpr std::size_t min_wrap_column = 60;
    constexpr std::size_t max_heading_bytes = 48;
    constexpr std::size_t max_word_size = 24;
    // Wrapping would have fitted the next word on the line.
    if (next_line.size() > size + max_word_size) return is_title_ || size <= max_heading_bytes;
    if (size + 1 + next_line.find(" ") > min_wrap_column) return false;
    // In a text of capitals, every line is in title case.
    if (is_title_ && next_line.count_leading([](char byte) { return !is_lower_case(byte); }) < next_line.size())
      return true;
    const LookaheadView word = next_line.take_first(next_line.count_leading(is_letter));
    const bool opens_sentence = !is_capital(word[1]) && word.size() > 1 &&
                                get_boundary_class(hash_word(word.get_view())) >= BoundaryClass::opener;
    return size <= max_heading_bytes && (opens_sentence || word.size() == next_line.size());
  }

  std::uint64_t line_start_ = 0;
  bool in_transcript_ = false;
  bool is_title_ = false;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
