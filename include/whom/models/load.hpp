// Validates a model's file. It is separate from `Model` because it depends on every stage's features.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/cobweb/view.hpp"
#include "whom/coref/paper_answers.hpp"
#include "whom/models/description.hpp"
#include "whom/models/format_1.hpp"
#include "whom/models/model.hpp"
#include "whom/models/transformer_tables.hpp"
#include "whom/nn/settings.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::models {

/// A section holds one record of this size, or any number of them.
struct SectionFormat {
  std::string_view name;
  std::size_t record_bytes;
  bool repeats;
};

inline constexpr SectionFormat section_formats[] = {
    {section::words, syntax::Lexicon::bucket_bytes, true},
    {section::profiles, syntax::Lexicon::profile_bytes, true},
    {section::tag_classes, syntax::Lexicon::class_count* syntax::Lexicon::tag_class_bytes, false},
    {section::word_classes, syntax::Lexicon::class_count* syntax::Lexicon::word_class_bytes, false},
    {section::cases, 1, true},
    {section::calibration, Calibration::bytes, false},
    {section::thresholds, Thresholds::bytes, false},
};

inline Status check_section(const nn::Sections& sections, const SectionFormat& format, ModelFault& error) {
  const std::size_t size = sections.find_section(format.name).size();
  const bool fits = format.repeats ? size % format.record_bytes == 0 : size == format.record_bytes;
  if (fits && sections.verify_section(format.name) == Status::ok) return Status::ok;
  error.section = format.name;
  return Status::corrupt;
}

inline Status check_network(const nn::Sections& sections, const NetworkFormat& format, ModelFault& error) {
  if (check_section(sections, {format.sections.features, 1, true}, error) != Status::ok) return Status::corrupt;
  const nn::Bytes stored = sections.find_section(format.sections.features);
  const std::size_t groups = format.count_stored_groups(sections.find_section(format.sections.weights).size());
  const std::string_view differing =
      find_first_difference({reinterpret_cast<const char*>(stored.data()), stored.size()}, format.get_lines(groups));
  if (differing.empty())
    return check_section(sections, {format.sections.weights, format.bytes_with(groups), false}, error);
  error = {format.sections.weights, differing};
  return Status::unsupported_version;
}

inline Status check_cluster_sections(const nn::Sections& sections, ModelFault& error) {
  bool has_network = false;
  for (const NetworkFormat& format : cluster_formats)
    has_network = has_network || sections.find_section(format.sections.weights).data() != nullptr;
  Status status = Status::ok;
  for (const NetworkFormat& format : cluster_formats) {
    if (has_network && status == Status::ok) status = check_network(sections, format, error);
  }
  const bool has_settings = status == Status::ok && sections.find_section(section::linking).data() != nullptr;
  return has_settings ? check_section(sections, {section::linking, nn::Settings::record_bytes, true}, error) : status;
}

inline Status check_sections(nn::Bytes file, ModelFault& error) {
  Status status = nn::Sections::check_directory(file);
  const nn::Sections sections(file.data());
  for (const NetworkFormat& format : network_formats) {
    if (status == Status::ok) status = check_network(sections, format, error);
  }
  for (const SectionFormat& format : section_formats) {
    if (status == Status::ok) status = check_section(sections, format, error);
  }
  if (status != Status::ok) return status;
  const bool has_nicknames = sections.find_section(section::nicknames).data() != nullptr;
  if (has_nicknames && check_section(sections, {section::nicknames, 1, true}, error) != Status::ok)
    return Status::corrupt;
  const bool large = sections.find_section(section::encoder).data() != nullptr;
  return large ? check_section(sections, {section::encoder, 1, true}, error) : check_cluster_sections(sections, error);
}

inline Status check_file(nn::Bytes file, ModelFault& error) {
  for (std::size_t index = 0; index < sizeof magic && index < file.size(); ++index) {
    if (file[index] != ((magic >> (8 * index)) & 0xFFU)) return Status::foreign_format;
  }
  if (file.size() < nn::Sections::header_bytes) return Status::truncated;
  const std::uint32_t stored_version = load_u32(&file[version_offset]);
  if (stored_version == format_1::version) return format_1::check_file(file);
  const bool is_known = stored_version >= first_sectioned_version && stored_version <= version;
  return is_known ? check_sections(file, error) : Status::unsupported_version;
}

