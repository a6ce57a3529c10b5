// A token stores no text: only its extent, a hash of its spelling and a few flags.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/extent.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

enum class Shape : std::uint8_t {
  none,
  lower,
  capitalised,
  upper,
  caseless,  ///< A word of a sentence that is all capitals or has none.
  number,
  code,  ///< Letters with digits, an address, or another script.
  punctuation,
};

struct Token {
  enum Mark : std::uint16_t {
    spaced = 1,  ///< White space precedes it.
    starts_sentence = 2,
    starts_paragraph = 4,
    abbreviation = 8,              ///< It ends with its own full stop.
    code_span = 16,                ///< A span of program code, which is one noun whatever it spells.
    verbatim = 32,                 ///< Changing it could break the document, as in a link's label.
    continues_word = 64,           ///< Only markup separates it from the previous word: "<b>T</b>he".
    no_participle = 128,           ///< Of a verb's base form after "'d": "go", but not "come" or "put".
    opening_emphasis_unit = 256,   ///< The two bits from here count the emphasis characters just before it.
    closing_emphasis_unit = 1024,  ///< The same for those just after it.
    starts_phrase = 4096,          ///< It starts a name that the words before it are not part of.
    single_quote = 4096,           ///< Of a quotation mark.
    in_label = 8192,               ///< It is part of a speaker's label, by a transcript's syntax.
    starts_turn = 16384,           ///< Without `in_label`, the turn's speaker is unknown.
  };

  Extent extent;
  std::uint32_t hash = 0;    ///< Of the spelling without case or accents.
  std::uint32_t ending = 0;  ///< The last four such bytes, the last one highest.
  std::uint16_t marks = 0;
  Shape shape = Shape::none;

  constexpr bool has_mark(Mark mark) const { return (marks & mark) != 0; }
  constexpr void add_mark(unsigned mark) { marks = static_cast<std::uint16_t>(marks | mark); }
  constexpr unsigned get_opening_emphasis() const { return (marks / opening_emphasis_unit) & 3U; }
  constexpr unsigned get_closing_emphasis() const { return (marks / closing_emphasis_unit) & 3U; }
  /// `letters` has one to four lower-case letters.
  template <std::size_t Size>
  WHOM_ALWAYS_INLINE constexpr bool ends_with(const char (&letters)[Size]) const {
    std::uint32_t expected = static_cast<unsigned char>(letters[0]);
    if constexpr (Size > 2) expected |= std::uint32_t{static_cast<unsigned char>(letters[1])} << 8U;
    if constexpr (Size > 3) expected |= std::uint32_t{static_cast<unsigned char>(letters[2])} << 16U;
    if constexpr (Size > 4) expected |= std::uint32_t{static_cast<unsigned char>(letters[3])} << 24U;
    return ending >> 8 * (5 - Size) == expected;
  }
  constexpr char get_last_letter() const { return static_cast<char>(ending >> 24U); }
};

/// Adds sixteen bytes to a hash. Saved models and memories hold these hashes, so the function never changes.
constexpr std::uint32_t hash_block(std::uint32_t hash, std::uint64_t low, std::uint64_t high) {
  std::uint64_t mixed = low * 0x9E3779B97F4A7C15U + (high + hash) * 0xC2B2AE3D27D4EB4FU;
  mixed ^= mixed >> 31U;
  return static_cast<std::uint32_t>((mixed * 0xD6E8FEB86659FD93U) >> 32U);
}

/// The hash of an ASCII spelling, whatever its case.
constexpr std::uint32_t hash_bytes(const char* spelling, std::size_t size) {
  std::uint32_t hash = 0;
  for (std::size_t start = 0; start < size; start += 16) {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    for (std::size_t index = size - start < 16 ? size : start + 16; index-- > start;) {
      high = high << 8U | low >> 56U;
      low = low << 8U | static_cast<unsigned char>(spelling[index]) | 0x20U;
    }
    hash = hash_block(hash, low, high);
  }
  return hash;
}

constexpr std::uint32_t hash_word(std::string_view spelling) { return hash_bytes(spelling.data(), spelling.size()); }

// Every variant of these marks is spelled one way.
inline constexpr std::uint32_t opening_quote = hash_word("``");
inline constexpr std::uint32_t closing_quote = hash_word("''");
inline constexpr std::uint32_t any_quote = hash_word("\"");
inline constexpr std::uint32_t apostrophe = hash_word("'");
inline constexpr std::uint32_t opening_bracket = hash_word("(");
inline constexpr std::uint32_t closing_bracket = hash_word(")");
inline constexpr std::uint32_t dash = hash_word("--");
inline constexpr std::uint32_t hyphen = hash_word("-");
inline constexpr std::uint32_t ellipsis = hash_word("...");
inline constexpr std::uint32_t full_stop = hash_word(".");
inline constexpr std::uint32_t question_mark = hash_word("?");
inline constexpr std::uint32_t exclamation_mark = hash_word("!");
inline constexpr std::uint32_t comma = hash_word(",");
inline constexpr std::uint32_t semicolon = hash_word(";");
inline constexpr std::uint32_t colon = hash_word(":");
inline constexpr std::uint32_t any_number = hash_word("00");
inline constexpr std::uint32_t any_year = hash_word("0000");
inline constexpr std::uint32_t any_address = hash_word("://");

}  // namespace detail::text
WHOM_END_NAMESPACE
