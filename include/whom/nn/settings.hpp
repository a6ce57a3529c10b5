// A section of named 32-bit numbers, such as a network's sizes or a model's thresholds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/nn/sections.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// A name of up to three parts, such as "layer" "3" ".qkv_projection".
class JoinedName {
 public:
  JoinedName(std::string_view first, std::string_view second = {}, std::string_view third = {}) {
    const std::string_view parts[] = {first, second, third};
    for (const std::string_view part : parts) {
      for (std::size_t index = 0; index < part.size() && size_ < sizeof letters_; ++index)
        letters_[size_++] = part[index];
    }
  }
  operator std::string_view() const { return {letters_, size_}; }

 private:
  char letters_[Sections::name_bytes] = {};
  std::size_t size_ = 0;
};

/// Each record is a name, padded with zeros, and its value.
class Settings {
 public:
  static constexpr std::size_t record_bytes = Sections::name_bytes + 4;

  constexpr explicit Settings(Bytes section = {}) : section_(section) {}

  std::int32_t get_value(std::string_view name, std::int32_t default_value) const {
    for (std::size_t offset = 0; name.size() < Sections::name_bytes && offset + record_bytes <= section_.size();
         offset += record_bytes) {
      const unsigned char* record = &section_[offset];
      if (record[name.size()] == 0 && name == std::string_view(reinterpret_cast<const char*>(record), name.size()))
        return static_cast<std::int32_t>(load_u32(record + Sections::name_bytes));
    }
    return default_value;
  }

 private:
  Bytes section_;
};

}  // namespace detail::nn
WHOM_END_NAMESPACE
