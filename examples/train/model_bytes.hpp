// A model's sections while they are being made, and the two forms in which they are saved.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "section_writer.hpp"
#include "whom/models/load.hpp"

namespace train {

namespace models = whom::detail::models;
namespace nn = whom::detail::nn;
namespace syntax = whom::detail::syntax;

/// A model that the library rejected, with the part that it named.
inline std::runtime_error make_load_error(whom::Status status, const whom::ModelFault& error) {
  if (error.feature.empty()) {
    const std::string where = error.section.empty() ? "" : " in the section " + std::string(error.section);
    return std::runtime_error(whom::describe(status) + where);
  }
  return std::runtime_error("the network " + std::string(error.section) + " differs from this library's at " +
                            std::string(error.feature) + ", so train that stage too");
}

class ModelBytes {
 public:
  /// Blank networks, and no lexicon yet. Until they are fitted, the calibration and thresholds have default values.
  ModelBytes() {
    for (const models::NetworkFormat& network : models::network_formats) clear_network(network);
    set_case_base({});
    set_calibration(models::format_1::calibration);
    set_thresholds(models::format_1::thresholds);
  }

  /// From a file of either format. Its networks need not fit this library, and its other sections are kept.
  explicit ModelBytes(const Bytes& file) : ModelBytes() {
    whom::Model loaded;
    whom::ModelFault error;
    const whom::Status status =
        file.empty() ? whom::Status::truncated : whom::Model::load(file.data(), file.size(), loaded, error);
    if (status != whom::Status::ok && error.feature.empty()) throw make_load_error(status, error);
    if (whom::detail::load_u32(&file[models::version_offset]) == models::format_1::version) {
      copy_tables(loaded.get_tables());
    } else {
      copy_sections(nn::Sections(file.data()));
    }
  }

  Bytes& get_section(std::string_view name) { return sections_[std::string(name)]; }
  unsigned char* get_weights(const models::NetworkFormat& network) {
    return get_section(network.sections.weights).data();
  }

  void set_case_base(const Bytes& cases) { get_section(models::section::cases) = cases; }
  void set_calibration(const models::Calibration& losses) {
    set_numbers(models::section::calibration, {losses.loss_per_uncertainty, losses.loss_per_distance,
                                               losses.loss_without_name, losses.max_sentence_distance});
  }
  void set_thresholds(const models::Thresholds& minimum) {
    set_numbers(models::section::thresholds, {minimum.he_she, minimum.it, minimum.they});
  }
  void set_numbers(std::string_view name, const std::vector<std::uint16_t>& numbers) {
    Bytes& bytes = get_section(name) = Bytes(2 * numbers.size());
    for (std::size_t index = 0; index < numbers.size(); ++index)
      whom::detail::store_u16(&bytes[2 * index], numbers[index]);
  }

  /// Adds or replaces one record of the `linking` section.
  void set_linking_setting(const std::string& name, std::uint32_t thousandths) {
    Bytes record(nn::Settings::record_bytes);
    std::copy_n(name.begin(), std::min(name.size(), nn::Sections::name_bytes - 1), record.begin());
    whom::detail::store_u32(&record[nn::Sections::name_bytes], thousandths);
    Bytes& records = get_section(models::section::linking);
    std::size_t offset = 0;
    while (offset < records.size() && !std::equal(record.data(), &record[nn::Sections::name_bytes], &records[offset]))
      offset += record.size();
    records.resize(std::max(records.size(), offset + record.size()));
    std::copy(record.begin(), record.end(), &records[offset]);
  }

  /// Clears a network that was trained for other features.
  void clear_if_outdated(const models::NetworkFormat& network) {
    if (get_section(network.sections.features) != format_description(network)) clear_network(network);
  }

  /// The file, whether or not it would load.
  Bytes build_file() const { return join_sections(sections_); }

  /// Valid until the next call.
  whom::Model load_model() {
    file_ = build_file();
    whom::Model loaded;
    whom::ModelFault error;
    const whom::Status status = whom::Model::load(file_.data(), file_.size(), loaded, error);
    if (status != whom::Status::ok) throw make_load_error(status, error);
    return loaded;
  }

