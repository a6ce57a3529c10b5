// A model's words: a hash table from each to its profile, which many words share.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/bytes.hpp"
#include "whom/core/simd.hpp"
#include "whom/syntax/lexeme.hpp"
#include "whom/syntax/tag.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// Never 0, which marks an empty slot.
constexpr std::uint16_t compute_fingerprint(std::uint32_t hash) {
  return static_cast<std::uint16_t>((hash & 0xFFFFU) == 0 ? 1 : hash);
}
/// A word is in this bucket, or in the next if this one is full.
constexpr std::size_t get_bucket_index(std::uint32_t hash, std::size_t buckets) {
  return static_cast<std::size_t>(std::uint64_t{hash} * (buckets - 1) >> 32U);
}

struct Lexicon {
  /// A bucket holds its fingerprints, and then their profile numbers.
  static constexpr std::size_t bucket_words = 8;
  static constexpr std::size_t profile_numbers_offset = 2 * bucket_words;
  static constexpr std::size_t bucket_bytes = 2 * profile_numbers_offset;
  /// A profile holds the numbers of a tag class and a word class, and then a lexeme's sense and usage.
  static constexpr std::size_t profile_bytes = 4;
  static constexpr unsigned class_count = 256;
  /// Seven bytes with a bit for each tag that its words take, and then the most frequent tag.
  static constexpr std::size_t tag_class_bytes = 8;
  /// A lexeme's word class, and its verb frames with its sense.
  static constexpr std::size_t word_class_bytes = 2;
  /// Each profile below this number belongs to one common word.
  static constexpr unsigned common_words = 1000;

  const unsigned char* buckets = nullptr;
  const unsigned char* profiles = nullptr;
  const unsigned char* tag_classes = nullptr;
  const unsigned char* word_classes = nullptr;
  std::uint32_t bucket_count = 0;
  std::uint32_t profile_count = 0;

  /// Prefetches the bucket that `find_profile` will read.
  WHOM_HOT_INLINE void prefetch_bucket(std::uint32_t hash) const {
    prefetch(buckets + get_bucket_index(hash, bucket_count) * bucket_bytes);
  }

  /// The number of the word's profile, or 0.
  WHOM_HOT_INLINE unsigned find_profile(std::uint32_t hash) const {
    const unsigned char* bucket = buckets + get_bucket_index(hash, bucket_count) * bucket_bytes;
    std::size_t slot = simd::find_lane(bucket, compute_fingerprint(hash));
    if (slot == bucket_words) {
      bucket += bucket_bytes;
      slot = simd::find_lane(bucket, compute_fingerprint(hash));
      if (slot == bucket_words) return 0;
    }
    return load_u16(bucket + profile_numbers_offset + 2 * slot);
  }

  WHOM_HOT_INLINE Lexeme get_lexeme(std::size_t number) const {
    const unsigned char* profile = profiles + number * profile_bytes;
    const unsigned char* word_class = word_classes + profile[1] * word_class_bytes;
    return {profile[0], {word_class[0]}, profile[2], profile[3], word_class[1]};
  }

  TagSet get_allowed_tags(std::size_t tag_class) const {
    return load_u64(tag_classes + tag_class * tag_class_bytes) << 8U >> 8U;
  }
  std::uint8_t get_most_frequent_tag(std::size_t tag_class) const {
    return tag_classes[(tag_class + 1) * tag_class_bytes - 1];
  }

  /// Whether every number in the tables is in range.
  bool is_valid() const {
    bool is_valid = bucket_count >= 2 && profile_count >= 1;
    for (std::size_t number = 0; number < class_count; ++number)
      is_valid = is_valid && get_allowed_tags(number) != 0 && get_allowed_tags(number) >> tag_count == 0 &&
                 get_most_frequent_tag(number) < tag_count;
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
      const unsigned char* numbers = buckets + bucket * bucket_bytes + profile_numbers_offset;
      for (std::size_t slot = 0; slot < bucket_words; ++slot)
        is_valid = is_valid && load_u16(numbers + 2 * slot) < profile_count;
    }
    for (std::size_t number = 0; number < profile_count; ++number)
      is_valid = is_valid && get_lexeme(number).word_class.number < WordClass::count;
    return is_valid;
  }
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
