// Models of format 1, which has fixed offsets instead of sections. They are still used in place.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/description.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::models::format_1 {

inline constexpr std::uint32_t version = 1;
inline constexpr std::size_t checksum_offset = 12;  ///< Of everything after it.
inline constexpr std::size_t bucket_count_offset = 16;
inline constexpr std::size_t profile_count_offset = 20;
inline constexpr std::size_t case_bytes_offset = 24;
inline constexpr std::size_t header_bytes = 32;

/// Every file of this format was used with these.
inline constexpr Calibration calibration = {25, 15, 90, 32};
inline constexpr Thresholds thresholds = {700, 840, 910};

/// The row at which each group of features starts, and then the outputs.
inline constexpr unsigned tag_rows[] = {0, 3370};
inline constexpr unsigned role_rows[] = {0, 1260};
inline constexpr unsigned attachment_rows[] = {0, 1230, 2359, 2360};
inline constexpr unsigned entity_rows[] = {0, 900, 1500, 1958, 1970};
inline constexpr std::size_t network_bytes = 323392;

/// The format names no features, so this identifies those that it had: the result of `compute_features_digest` at that
/// time.
inline constexpr std::uint32_t features_digest = 0x90C8D186;

inline std::uint32_t compute_features_digest() {
  std::uint32_t digest = 0;
  for (const NetworkFormat& network : network_formats) {
    for (const DescriptionLine& line : network.get_lines(network.min_groups))
      digest = text::hash_block(digest, text::hash_word(line.name), line.number);
  }
  return digest;
}

/// A profile's second byte held the word class itself in six bits, below the verb frames.
struct WordClasses {
  constexpr WordClasses() {
    for (std::size_t number = 0; number < syntax::Lexicon::class_count; ++number) {
      bytes[syntax::Lexicon::word_class_bytes * number] = static_cast<unsigned char>(number % 64);
      bytes[syntax::Lexicon::word_class_bytes * number + 1] = static_cast<unsigned char>(number / 64);
    }
  }
  unsigned char bytes[syntax::Lexicon::class_count * syntax::Lexicon::word_class_bytes] = {};
};
inline constexpr WordClasses word_classes;

inline std::uint64_t compute_file_size(const unsigned char* file) {
  return header_bytes + syntax::Lexicon::class_count * syntax::Lexicon::tag_class_bytes + network_bytes +
         std::uint64_t{load_u32(file + bucket_count_offset)} * syntax::Lexicon::bucket_bytes +
         std::uint64_t{load_u32(file + profile_count_offset)} * syntax::Lexicon::profile_bytes +
         load_u32(file + case_bytes_offset);
}

/// Moves `cursor` past the network.
template <class Network>
nn::Weights consume_weights(const unsigned char*& cursor, Slice<const unsigned> first_rows) {
  const std::size_t groups = first_rows.size() - 1;
  nn::Weights weights = Network::with_groups(cursor, groups);
  for (std::size_t group = 0; group <= groups; ++group)
    weights.group_offsets[group < groups ? group : Network::group_count] +=
        static_cast<std::int32_t>((first_rows[group] - Network::get_first_row(group)) * Network::width);
  cursor += Network::width * (first_rows.back() + 2 * Network::output_count);
  return weights;
}

/// For a file that has passed `check_file`.
inline ModelTables read_tables(const unsigned char* file) {
  ModelTables tables;
  syntax::Lexicon& lexicon = tables.lexicon;
  lexicon.bucket_count = load_u32(file + bucket_count_offset);
  lexicon.profile_count = load_u32(file + profile_count_offset);
  lexicon.word_classes = word_classes.bytes;
  lexicon.tag_classes = file + header_bytes;
  const unsigned char* cursor = lexicon.tag_classes + syntax::Lexicon::class_count * syntax::Lexicon::tag_class_bytes;
  tables.tags = consume_weights<syntax::TagNetwork>(cursor, tag_rows);
  tables.roles = consume_weights<syntax::RoleNetwork>(cursor, role_rows);
  tables.attachment = consume_weights<syntax::AttachmentNetwork>(cursor, attachment_rows);
  tables.entities = consume_weights<feature::EntityNetwork>(cursor, entity_rows);
  lexicon.buckets = cursor;
  lexicon.profiles = cursor + lexicon.bucket_count * syntax::Lexicon::bucket_bytes;
  tables.cases = {lexicon.profiles + lexicon.profile_count * syntax::Lexicon::profile_bytes,
                  load_u32(file + case_bytes_offset)};
  tables.file = {file, static_cast<std::size_t>(compute_file_size(file))};
  tables.calibration = calibration;
  tables.thresholds = thresholds;
  return tables;
}

/// For a file with a whole header.
inline Status check_file(nn::Bytes file) {
  if (compute_features_digest() != features_digest) return Status::unsupported_version;
  const std::uint64_t expected = compute_file_size(file.data());
  if (file.size() != expected) return file.size() < expected ? Status::truncated : Status::corrupt;
  const bool whole = compute_checksum(&file[bucket_count_offset], file.size() - bucket_count_offset) ==
                     load_u32(&file[checksum_offset]);
  return whole ? Status::ok : Status::corrupt;
}

}  // namespace detail::models::format_1
WHOM_END_NAMESPACE
