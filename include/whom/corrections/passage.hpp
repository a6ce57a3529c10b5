// The words around a pronoun, by which a lesson is located in a document that has been edited. They depend on no model,
// and on no punctuation, markup or sentence boundary before the pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/bytes.hpp"
#include "whom/core/checksum.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// Shifts a word into a window that holds one byte of each word's hash. No such byte is 0.
constexpr std::uint64_t shift_in_word(std::uint64_t window, const syntax::Word& word) {
  // Neither code nor punctuation counts, nor the blank past a sentence.
  const std::uint64_t shifted = window << 8U | ((word.hash & 0xFFU) | 1U);
  return select_if_below(static_cast<unsigned>(word.shape) - 1, static_cast<unsigned>(text::Shape::code) - 1, shifted,
                         window);
}

struct Passage {
  static constexpr std::size_t bytes = 28;
  static constexpr unsigned words_after = 4;

  std::uint64_t before = 0;      ///< The eight words before the pronoun, the nearest lowest.
  std::uint32_t after = 0;       ///< Up to four after it in its sentence.
  std::uint32_t opening = 0;     ///< The document prefix hash of the first sentence.
  std::uint64_t offset = 0;      ///< The pronoun's.
  std::uint32_t unique_for = 0;  ///< No similar pronoun occurs in this many bytes before it.
  std::uint32_t token_key =
      0;  ///< A 31-bit hash of the tokens up to the sentence's end, without offsets. 0 if unknown.

  /// What the index holds. It has only the two nearest words before, since a document's start may have no more.
  constexpr std::uint32_t compute_key() const { return after * 0x9E3779B1U + static_cast<std::uint16_t>(before); }

  /// Whether `other` has all these words.
  constexpr bool recurs_in(const Passage& other) const {
    std::uint64_t known = 0;
    while ((before & ~known) != 0) known = known << 8U | 0xFFU;
    return after == other.after && before == (other.before & known);
  }

  /// Whether `other` may be an earlier pronoun of this one's document, and not the same one after an edit.
  constexpr bool may_follow(const Passage& other) const {
    return opening == other.opening && other.offset < offset && offset - other.offset > unique_for;
  }

  static Passage read_record(const unsigned char* cursor) {
    const std::uint64_t offset = load_split_u64(cursor + 16) & ((std::uint64_t{1} << 48U) - 1);
    const std::uint32_t packed = load_u32(cursor + 24);
    const std::uint32_t token_key = (packed >> unique_for_bits) << 16U | load_u16(cursor + 22);
    return {load_split_u64(cursor),
            load_u32(cursor + 8),
            load_u32(cursor + 12),
            offset,
            packed & ((1U << unique_for_bits) - 1),
            token_key};
  }
  void write_record(unsigned char* cursor) const {
    store_split_u64(cursor, before);
    store_u32(cursor + 8, after);
    store_u32(cursor + 12, opening);
    store_split_u64(cursor + 16, offset);
    store_u16(cursor + 22, static_cast<std::uint16_t>(token_key));
    store_u32(cursor + 24, (token_key >> 16U) << unique_for_bits | unique_for);
  }

 private:
  static constexpr unsigned unique_for_bits = 17;
  static_assert(max_reach >> unique_for_bits == 0);

  static std::uint64_t load_split_u64(const unsigned char* cursor) {
    return load_u32(cursor) | std::uint64_t{load_u32(cursor + 4)} << 32U;
  }
  static void store_split_u64(unsigned char* cursor, std::uint64_t value) {
    store_u32(cursor, static_cast<std::uint32_t>(value));
    store_u32(cursor + 4, static_cast<std::uint32_t>(value >> 32U));
  }
};

/// The hashes that identify the latest sentence's position in its document.
class DocumentKeys {
 public:
  void begin_sentence(const syntax::Sentence& sentence) {
    std::uint32_t prefix_hash = prefix_hash_;
    std::uint32_t token_hash = token_hash_;
    std::uint64_t window = before_sentence_ = after_sentence_;
    for (const syntax::Word& word : sentence.words) {
      prefix_hash = rotate_left(prefix_hash, 5) + (word.hash ^ static_cast<std::uint32_t>(word.extent.start));
      token_hash = token_hash * 0x9E3779B1U + word.hash;
      window = shift_in_word(window, word);
    }
    prefix_hash_ = prefix_hash;
    token_hash_ = token_hash;
    after_sentence_ = window;
    if (opening_ == 0) opening_ = prefix_hash;
  }

  /// A hash of every token and its offset, to the end of this sentence.
  std::uint32_t get_document_prefix_hash() const { return prefix_hash_; }

  /// The passage around one of this sentence's words. `unique_for` is left to the caller.
  Passage make_passage(const syntax::Sentence& sentence, std::size_t word) const {
    std::uint64_t before = before_sentence_;
    for (std::size_t index = 0; index < word; ++index) before = shift_in_word(before, sentence.words[index]);
    return {before,   hash_words_after(sentence, word),
            opening_, sentence.words[word].extent.start,
            0,        token_hash_ >> 1U | 1U};
  }

  static std::uint32_t hash_words_after(const syntax::Sentence& sentence, std::size_t word) {
    constexpr std::uint64_t full = std::uint64_t{1} << 8 * (Passage::words_after - 1);
    std::uint64_t after = 0;
    // Four words are always needed, so only the rest waits on a test.
    WHOM_UNROLL
    for (unsigned count = 0; count < Passage::words_after; ++count)
      after = shift_in_word(after, sentence.get_word(++word));
    while (after < full && ++word < sentence.words.size()) after = shift_in_word(after, sentence.words[word]);
    return static_cast<std::uint32_t>(after);
  }

 private:
  std::uint64_t before_sentence_ = 0;
  std::uint64_t after_sentence_ = 0;
  std::uint32_t prefix_hash_ = 0;
  std::uint32_t token_hash_ = 0;
  std::uint32_t opening_ = 0;
};

/// A hash of the sentence's tokens, and of one word's index among them.
inline std::uint32_t compute_sentence_key(const syntax::Sentence& sentence, std::size_t word) {
  auto key = static_cast<std::uint32_t>(word);
  for (const syntax::Word& each : sentence.words) key = key * 0x9E3779B1U + each.hash;
  return key;
}

}  // namespace detail::corrections
WHOM_END_NAMESPACE