  void write_binary(std::ostream& output) {
    const auto bytes = load_model().bytes();
    output.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  }

  /// As 64-bit words, which compile ten times as fast as bytes.
  void write_header(std::ostream& output) {
    const auto bytes = load_model().bytes();
    std::vector<unsigned char> padded(bytes.begin(), bytes.end());
    padded.resize((padded.size() + 7) / 8 * 8);
    output << "// Generated by examples/train. Do not edit. docs/model.md credits the data that it was trained on.\n"
              "#pragma once\n\n#include <cstdint>\n\n#include \"whom/core/config.hpp\"\n\n"
              "#ifndef WHOM_NO_DEFAULT_MODEL\nWHOM_BEGIN_NAMESPACE\nnamespace detail::models {\n\n// clang-format off\n"
              "alignas(64) inline constexpr std::uint64_t default_tables[] = {\n"
           << std::hex;
    for (std::size_t word = 0; word < padded.size() / 8; ++word) {
      output << "0x" << whom::detail::load_u64(&padded[8 * word]) << (word % 32 == 31 ? ",\n" : ",");
    }
    output << "};\n// clang-format on\n\n}  // namespace detail::models\nWHOM_END_NAMESPACE\n#endif\n";
  }

 private:
  static Bytes format_description(const models::NetworkFormat& network) {
    std::string text;
    for (const models::DescriptionLine& line : network.lines)
      text += line.name + (" " + std::to_string(line.number)) + "\n";
    return {text.begin(), text.end()};
  }

  void clear_network(const models::NetworkFormat& network) {
    get_section(network.sections.features) = format_description(network);
    get_section(network.sections.weights) = Bytes(network.bytes);
  }

  void copy_section(std::string_view name, const unsigned char* bytes, std::size_t size) {
    get_section(name).assign(bytes, bytes + size);
  }

  void copy_sections(const nn::Sections& sections) {
    for (std::size_t index = 0; index < sections.get_section_count(); ++index) {
      const std::string_view name = sections.get_name(index);
      if (sections.verify_section(name) != whom::Status::ok) throw make_load_error(whom::Status::corrupt, {name, {}});
      copy_section(name, sections.find_section(name).data(), sections.find_section(name).size());
    }
  }

  /// Leaves out the rows that no feature owns. The groups that the model lacks get weights of zero.
  template <class Network>
  void copy_weights(const nn::Weights& stored, const models::NetworkFormat& to) {
    const Network network(stored);
    unsigned char* next = get_weights(to);
    for (std::size_t group = 0; group < Network::group_count; ++group) {
      const std::size_t start = Network::get_first_row(group) * Network::width;
      const std::size_t size = Network::get_first_row(group + 1) * Network::width - start;
      next = network.has_group(group) ? std::copy_n(network.get_group_table(group) + start, size, next)
                                      : std::fill_n(next, size, static_cast<unsigned char>(nn::row_zero_point));
    }
    std::copy_n(network.get_output_weights(0), 2 * Network::width * Network::output_count, next);
  }

  void copy_tables(const models::ModelTables& tables) {
    using syntax::Lexicon;
    const Lexicon& lexicon = tables.lexicon;
    copy_section(models::section::words, lexicon.buckets, lexicon.bucket_count * Lexicon::bucket_bytes);
    copy_section(models::section::profiles, lexicon.profiles, lexicon.profile_count * Lexicon::profile_bytes);
    copy_section(models::section::tag_classes, lexicon.tag_classes, Lexicon::class_count * Lexicon::tag_class_bytes);
    copy_section(models::section::word_classes, lexicon.word_classes, Lexicon::class_count * Lexicon::word_class_bytes);
    copy_section(models::section::cases, tables.cases.data(), tables.cases.size());
    copy_weights<whom::detail::syntax::TagNetwork>(tables.tags, models::tag_format);
    copy_weights<whom::detail::syntax::RoleNetwork>(tables.roles, models::role_format);
    copy_weights<whom::detail::syntax::AttachmentNetwork>(tables.attachment, models::attachment_format);
    copy_weights<whom::detail::feature::EntityNetwork>(tables.entities, models::entity_format);
  }

  SectionMap sections_;
  Bytes file_;
};

}  // namespace train
