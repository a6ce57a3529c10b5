// A file of named sections, read in place. Their contents are opaque here. docs/model-format.md gives the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/bytes.hpp"
#include "whom/core/checksum.hpp"
#include "whom/core/slice.hpp"
#include "whom/core/status.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

using Bytes = Slice<const unsigned char>;

class Sections {
 public:
  /// The header. The file's owner gives the first twelve bytes their meaning.
  static constexpr std::size_t checksum_offset = 12;  ///< Of the rest of the header, and the directory.
  static constexpr std::size_t count_offset = 16;
  static constexpr std::size_t file_size_offset = 20;
  static constexpr std::size_t header_bytes = 32;
  /// An entry of the directory. Its name ends with at least one zero.
  static constexpr std::size_t name_bytes = 36;
  static constexpr std::size_t entry_start_offset = name_bytes;
  static constexpr std::size_t entry_size_offset = entry_start_offset + 4;
  static constexpr std::size_t entry_checksum_offset = entry_size_offset + 4;
  static constexpr std::size_t entry_bytes = entry_checksum_offset + 4;
  /// Every section starts at a multiple of this from the start of the file.
  static constexpr std::size_t alignment = 64;

  /// Checks the directory, and that every section is in the file. It reads no section.
  static Status check_directory(Bytes file) {
    if (file.size() < header_bytes) return Status::truncated;
    const Sections sections(file.data());
    if (file.size() != sections.get_file_size())
      return file.size() < sections.get_file_size() ? Status::truncated : Status::corrupt;
    if (sections.get_section_count() > (file.size() - header_bytes) / entry_bytes) return Status::corrupt;
    const std::size_t directory_end = header_bytes + sections.get_section_count() * entry_bytes;
    if (compute_checksum(&file[count_offset], directory_end - count_offset) != load_u32(&file[checksum_offset]))
      return Status::corrupt;
    for (std::size_t index = 0; index < sections.get_section_count(); ++index) {
      const unsigned char* entry = sections.get_entry(index);
      const std::uint64_t offset = load_u32(entry + entry_start_offset);
      const bool inside = offset >= directory_end && offset + load_u32(entry + entry_size_offset) <= file.size();
      if (!inside || offset % alignment != 0 || entry[name_bytes - 1] != 0) return Status::corrupt;
    }
    return Status::ok;
  }

  /// For a file whose directory has been checked.
  constexpr explicit Sections(const unsigned char* file) : file_(file) {}

  std::size_t get_file_size() const { return load_u32(file_ + file_size_offset); }
  std::size_t get_section_count() const { return load_u32(file_ + count_offset); }
  std::string_view get_name(std::size_t index) const { return reinterpret_cast<const char*>(get_entry(index)); }

  /// Null and empty if there is no such section.
  Bytes find_section(std::string_view name) const {
    const unsigned char* entry = find_entry(name);
    return entry == nullptr ? Bytes() : get_contents(entry);
  }

  /// Reads the whole section, to compare it with its checksum.
  Status verify_section(std::string_view name) const {
    const unsigned char* entry = find_entry(name);
    if (entry == nullptr) return Status::not_found;
    const Bytes contents = get_contents(entry);
    const bool whole = compute_checksum(contents.data(), contents.size()) == load_u32(entry + entry_checksum_offset);
    return whole ? Status::ok : Status::corrupt;
  }

 private:
  const unsigned char* get_entry(std::size_t index) const { return file_ + header_bytes + index * entry_bytes; }
  Bytes get_contents(const unsigned char* entry) const {
    return {file_ + load_u32(entry + entry_start_offset), load_u32(entry + entry_size_offset)};
  }
  const unsigned char* find_entry(std::string_view name) const {
    for (std::size_t index = 0; index < get_section_count(); ++index) {
      if (get_name(index) == name) return get_entry(index);
    }
    return nullptr;
  }

  const unsigned char* file_;
};

}  // namespace detail::nn
WHOM_END_NAMESPACE
