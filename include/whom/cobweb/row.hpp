// Rows of nominal values, and the limits of a tree.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/config.hpp"
#include "whom/core/slice.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb {

/// An attribute's value: a number from 0 up, or `missing`.
using Value = std::uint16_t;
inline constexpr Value missing = 0xFFFF;

/// One value for each attribute. A query may hold values beyond the schema's, which match nothing.
using Row = Slice<const Value>;

/// How many values each attribute has: at least one.
using Schema = Slice<const Value>;

/// The most attributes that a schema may have.
inline constexpr std::size_t max_attributes = 255;
/// The most values that all attributes may have together.
inline constexpr std::size_t max_values = 65535;
/// The most cases in one tree, repeats included.
inline constexpr std::uint32_t max_cases = 0xFFFFFF;
/// The most children that learning gives one concept. Without a limit, unrelated rows would all become siblings.
inline constexpr std::uint32_t max_children = 64;
/// An insert that ends deeper than this shortens its path, so that no order of rows can grow a long chain.
inline constexpr std::uint32_t deep_path = 32;

}  // namespace cobweb
WHOM_END_NAMESPACE
