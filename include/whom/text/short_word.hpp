// The fast path for the most frequent token: a few ASCII letters with an unambiguous end.
#pragma once

#include <cstdint>

#include "whom/core/bytes.hpp"
#include "whom/text/address.hpp"
#include "whom/text/words.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

constexpr bool ends_plain_word(char byte) {
  constexpr std::uint64_t terminators = 1ULL << ' ' | 1ULL << ',' | 1ULL << '\n' | 1ULL << '\r' | 1ULL << ';' |
                                        1ULL << '"' | 1ULL << '!' | 1ULL << '?' | 1ULL << ')';
  const auto code = static_cast<unsigned char>(byte);
  return code < 64 && ((terminators >> code) & 1U) != 0;
}

/// Returns 16 bytes, of which the first `count` are all ones and the rest are zeros.
inline const unsigned char* get_prefix_mask(unsigned count) {
  static constexpr unsigned char bytes[32] = {255, 255, 255, 255, 255, 255, 255, 255,
                                              255, 255, 255, 255, 255, 255, 255, 255};
  return bytes + 16 - count;
}

/// Equivalent to `TokenNormaliser` for a word of 1 to 15 ASCII letters.
WHOM_HOT_INLINE void normalise_ascii_word(const char* word, unsigned length, Token& token) {
  constexpr std::uint64_t lower_case = 0x2020202020202020U;
  const auto* bytes = reinterpret_cast<const unsigned char*>(word);
  token.hash = hash_block(0, (load_u64(bytes) | lower_case) & load_u64(get_prefix_mask(length)),
                          (load_u64(bytes + 8) | lower_case) & load_u64(get_prefix_mask(length) + 8));
  token.ending = (load_u32(bytes + length - 4) | 0x20202020U) & ~load_u32(get_prefix_mask(4) + length);
  token.shape = classify_shape(word[0] < 'a', word[length - 1] < 'a', length == 1);
}

constexpr bool is_plain_space(char byte) { return byte == ' ' || byte == '\n' || byte == '\r'; }

/// Whether a word is followed by "'s", a hyphen within its line, or a full stop that is not its own.
inline bool ends_before_mark(const char* word, unsigned length, std::uint32_t hash) {
  const char* rest = word + length;
  if (rest[0] == '-') return rest[1] > ' ';
  if (rest[0] == '\'') return rest[1] == 's' && rest[2] == ' ';
  if (rest[0] != '.') return rest[0] == ':' && is_plain_space(rest[1]);
  if (is_letter(rest[1]) || rest[1] == '.' || length == 1 || opens_address(word, length)) return false;
  const BoundaryClass boundary_class = get_boundary_class(hash);
  return boundary_class != BoundaryClass::abbreviation && boundary_class != BoundaryClass::before_number;
}

}  // namespace detail::text
WHOM_END_NAMESPACE
