// HTML tags, and the effect of each element on the surrounding prose.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/segment.hpp"
#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

enum class Element : std::uint8_t {
  in_line,  ///< Any that is not listed below.
  block,
  cell,
  label,  ///< A block that can hold only text.
  line_break,
  picture,
  code,
  raw_text,    ///< Holds no prose, and no tags but its end tag.
  opaque,      ///< Holds no prose, and may hold its own kind.
  drawing,     ///< The same, within a sentence.
  annotation,  ///< A few words beside the sentence.
};
inline constexpr std::string_view element_names =
    "address article aside base basefont blockquote body button caption center col colgroup details dialog dir div dl "
    "fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hr html legend link main menu "
    "menuitem nav ol optgroup p param section source summary table tbody tfoot thead tr track ul|"
    "li dd dt td th|title option|br|img input|code kbd samp tt var|"
    "script style textarea xmp iframe noembed noframes noscript plaintext|pre listing template|svg math|sup rt rp";
inline constexpr WordList<count_words(element_names)> elements{element_names};

WHOM_OUT_OF_LINE constexpr Element classify_element(std::uint32_t name) {
  return static_cast<Element>(elements.find_group(name));
}
constexpr bool is_in_tag_name(char byte) { return is_alphanumeric(byte) || byte == '-' || byte == ':'; }

/// How a start tag or an end tag opens.
struct TagName {
  std::uint32_t hash = 0;
  std::uint16_t end = 0;  ///< The length of the "<", any "/" and the name; 0 for no tag.
  bool closes = false;

  /// The text starts with "<".
  WHOM_OUT_OF_LINE static constexpr TagName parse_name(LookaheadView text) {
    constexpr std::size_t max_bytes = 28;
    const bool closes = text[1] == '/';
    const LookaheadView rest = text.drop_first(closes ? 2 : 1);
    if (!is_letter(rest[0])) return {};
    const std::size_t length = rest.take_first(max_bytes).count_leading(is_in_tag_name);
    return {hash_word(rest.take_first(length).get_view()), static_cast<std::uint16_t>((closes ? 2 : 1) + length),
            closes};
  }
  constexpr Element get_element() const { return classify_element(hash); }
};

constexpr bool hides_content(Element element) { return element >= Element::code; }

/// The kind of boundary that the element's tags make in the text.
constexpr Segment::Kind get_boundary_kind(Element element) {
  switch (element) {
    case Element::in_line: return Segment::hidden;
    case Element::cell: return Segment::sentence_end;
    case Element::line_break: return Segment::line_break;
    case Element::picture: return Segment::space;
    case Element::code:
    case Element::drawing:
    case Element::annotation: return Segment::separator;
    default: return Segment::paragraph_end;
  }
}

constexpr bool is_in_attribute_name(char byte) { return is_in_tag_name(byte) || byte == '_' || byte == '.'; }
constexpr bool is_in_bare_value(char byte) { return !is_white_space(byte) && !is_in_set(byte, "\"'=<>`"); }

/// The length of the well-formed tag that starts the text: 0 if it is malformed, or past the text's size if the text
/// ends first.
WHOM_OUT_OF_LINE constexpr std::size_t measure_tag(LookaheadView text) {
  LookaheadView rest = text.drop_first(TagName::parse_name(text).end);
  if (rest.size() == text.size()) return 0;
  for (;;) {
    const std::size_t spaces = rest.count_leading(is_white_space);
    rest = rest.drop_first(spaces);
    if (rest.size() == 0) return text.size() + 1;
    if (rest[0] == '>' || rest.starts_with("/>")) return text.size() - rest.size() + (rest[0] == '>' ? 1 : 2);
    if (spaces == 0 || !(is_letter(rest[0]) || is_in_set(rest[0], "_:"))) return 0;
    rest = rest.drop_first(rest.count_leading(is_in_attribute_name));
    const LookaheadView sign = rest.drop_first(rest.count_leading(is_white_space));
    if (sign[0] != '=') continue;
    const LookaheadView value = sign.drop_first(1 + sign.drop_first(1).count_leading(is_white_space));
    const bool quoted = is_in_set(value[0], "\"'");
    rest = value.drop_first(quoted ? 2 + value.drop_first(1).find(value.take_first(1).get_view())
                                   : value.count_leading(is_in_bare_value));
  }
}

/// The length of the element that starts the text, through its end tag, or 0 if it does not end there.
WHOM_OUT_OF_LINE constexpr std::size_t measure_element_bytes(LookaheadView text) {
  const TagName name = TagName::parse_name(text);
  for (LookaheadView rest = text.drop_first(text.find("</")); rest.size() > 0;
       rest = rest.drop_first(1 + rest.drop_first(1).find("</"))) {
    const TagName closer = TagName::parse_name(rest);
    if (closer.hash == name.hash && rest[closer.end] == '>') return text.size() - rest.size() + closer.end + 1;
  }
  return 0;
}

}  // namespace detail::text
WHOM_END_NAMESPACE
