// A network's sizes and features as a list of names and numbers, which is how a model's file records them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/models/feature/clusters/mention_features.hpp"
#include "whom/models/feature/clusters/speaker_features.hpp"
#include "whom/models/feature/entity_network.hpp"
#include "whom/models/tables.hpp"
#include "whom/syntax/attachment_network.hpp"
#include "whom/syntax/role_features.hpp"
#include "whom/syntax/tag_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::models {

/// A feature and its number of values, or a size.
struct DescriptionLine {
  const char* name = "";
  unsigned number = 0;
};

/// A description gives the width and the number of outputs, and then the features.
inline constexpr std::size_t size_lines = 2;

template <class Group>
constexpr std::size_t count_name_bytes(const Group& group) {
  std::size_t size = 0;
  for (const auto& feature : group) size += std::string_view(feature.name).size() + 1;
  return size;
}

/// The features' names, each with its terminator. GCC puts the literals of all constants in one section, so pointers
/// to those would link the names into every program.
template <const auto&... Groups>
struct FeatureNames {
  constexpr FeatureNames() {
    std::size_t size = 0;
    const auto add_names = [&](const auto& group) {
      for (const auto& feature : group) {
        for (const char* letter = feature.name; *letter != 0; ++letter) bytes[size++] = *letter;
        ++size;
      }
    };
    (add_names(Groups), ...);
  }

  char bytes[(count_name_bytes(Groups) + ...)] = {};
};

template <const auto&... Groups>
inline constexpr FeatureNames<Groups...> feature_names;

template <class Network>
struct Description;

template <std::size_t Width, std::size_t OutputCount, const auto&... Groups>
struct Description<nn::Network<Width, OutputCount, Groups...>> {
  constexpr Description() {
    std::size_t count = size_lines;
    const char* name = feature_names<Groups...>.bytes;
    const auto add_group = [&](const auto& group) {
      for (const auto& feature : group) {
        lines[count++] = {name, feature.values.count};
        name += std::string_view(feature.name).size() + 1;
      }
    };
    (add_group(Groups), ...);
  }

  DescriptionLine lines[size_lines + (nn::group_feature_count<Groups> + ...)] = {{"width", Width},
                                                                                 {"outputs", OutputCount}};
};

template <class Network>
inline constexpr Description<Network> network_description;

/// How many groups of features weights of `stored_bytes` were trained for. `max_count`, if no smaller count fits.
constexpr std::size_t count_groups(std::size_t stored_bytes, std::size_t min_count, std::size_t max_count,
                                   std::size_t (*bytes_with)(std::size_t groups)) {
  std::size_t count = min_count;
  while (count < max_count && bytes_with(count) != stored_bytes) ++count;
  return count;
}

/// What a model's file must hold for one network.
struct NetworkFormat {
  section::NetworkSections sections;
  std::size_t bytes;
  Slice<const DescriptionLine> lines;
  std::size_t min_groups;  ///< Those of format 1.
  std::size_t groups;
  std::size_t (*bytes_with)(std::size_t groups);
  std::size_t (*features_with)(std::size_t groups);
  nn::Weights (*weights_with)(const unsigned char* table, std::size_t groups);

  constexpr std::size_t count_stored_groups(std::size_t stored_bytes) const {
    return count_groups(stored_bytes, min_groups, groups, bytes_with);
  }
  constexpr Slice<const DescriptionLine> get_lines(std::size_t stored_groups) const {
    return {lines.data(), size_lines + features_with(stored_groups)};
  }
  /// In the order of their rows.
  constexpr Slice<const DescriptionLine> get_features() const {
    return {lines.data() + size_lines, lines.size() - size_lines};
  }
};

template <class Network>
constexpr NetworkFormat make_network_format(section::NetworkSections sections, std::size_t min_groups) {
  return {sections,
          Network::bytes,
          network_description<Network>.lines,
          min_groups,
          Network::group_count,
          Network::get_byte_count,
          Network::get_first_feature,
          Network::with_groups};
}

inline constexpr NetworkFormat tag_format = make_network_format<syntax::TagNetwork>(section::tags, 1);
inline constexpr NetworkFormat role_format = make_network_format<syntax::RoleNetwork>(section::roles, 1);
inline constexpr NetworkFormat attachment_format =
    make_network_format<syntax::AttachmentNetwork>(section::attachment, 3);
inline constexpr NetworkFormat entity_format = make_network_format<feature::EntityNetwork>(section::entities, 4);
inline constexpr NetworkFormat network_formats[] = {tag_format, role_format, attachment_format, entity_format};

inline constexpr NetworkFormat mention_format = make_network_format<clusters::MentionNetwork>(section::mentions, 1);
inline constexpr NetworkFormat antecedent_format =
    make_network_format<clusters::AntecedentNetwork>(section::antecedents, 2);
inline constexpr NetworkFormat speaker_format = make_network_format<clusters::SpeakerNetwork>(section::speakers, 2);
/// Only a tracker uses these, and a model may lack all three.
inline constexpr NetworkFormat cluster_formats[] = {mention_format, antecedent_format, speaker_format};

/// Consumes "NAME NUMBER\n" from the start of `text`, if it is there.
constexpr bool consume_line(std::string_view& text, const DescriptionLine& line) {
  const std::string_view name = line.name;
  std::size_t offset = 0;
  while (offset < name.size() && offset < text.size() && text[offset] == name[offset]) ++offset;
  if (offset < name.size() || offset == text.size() || text[offset] != ' ') return false;
  std::uint64_t number = 0;
  for (++offset; offset < text.size() && text[offset] >= '0' && text[offset] <= '9' && number <= line.number; ++offset)
    number = number * 10 + static_cast<unsigned>(text[offset] - '0');
  if (number != line.number || offset == text.size() || text[offset] != '\n') return false;
  text.remove_prefix(offset + 1);
  return true;
}

/// The name of the first line in which a file's description differs from the library's, or empty if none does.
constexpr std::string_view find_first_difference(std::string_view stored, Slice<const DescriptionLine> lines) {
  for (const DescriptionLine& line : lines) {
    if (!consume_line(stored, line)) return line.name;
  }
  // An extra line. Only plain letters are returned, since the name may be printed.
  std::size_t length = 0;
  while (length < stored.size() && (stored[length] == '_' || (stored[length] >= 'a' && stored[length] <= 'z')))
    ++length;
  return length > 0 || stored.empty() ? std::string_view(stored.data(), length) : "an unnamed feature";
}

}  // namespace detail::models
WHOM_END_NAMESPACE