/// It reads `Format` at compile time only, so that a program that validates no file does not link the feature names.
template <const NetworkFormat& Format>
nn::Weights find_weights(const unsigned char* file) {
  constexpr NetworkFormat format = Format;
  constexpr std::string_view name = format.sections.weights;
  const nn::Bytes stored = nn::Sections(file).find_section(name);
  return format.weights_with(stored.data(),
                             count_groups(stored.size(), format.min_groups, format.groups, format.bytes_with));
}

/// As `read_tables`, for a file that may lack the latest groups of features.
inline ModelTables read_tables_of_any_version(const unsigned char* file) {
  if (load_u32(file + version_offset) == format_1::version) return format_1::read_tables(file);
  ModelTables tables = read_tables(file);
  tables.tags = find_weights<tag_format>(file);
  tables.roles = find_weights<role_format>(file);
  tables.attachment = find_weights<attachment_format>(file);
  tables.entities = find_weights<entity_format>(file);
  return tables;
}

inline ModelTables attach_case_vote(ModelTables tables) {
  constexpr std::size_t case_vote = nn::find_feature_index(syntax::anchor_features, "case_vote");
  const syntax::AttachmentNetwork network(tables.attachment);
  if (!tables.cases.empty() && !network.ignores_feature<syntax::anchor_features, case_vote>())
    tables.compute_case_vote = resolve::compute_case_vote;
  return tables;
}

/// For a large model. Only with `verifies` does it check the contents of the tensors.
inline bool read_transformer_tables(const ModelTables& tables, bool verifies, TransformerTables& transformer) {
  const bool has_names = load_u32(&tables.file[version_offset]) > first_sectioned_version;
  return TransformerTableReader({tables.file.data(), tables.encoder, has_names, verifies}, transformer).read_tables();
}

/// The name of a section that holds a number out of range, or empty.
inline std::string_view find_invalid_section(const ModelTables& tables) {
  if (!tables.lexicon.is_valid()) return section::words;
  if (!syntax::TagNetwork(tables.tags).is_valid()) return section::tags.weights;
  if (!syntax::RoleNetwork(tables.roles).is_valid()) return section::roles.weights;
  if (!syntax::AttachmentNetwork(tables.attachment).is_valid()) return section::attachment.weights;
  if (!feature::EntityNetwork(tables.entities).is_valid()) return section::entities.weights;
  if (!tables.calibration.is_valid()) return section::calibration;
  if (!tables.thresholds.is_valid()) return section::thresholds;
  TransformerTables unused;
  if (tables.encoder.data() != nullptr && !read_transformer_tables(tables, true, unused)) return section::encoder;
  const bool opens =
      tables.cases.empty() || cobweb::View().open(tables.cases.data(), tables.cases.size()) == Status::ok;
  return opens ? std::string_view() : section::cases;
}

/// The same for the networks that build clusters.
inline std::string_view find_invalid_cluster_section(const Model& tables) {
  const auto get_weights = [&](section::NetworkSections names) {
    return nn::Weights{tables.section(names.weights).data()};
  };
  if (tables.is_large() || get_weights(section::mentions).table == nullptr) return {};
  if (!clusters::MentionNetwork(get_weights(section::mentions)).is_valid()) return section::mentions.weights;
  if (!clusters::AntecedentNetwork(get_weights(section::antecedents)).is_valid()) return section::antecedents.weights;
  return clusters::SpeakerNetwork(get_weights(section::speakers)).is_valid() ? std::string_view()
                                                                             : section::speakers.weights;
}

}  // namespace detail::models

inline Model Model::trusting(const unsigned char* bytes) {
  return Model(detail::models::attach_case_vote(detail::models::read_tables_of_any_version(bytes)));
}

inline Status Model::load(const void* data, std::size_t size, Model& loaded, ModelFault& error) {
  error = {};
  if (data == nullptr) return Status::null_pointer;
  const auto* bytes = static_cast<const unsigned char*>(data);
  if (const Status status = detail::models::check_file({bytes, size}, error); status != Status::ok) return status;
  const Model candidate = trusting(bytes);
  error.section = detail::models::find_invalid_section(candidate.tables_);
  if (error.section.empty()) error.section = detail::models::find_invalid_cluster_section(candidate);
  if (!error.section.empty()) return Status::corrupt;
  loaded = candidate;
  return Status::ok;
}

inline Status Model::load(const void* data, std::size_t size, Model& loaded) {
  ModelFault unused;
  return load(data, size, loaded, unused);
}

WHOM_END_NAMESPACE
