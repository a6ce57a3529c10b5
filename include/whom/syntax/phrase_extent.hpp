// The extent of a run of words, adjusted so that it can be quoted alone.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// The emphasis characters that a run of words leaves unpaired.
struct UnpairedEmphasis {
  unsigned closers = 0;
  unsigned openers = 0;
};

inline UnpairedEmphasis count_unpaired_emphasis(const Sentence& sentence, std::size_t first, std::size_t last) {
  UnpairedEmphasis unpaired;
  for (std::size_t index = first; index < last; ++index) {
    const Word& word = sentence.words[index];
    const Word& next = sentence.words[index + 1];
    // Where nothing else separates two words, both have counted the same characters.
    const bool shared = word.extent.end() + word.get_closing_emphasis() == next.extent.start;
    const bool closes = !shared || unpaired.openers != 0 || word.shape != text::Shape::punctuation;
    const unsigned closers = closes ? word.get_closing_emphasis() : 0;
    const unsigned paired = closers < unpaired.openers ? closers : unpaired.openers;
    unpaired.openers -= paired;
    unpaired.closers += closers - paired;
    if (!shared || !closes) unpaired.openers += next.get_opening_emphasis();
  }
  return unpaired;
}

/// The words from `first` to `last`, with any quotation or emphasis mark next to them that pairs with one inside.
inline Extent get_quotable_extent(const Sentence& sentence, std::size_t first, std::size_t last, std::size_t head) {
  std::size_t from = first;
  std::size_t open_quote = invalid_index;
  unsigned marks = 0;
  for (std::size_t index = first; index < last; ++index) {
    const Word& word = sentence.words[index];
    marks |= word.marks | sentence.words[index + 1].marks;
    if (word.tag == Tag::opening_quote) open_quote = index;
    if (word.tag == Tag::closing_quote && open_quote == invalid_index) {
      from = sentence.get_word(first - 1).tag == Tag::opening_quote ? first - 1 : index < head ? index + 1 : first;
    }
    if (word.tag == Tag::closing_quote) open_quote = invalid_index;
  }
  if (open_quote != invalid_index && sentence.get_word(last + 1).tag == Tag::closing_quote) {
    ++last;
  } else if (open_quote < head) {
    from = open_quote + 1;
  }
  std::uint64_t start = sentence.words[from].extent.start;
  std::uint64_t end = sentence.words[last].extent.end();
  if (marks >= Word::opening_emphasis_unit) {
    const UnpairedEmphasis unpaired = count_unpaired_emphasis(sentence, from, last);
    if (unpaired.closers <= sentence.words[from].get_opening_emphasis()) start -= unpaired.closers;
    if (unpaired.openers <= sentence.words[last].get_closing_emphasis()) end += unpaired.openers;
  }
  const Extent& of_head = sentence.words[head].extent;
  return {start, static_cast<std::uint16_t>(end - start), static_cast<std::uint16_t>(of_head.head_start() - start),
          of_head.head_length, 0};
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
