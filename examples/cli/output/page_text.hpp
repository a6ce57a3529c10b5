// The text that a page displays for a document, and the mapping from the document's offsets to that text's.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "prose.hpp"
#include "token_list.hpp"
#include "whom/models/default_model.hpp"

namespace cli {

/// For Markdown and HTML it is built from the tokens alone, so it has no comment, script, attribute or code block.
class PageText {
 public:
  /// Borrows `source`.
  PageText(std::string_view source, whom::Markup markup) : source_(source), markup_(markup) {
    if (markup == whom::Markup::none) return;
    std::uint64_t previous_end = 0;
    for (const Token& token : list_tokens(source, markup, whom::default_model(), nullptr)) {
      if (!text_.empty()) text_ += token.starts_paragraph ? "\n\n" : token.file_start == previous_end ? "" : " ";
      previous_end = token.end();
      const std::size_t text_start = text_.size();
      const auto start = static_cast<std::size_t>(token.start);
      text_ += is_voice_tag_end(start) ? std::string(": ") : extract_prose(source.substr(start, token.length), markup);
      segments_.push_back({start, static_cast<std::size_t>(token.end()), text_start, text_.size()});
    }
  }

  std::string_view get_text() const { return markup_ == whom::Markup::none ? source_ : text_; }

  /// The offset in `get_text()` of a span's start in the source.
  std::size_t map_start(std::uint64_t offset) const {
    if (markup_ == whom::Markup::none) return static_cast<std::size_t>(offset);
    const auto segment = std::partition_point(segments_.begin(), segments_.end(),
                                              [offset](const Segment& each) { return each.source_end <= offset; });
    return segment == segments_.end() ? text_.size() : map_within(*segment, offset);
  }

  /// The offset in `get_text()` of a span's end in the source.
  std::size_t map_end(std::uint64_t offset) const {
    if (markup_ == whom::Markup::none) return static_cast<std::size_t>(offset);
    const auto next = std::partition_point(segments_.begin(), segments_.end(),
                                           [offset](const Segment& each) { return each.source_start < offset; });
    return next == segments_.begin() ? 0 : map_within(next[-1], offset);
  }

  /// The displayed text of a span of the source.
  std::string_view slice_text(std::uint64_t start, std::uint64_t end) const {
    const std::size_t text_start = map_start(start);
    return get_text().substr(text_start, std::max(map_end(end), text_start) - text_start);
  }

 private:
  /// One token's byte ranges.
  struct Segment {
    std::size_t source_start, source_end, text_start, text_end;
  };

  /// Whether `offset` has the ">" of a transcript's `<v Ana>` or `<jo>`, which is the token that ends that label.
  bool is_voice_tag_end(std::size_t offset) const {
    if (markup_ != whom::Markup::transcript || source_[offset] != '>') return false;
    const std::size_t opening = source_.substr(0, offset).find_last_of("<>\n");
    return opening != std::string_view::npos && source_[opening] == '<';
  }

  std::size_t map_within(const Segment& segment, std::uint64_t offset) const {
    if (offset <= segment.source_start) return segment.text_start;
    if (offset >= segment.source_end) return segment.text_end;
    const auto prefix = source_.substr(segment.source_start, static_cast<std::size_t>(offset) - segment.source_start);
    return std::min(segment.text_start + extract_prose(prefix, markup_).size(), segment.text_end);
  }

  std::string_view source_;
  whom::Markup markup_;
  std::string text_;
  std::vector<Segment> segments_;
};

}  // namespace cli
