// Finds an encoder's tensors and settings in a model file, by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/nn/settings.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// Format 3 has a section for each tensor, and its settings in the section "encoder". Format 2 has them all in that
/// section, without names, so they must be asked for in its order.
class TensorSource {
 public:
  /// With `verifies`, it compares each tensor with its checksum.
  TensorSource(const unsigned char* file, Bytes encoder_section, bool has_names, bool verifies)
      : sections_(file), section_(encoder_section), has_names_(has_names), verifies_(verifies) {
    if (!has_names) header_ = read_tensor({}, alignment);
  }

  bool has_names() const { return has_names_; }
  bool verifies_checksums() const { return verifies_; }
  /// False once a tensor was missing or of another size.
  bool is_valid() const { return is_valid_; }
  bool is_exhausted() const { return has_names_ || offset_ == section_.size(); }
  void require_condition(bool condition) { is_valid_ = is_valid_ && condition; }

  std::int32_t get_setting(std::string_view name, std::int32_t default_value = -1) const {
    if (has_names_) return Settings(section_).get_value(name, default_value);
    for (std::size_t index = 0; header_ != nullptr && index < sizeof header_names / sizeof *header_names; ++index) {
      if (name == header_names[index]) return static_cast<std::int32_t>(load_u32(header_ + 4 * index));
    }
    return default_value;
  }

  /// Null unless it has `size` bytes.
  const unsigned char* read_tensor(std::string_view name, std::uint64_t size) {
    if (has_names_) {
      const Bytes tensor = sections_.find_section(name);
      require_condition(tensor.data() != nullptr && tensor.size() == size &&
                        (!verifies_ || sections_.verify_section(name) == Status::ok));
      return is_valid_ ? tensor.data() : nullptr;
    }
    const std::uint64_t padded_size = (size + alignment - 1) / alignment * alignment;
    require_condition(padded_size <= section_.size() - offset_);
    if (!is_valid_) return nullptr;
    offset_ += static_cast<std::size_t>(padded_size);
    return section_.data() + offset_ - padded_size;
  }

 private:
  static constexpr std::size_t alignment = 64;
  /// The fields of format 2's header. Those with no name are no longer read.
  static constexpr const char* header_names[] = {
      "window",        "left_context",       "right_context",   "logit_scale", "width", "",
      "layer_count",   "subword_count",      "spelling_bytes",  "min_link",    "",      "",
      "against_title", "against_first_name", "against_pronouns"};

  Sections sections_;
  Bytes section_;
  const unsigned char* header_ = nullptr;
  std::size_t offset_ = 0;
  bool has_names_;
  bool verifies_;
  bool is_valid_ = true;
};

}  // namespace detail::nn
WHOM_END_NAMESPACE
