// Skips tags, comments and raw text with the states of the WHATWG HTML tokenizer. It stores no names or values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/html_visibility.hpp"
#include "whom/text/tag.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

constexpr bool is_html_space(char byte) { return is_white_space(byte) || byte == '\f'; }

/// Whether the tag that starts `text` has exactly the name `name`, and not a longer one.
constexpr bool has_complete_name(LookaheadView text, const TagName& name) {
  return name.end != 0 && (is_html_space(text[name.end]) || is_in_set(text[name.end], "/>"));
}

class HtmlTokenizer {
 public:
  /// The dialects differ in what ends a comment, a CDATA section and a processing instruction.
  enum class Dialect : std::uint8_t { html, foreign_content, commonmark };

  bool in_data() const { return state_ == State::data; }
  bool in_tag() const { return state_ >= State::tag_name; }
  /// Whether the latest tag ended with "/>".
  bool is_self_closing() const { return is_self_closing_; }
  /// Whether the latest tag's attributes hide its element.
  bool has_hiding_attribute() const { return visibility_.is_hidden(); }

  /// `text` starts with "<". Returns the size of the delimiter if it opens any kind of comment, or else 0.
  std::size_t open_comment(LookaheadView text, Dialect dialect) {
    const bool is_bad_end_tag = text[1] == '/' && text.size() > 2 && !is_letter(text[2]);
    if (!is_in_set(text[1], "!?") && (!is_bad_end_tag || dialect == Dialect::commonmark)) return 0;
    state_ = State::bogus_comment;
    if (dialect == Dialect::commonmark && text[1] == '?') state_ = State::instruction;
    if (dialect != Dialect::html && text.starts_with("<![CDATA[")) state_ = State::cdata;
    if (!text.starts_with("<!--")) return 2;
    // In "<!-->" and "<!--->", the next ">" ends the comment.
    if (text[4] == '>' || text.drop_first(4).starts_with("->")) return 4;
    state_ = dialect == Dialect::commonmark ? State::commonmark_comment : State::comment;
    return 4;
  }

  /// Call it after the tag's name. If `raw_element` is not 0, raw text follows the tag up to that element's end tag.
  void open_tag(std::uint32_t raw_element) {
    state_ = State::tag_name;
    raw_element_ = raw_element;
    is_self_closing_ = false;
    visibility_ = {};
  }

  /// Outside the data state. It skips at most `limit` bytes, unless to finish a delimiter.
  std::size_t skip_markup(LookaheadView text, std::size_t limit) {
    switch (state_) {
      case State::comment: return skip_comment(text, limit);
      case State::bogus_comment: return skip_through(">", text, limit);
      case State::commonmark_comment: return skip_through("-->", text, limit);
      case State::instruction: return skip_through("?>", text, limit);
      case State::cdata: return skip_through("]]>", text, limit);
      case State::raw_text:
      case State::script_escaped:
      case State::script_double_escaped: return skip_raw_text(text, limit);
      default: return skip_tag(text.take_first(limit));
    }
  }

 private:
  enum class State : std::uint8_t {
    data,
    comment,
    bogus_comment,
    commonmark_comment,
    instruction,
    cdata,
    raw_text,
    script_escaped,
    script_double_escaped,
    tag_name,
    before_attribute_name,
    attribute_name,
    after_attribute_name,
    before_attribute_value,
    unquoted_value,
    quoted_value,
  };
  static constexpr std::uint32_t script = hash_word("script");
  static constexpr std::uint32_t plaintext = hash_word("plaintext");

  std::size_t skip_through(std::string_view closer, LookaheadView text, std::size_t limit) {
    const std::size_t index = text.take_first(limit + closer.size()).find(closer);
    if (index >= limit) return limit;
    state_ = State::data;
    return index + closer.size();
  }

  std::size_t skip_comment(LookaheadView text, std::size_t limit) {
    const std::size_t index = text.take_first(limit + 2).find("--");
    if (index >= limit) return limit;
    const std::size_t last = index + (text[index + 2] == '!' ? 3 : 2);
    if (text[last] != '>') return index + 1;
    state_ = State::data;
    return last + 1;
  }

  /// Stops before the end tag, which is then read in the data state.
  std::size_t skip_raw_text(LookaheadView text, std::size_t limit) {
    for (std::size_t index = 0; index < limit; ++index) {
      if (text[index] == '-' && text.drop_first(index).starts_with("-->")) state_ = State::raw_text;
      if (text[index] != '<' || raw_element_ == plaintext) continue;
      const LookaheadView rest = text.drop_first(index);
      if (raw_element_ == script && state_ == State::raw_text && rest.starts_with("<!--")) {
        state_ = State::script_escaped;
      }
      const TagName name = TagName::parse_name(rest);
      if (name.hash != raw_element_ || !has_complete_name(rest, name)) continue;
      if (state_ == State::script_double_escaped) {
        if (name.closes) state_ = State::script_escaped;
      } else if (name.closes) {
        state_ = State::data;
        return index;
      } else if (state_ == State::script_escaped) {
        state_ = State::script_double_escaped;
      }
    }
    return limit;
  }

  std::size_t skip_tag(LookaheadView text) {
    std::size_t index = 0;
    for (; index < text.size() && in_tag(); ++index) {
      if (state_ == State::quoted_value) {
        if (!visibility_.in_style()) index += text.drop_first(index).find(std::string_view(&quote_, 1));
        if (index == text.size()) break;
        if (text[index] == quote_) {
          end_attribute();
        } else if (!is_html_space(text[index])) {
          visibility_.read_value_byte(text[index]);
        }
      } else if (text[index] == '>') {
        visibility_.end_attribute();
        state_ = raw_element_ != 0 ? State::raw_text : State::data;
      } else {
        read_tag_byte(text[index]);
      }
    }
    return index;
  }

  void read_tag_byte(char byte) {
    is_self_closing_ = byte == '/' && state_ < State::before_attribute_value;
    if (is_self_closing_) {
      end_attribute();
    } else if (is_html_space(byte)) {
      if (state_ == State::tag_name || state_ == State::unquoted_value) end_attribute();
      if (state_ == State::attribute_name) state_ = State::after_attribute_name;
    } else if (state_ >= State::before_attribute_value) {
      if (state_ == State::before_attribute_value) {
        state_ = is_in_set(byte, "\"'") ? State::quoted_value : State::unquoted_value;
        quote_ = byte;
      }
      if (state_ == State::unquoted_value) visibility_.read_value_byte(byte);
    } else if (state_ >= State::attribute_name && byte == '=') {
      visibility_.start_value();
      state_ = State::before_attribute_value;
    } else if (state_ != State::tag_name) {
      if (state_ == State::after_attribute_name) visibility_.end_attribute();
      visibility_.read_name_byte(byte);
      state_ = State::attribute_name;
    }
  }

  void end_attribute() {
    visibility_.end_attribute();
    state_ = State::before_attribute_name;
  }

  VisibilityMatcher visibility_;
  std::uint32_t raw_element_ = 0;
  State state_ = State::data;
  char quote_ = 0;
  bool is_self_closing_ = false;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
