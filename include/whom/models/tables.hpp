// The address of each of a model's tables, and the sections that hold them. docs/model-format.md gives the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/models/calibration.hpp"
#include "whom/nn/feature_network.hpp"
#include "whom/nn/sections.hpp"
#include "whom/syntax/syntax_tables.hpp"
#include "whom/text/character.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {
struct Sentence;
}
namespace detail::resolve {
struct Vote;
}
namespace detail::models {

inline constexpr std::uint64_t magic = 0x4C444F4D6D6F6877;  // "whomMODL"
inline constexpr std::size_t version_offset = 8;
inline constexpr std::uint32_t version = 3;
/// Format 2 differs only in its encoder, which is one section without names.
inline constexpr std::uint32_t first_sectioned_version = 2;

namespace section {
inline constexpr std::string_view words = "words";
inline constexpr std::string_view profiles = "profiles";
inline constexpr std::string_view tag_classes = "tag_classes";
inline constexpr std::string_view word_classes = "word_classes";
inline constexpr std::string_view cases = "cases";
inline constexpr std::string_view calibration = "calibration";
inline constexpr std::string_view thresholds = "thresholds";
inline constexpr std::string_view encoder = "encoder";  ///< Only a large model has it.

inline constexpr std::string_view nicknames = "nicknames";  ///< Optional, and read only by a large model.

/// A network has two: its weights, and the sizes and features that they were trained for.
struct NetworkSections {
  std::string_view weights;
  std::string_view features;
};
inline constexpr NetworkSections tags = {"tags", "tags.features"};
inline constexpr NetworkSections roles = {"roles", "roles.features"};
inline constexpr NetworkSections attachment = {"attachment", "attachment.features"};
inline constexpr NetworkSections entities = {"entities", "entities.features"};
/// A model has all of these three networks, or none.
inline constexpr NetworkSections mentions = {"mentions", "mentions.features"};
inline constexpr NetworkSections antecedents = {"antecedents", "antecedents.features"};
inline constexpr NetworkSections speakers = {"speakers", "speakers.features"};
inline constexpr std::string_view linking = "linking";  ///< The `Settings` that go with them.
}  // namespace section

struct ModelTables : syntax::SyntaxTables {
  nn::Bytes file;
  nn::Weights entities;
  nn::Bytes cases;
  Calibration calibration;
  Thresholds thresholds;
  nn::Bytes encoder = {};  // NOLINT(readability-redundant-member-init): may be omitted.
  /// Null unless the model weighs the vote of its cases, as 0.1.0's did. Only loading sets it, so a program with the
  /// default model neither compiles nor links the vote.
  resolve::Vote (*compute_case_vote)(nn::Bytes cases, const syntax::Sentence& sentence, std::size_t pronoun) = nullptr;
};

/// For a file whose sections have been checked.
WHOM_RARE inline ModelTables read_tables(const unsigned char* file) {
  const nn::Sections sections(file);
  const nn::Bytes words = sections.find_section(section::words);
  const nn::Bytes profiles = sections.find_section(section::profiles);
  return {{{words.data(), profiles.data(), sections.find_section(section::tag_classes).data(),
            sections.find_section(section::word_classes).data(),
            static_cast<std::uint32_t>(words.size() / syntax::Lexicon::bucket_bytes),
            static_cast<std::uint32_t>(profiles.size() / syntax::Lexicon::profile_bytes)},
           {sections.find_section(section::tags.weights).data()},
           {sections.find_section(section::roles.weights).data()},
           {sections.find_section(section::attachment.weights).data()}},
          {file, sections.get_file_size()},
          {sections.find_section(section::entities.weights).data()},
          sections.find_section(section::cases),
          Calibration::read_record(sections.find_section(section::calibration).data()),
          Thresholds::read_record(sections.find_section(section::thresholds).data()),
          sections.find_section(section::encoder)};
}

}  // namespace detail::models
WHOM_END_NAMESPACE
