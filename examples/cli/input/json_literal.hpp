// The grammar of JSON's numbers and keywords.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace cli {

/// The size of the number or keyword at the start of `text`, or 0. It accepts the non-finite values that Python writes.
inline std::size_t measure_json_literal(std::string_view text) {
  for (const std::string_view keyword : {"null", "true", "false", "NaN", "Infinity", "-Infinity"}) {
    if (text.substr(0, keyword.size()) == keyword) return keyword.size();
  }
  std::size_t size = 0;
  const auto consume_one_of = [&](std::string_view bytes) {
    const bool matches = size < text.size() && bytes.find(text[size]) != std::string_view::npos;
    size += matches ? 1 : 0;
    return matches;
  };
  const auto consume_digits = [&] {
    const std::size_t start = size;
    size = std::min(text.find_first_not_of("0123456789", size), text.size());
    return size > start;
  };
  consume_one_of("-");
  if (!consume_one_of("0") && !consume_digits()) return 0;
  if (consume_one_of(".") && !consume_digits()) return 0;
  if (!consume_one_of("eE")) return size;
  consume_one_of("+-");
  return consume_digits() ? size : 0;
}

}  // namespace cli
