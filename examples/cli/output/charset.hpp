// Makes an HTML or XML document declare UTF-8, after --encoding has converted it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "../input/not_prose.hpp"
#include "buffer.hpp"
#include "html_markup.hpp"

namespace cli {

/// The value after `KEY=` in `tag`, without quotes. Empty if there is none.
inline std::string_view find_parameter(std::string_view tag, std::string_view upper_case_key) {
  for (std::size_t offset = 0; (offset = skip_past(tag, offset, upper_case_key)) < tag.size();) {
    const std::size_t equals = tag.find_first_not_of(html_white_space, offset);
    if (equals == std::string_view::npos || tag[equals] != '=') continue;
    const std::string_view rest = tag.substr(std::min(tag.find_first_not_of(" \t\n\f\r\"'", equals + 1), tag.size()));
    return rest.substr(0, rest.find_first_of(" \t\n\f\r\"';/>"));
  }
  return {};
}

/// The encoding label that a `<meta>` tag or an XML declaration gives, as a view into `tag`. Empty if there is none.
inline std::string_view find_encoding_label(std::string_view tag) {
  const std::string name = get_start_tag_name(tag);
  if (name == "?XML") return find_parameter(tag, "ENCODING");
  if (name != "META") return {};
  const std::string_view label = find_parameter(tag, "CHARSET");
  if (label.empty() || to_upper_case(find_parameter(tag, "HTTP-EQUIV")) == "CONTENT-TYPE") return label;
  // In any other tag, a label inside `content="..."` is not a declaration.
  const std::string_view before = tag.substr(0, static_cast<std::size_t>(label.data() - tag.data()));
  const std::size_t content_start = skip_past(before, 0, "CONTENT=");
  const bool is_in_content =
      content_start + 1 < before.size() && before.find(before[content_start], content_start + 1) == std::string::npos;
  return is_in_content ? std::string_view() : label;
}

/// Passes a document to `out`, with UTF-8 instead of each encoding label in its first `max_head_size` bytes.
class CharsetFilter {
 public:
  static constexpr std::size_t max_head_size = std::size_t{1} << 20U;

  /// Unless `is_html` is set, a document that does not start with `<` passes unchanged.
  CharsetFilter(Buffer& out, bool is_enabled, bool is_html)
      : out_(&out), is_buffering_(is_enabled), is_html_(is_html) {}

  void write_chunk(std::string_view chunk) {
    if (!is_buffering_) return static_cast<void>(*out_ << chunk);
    head_.append(chunk);
    const std::string_view start = get_start();
    if (!is_html_ && !start.empty() && start.front() != '<') {
      is_buffering_ = false;
      *out_ << head_;
    } else if (head_.size() >= max_head_size) {
      finish_output();
    }
  }

  void finish_output() {
    if (!std::exchange(is_buffering_, false)) return;
    const std::string_view head = head_;
    std::string converted;
    std::size_t copied_size = 0;
    for (std::size_t offset = 0; (offset = head.find('<', offset)) != std::string_view::npos;) {
      const std::string_view tag = head.substr(offset, std::max<std::size_t>(measure_markup(head.substr(offset)), 1));
      offset += tag.size();
      const std::string_view label = find_encoding_label(tag);
      if (label.empty()) continue;
      const auto label_start = static_cast<std::size_t>(label.data() - head.data());
      converted.append(head.substr(copied_size, label_start - copied_size)).append("utf-8");
      copied_size = label_start + label.size();
    }
    if (copied_size == 0 && needs_byte_order_mark()) *out_ << byte_order_mark;
    *out_ << converted << head.substr(copied_size);
  }

 private:
  std::string_view get_start() const {
    return trim_leading_space(
        std::string_view(head_).substr(starts_with(head_, byte_order_mark) ? byte_order_mark.size() : 0));
  }

  /// A browser decodes a page without a declaration as windows-1252, unless it has a byte order mark.
  bool needs_byte_order_mark() const {
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    return !starts_with(head_, byte_order_mark) && looks_like_html_page(get_start()) &&
           (head_.size() >= max_head_size || !std::all_of(head_.begin(), head_.end(), is_ascii));
  }

  Buffer* out_;
  std::string head_;
  bool is_buffering_;
  bool is_html_;
};

}  // namespace cli
