// The mention that a correction of a mention or of a speaker points at, identified by the words around its head.
#pragma once

#include <cstdint>
#include <cstring>

#include "whom/corrections/passage.hpp"

WHOM_BEGIN_NAMESPACE

/// What a lesson corrects: the link of a third-person or relative pronoun, the cluster of any other mention, or the
/// speaker of a quotation.
enum class LessonKind : std::uint8_t { pronoun, mention, speaker };

namespace detail::corrections {

/// Whether the linker reaches the target before or after it applies the lesson.
enum class TargetOrder : std::uint8_t { none, before, after };

struct Target {
  static constexpr std::size_t bytes = 24;

  std::uint64_t before = 0;  ///< This and the next are as in `Passage`.
  std::uint32_t after = 0;
  std::uint32_t head_hash = 0;
  TargetOrder order = TargetOrder::none;
  bool is_group = false;  ///< It is the coordination that ends with this head.

  constexpr Passage get_passage() const { return {before, after}; }

  static Target read_record(const unsigned char* cursor) {
    return {load_u32(cursor) | std::uint64_t{load_u32(cursor + 4)} << 32U, load_u32(cursor + 8), load_u32(cursor + 12),
            static_cast<TargetOrder>(cursor[order_offset]), cursor[is_group_offset] != 0};
  }
  void write_record(unsigned char* cursor) const {
    std::memset(cursor, 0, bytes);
    store_u32(cursor, static_cast<std::uint32_t>(before));
    store_u32(cursor + 4, static_cast<std::uint32_t>(before >> 32U));
    store_u32(cursor + 8, after);
    store_u32(cursor + 12, head_hash);
    cursor[order_offset] = static_cast<unsigned char>(order);
    cursor[is_group_offset] = is_group ? 1 : 0;
  }
  static bool is_valid(const unsigned char* cursor) {
    unsigned char canonical[bytes];
    read_record(cursor).write_record(canonical);
    return read_record(cursor).order <= TargetOrder::after && std::memcmp(cursor, canonical, bytes) == 0;
  }

 private:
  static constexpr std::size_t order_offset = 16;
  static constexpr std::size_t is_group_offset = 17;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
