// The markup formats that a text may use.
#pragma once

#include <cstdint>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE

/// Markup and code are never resolved or changed. The numbers are part of the C ABI.
enum class Markup : std::uint8_t { none, markdown, html, transcript };

namespace detail {
inline constexpr const char* markup_names[] = {"text", "markdown", "html", "transcript"};
}  // namespace detail

WHOM_END_NAMESPACE
