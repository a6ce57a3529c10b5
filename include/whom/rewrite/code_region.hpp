// Skips code between delimiters that no markup reader parses: template tags, formulas and LaTeX environments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/backticks.hpp"
#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// The LaTeX environments whose content is prose. The content of any other is excluded.
inline constexpr std::string_view prose_environment_names =
    "document abstract itemize enumerate description center flushleft flushright minipage multicols frame letter "
    "proof theorem lemma corollary proposition definition remark";
inline constexpr text::WordList<text::count_words(prose_environment_names)> prose_environments{prose_environment_names};

/// A paired template tag holds code or a quotation if its name contains one of these.
inline constexpr std::string_view verbatim_tag_stems[] = {
    "highlight", "code",   "raw",   "verbatim", "comment", "literal", "math",    "latex",    "katex", "mermaid",
    "uml",       "script", "style", "schema",   "quote",   "capture", "console", "terminal", "output"};

/// The template tags that enclose prose or nothing.
inline constexpr std::string_view control_tag_names =
    "if elif elsif else unless for case when block macro with trans blocktrans include extends import load assign set";
inline constexpr text::WordList<text::count_words(control_tag_names)> control_tags{control_tag_names};

class CodeRegion {
 public:
  bool is_open() const { return closer_size_ != 0; }

  /// Opens a region if `text` starts with an opening delimiter. Returns the delimiter's size, or 0.
  std::size_t open_region(text::LookaheadView text) {
    if (text.starts_with("\\begin{")) return open_environment(text);
    if (text[0] == '{' && open_paired_tag(text)) return 2;
    for (const Delimiters& delimiters : delimiter_table) {
      if (text[0] != delimiters.opener[0] || !text.starts_with(delimiters.opener)) continue;
      open_until(delimiters.closer, delimiters.spans_paragraphs ? tag_bytes : 0);
      return delimiters.opener.size();
    }
    return 0;
  }

  /// If `closer` is missing, the region ends at the first blank line after `min_bytes`, or `tag_bytes` later.
  void open_until(std::string_view closer, std::uint32_t min_bytes) {
    closer_size_ = 0;
    append_to_closer(closer);
    remaining_bytes_ = min_bytes + tag_bytes;
    tag_closer_ = nullptr;
  }

  /// Returns the number of bytes of `text` that are in the region. It starts no match at or after `limit`.
  std::size_t skip_region(text::LookaheadView text, std::size_t limit) {
    for (std::size_t index = 0; index < limit; ++index) {
      const char byte = text[index];
      if (byte == closer_[0] && text.drop_first(index).starts_with(std::string_view(closer_, closer_size_))) {
        const std::size_t end = index + closer_size_;
        closer_size_ = 0;
        if (tag_closer_ != nullptr) open_until(tag_closer_, 0);
        return end;
      }
      const bool ends_paragraph = remaining_bytes_ <= tag_bytes && text::is_line_end(byte) &&
                                  text.drop_first(index).skip_line().starts_blank_line();
      if (ends_paragraph || remaining_bytes_-- == 0) {
        closer_size_ = 0;
        return index;
      }
    }
    return limit;
  }

  static constexpr std::uint32_t tag_bytes = 4096;
  static constexpr std::uint32_t block_bytes = 65536;

 private:
  struct Delimiters {
    std::string_view opener;
    std::string_view closer;
    bool spans_paragraphs;
  };
  static constexpr Delimiters delimiter_table[] = {
      {"{%", "%}", true},           {"{# ", "#}", true},         {"{#-", "#}", true},
      {"{/*", "*/}", true},         {"<%", "%>", true},          {"<?php", "?>", true},
      {"<?=", "?>", true},          {"<? ", "?>", true},         {"<?", ">", false},
      {"<![CDATA[", "]]>", true},   {"\\[", "\\]", false},       {"\\(", "\\)", false},
      {"\\iffalse", "\\fi", true},  {"/* ", "*/", true},         {"/**", "*/", true},
      {"/*\n", "*/", true},         {"/*\r", "*/", true},        {"#+BEGIN_", "#+END_", true},
      {"#+begin_", "#+end_", true}, {"[code", "[/code]", false}, {"[quote", "[/quote]", false},
      {"\"\"\"", "\"\"\"", true}};
  static constexpr std::size_t max_name_bytes = 32;

  static constexpr bool is_in_name(char byte) { return text::is_alphanumeric(byte) || text::is_in_set(byte, "-_*"); }
  static text::LookaheadView get_name(text::LookaheadView text) {
    return text.take_first(text.take_first(max_name_bytes).count_leading(is_in_name));
  }

  void append_to_closer(std::string_view part) {
    for (const char byte : part) closer_[closer_size_++] = byte;
  }

  std::size_t open_environment(text::LookaheadView text) {
    constexpr std::size_t name_offset = sizeof "\\begin{" - 1;
    const text::LookaheadView name = get_name(text.drop_first(name_offset));
    if (prose_environments.find_group(text::hash_word(name.get_view())) != 0) return 0;
    open_until("\\end{", block_bytes);
    append_to_closer(name.get_view());
    tag_closer_ = "}";
    return name_offset;
  }

  /// "{% highlight c %}" pairs with "{% endhighlight %}", and "{{< code >}}" with "{{< /code >}}".
  bool open_paired_tag(text::LookaheadView text) {
    const bool is_shortcode = text[1] == '{' && text::is_in_set(text[2], "<%");
    if (!is_shortcode && text[1] != '%') return false;
    const text::LookaheadView name = get_name(text.drop_first(text.count_leading("{<%- ")));
    const text::LookaheadView tag = text.take_first(text.find("}") + 1);
    if (name.size() == 0 || name.starts_with("end") || tag.contains("/>}") || tag.contains("/%}")) return false;
    bool is_verbatim = false;
    for (const std::string_view stem : verbatim_tag_stems) is_verbatim = is_verbatim || name.contains(stem);
    // An unknown tag on a line of its own may open a block of code, so the rest of its paragraph is excluded.
    const bool may_hold_code = !text.starts_with("{{%") &&
                               control_tags.find_group(text::hash_word(name.get_view())) == 0 &&
                               text.drop_first(tag.size() + (is_shortcode ? 1 : 0)).starts_blank_line();
    if (!is_verbatim && !may_hold_code) return false;
    open_until(is_shortcode ? "/" : "end", is_verbatim ? 4 * tag_bytes : 0);
    append_to_closer(name.get_view());
    tag_closer_ = is_shortcode ? "}}" : "%}";
    return true;
  }

  char closer_[max_name_bytes + 8] = {};
  std::size_t closer_size_ = 0;
  const char* tag_closer_ = nullptr;  // Ends the tag that `closer_` is part of.
  std::uint32_t remaining_bytes_ = 0;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
