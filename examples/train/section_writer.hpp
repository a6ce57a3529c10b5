// Joins named sections into a model's file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "whom/models/model.hpp"

namespace train {

using Bytes = std::vector<unsigned char>;
using SectionMap = std::map<std::string, Bytes, std::less<>>;

/// For a model of the current format.
inline SectionMap split_sections(const whom::Model& model) {
  const whom::detail::nn::Sections directory(model.bytes().data());
  SectionMap sections;
  for (std::size_t index = 0; index < directory.get_section_count(); ++index) {
    const auto contents = model.section(directory.get_name(index));
    sections[std::string(directory.get_name(index))].assign(contents.begin(), contents.end());
  }
  return sections;
}

inline Bytes join_sections(const SectionMap& sections) {
  namespace detail = whom::detail;
  using detail::nn::Sections;
  const auto store_number = [](unsigned char* cursor, std::size_t number) {
    if (number > UINT32_MAX) throw std::length_error("a model must be smaller than 4 GiB");
    detail::store_u32(cursor, static_cast<std::uint32_t>(number));
  };
  const std::size_t directory_end = Sections::header_bytes + sections.size() * Sections::entry_bytes;
  Bytes file(directory_end);
  std::size_t entry = Sections::header_bytes;
  for (const auto& [name, contents] : sections) {
    if (name.size() >= Sections::name_bytes) throw std::length_error("the section name " + name + " is too long");
    file.resize((file.size() + Sections::alignment - 1) / Sections::alignment * Sections::alignment);
    std::copy(name.begin(), name.end(), &file[entry]);
    store_number(&file[entry + Sections::entry_start_offset], file.size());
    store_number(&file[entry + Sections::entry_size_offset], contents.size());
    store_number(&file[entry + Sections::entry_checksum_offset],
                 detail::compute_checksum(contents.data(), contents.size()));
    file.insert(file.end(), contents.begin(), contents.end());
    entry += Sections::entry_bytes;
  }
  detail::store_u64(file.data(), detail::models::magic);
  store_number(&file[detail::models::version_offset], detail::models::version);
  store_number(&file[Sections::count_offset], sections.size());
  store_number(&file[Sections::file_size_offset], file.size());
  store_number(&file[Sections::checksum_offset],
               detail::compute_checksum(&file[Sections::count_offset], directory_end - Sections::count_offset));
  return file;
}

}  // namespace train
