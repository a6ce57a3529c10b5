// Finds the prose in streamed HTML. It builds no tree, and keeps only the parser's state.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/text/html_elements.hpp"
#include "whom/text/html_tokenizer.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

class HtmlReader {
 public:
  Segment read_segment(LookaheadView text, ScanContext& context) {
    is_document_ = true;
    const Segment segment = read_segment(text, text.take_first(max_skip_bytes).size());
    context.is_reader_in_markup = is_in_markup();
    context.line_ended = false;
    context.set_verbatim(in_label_);
    return segment;
  }

  /// Skips no further than `limit`, unless to finish a delimiter. Called directly, it reads HTML within Markdown.
  Segment read_segment(LookaheadView text, std::size_t limit) {
    if (is_in_markup()) return skip_markup(text, limit);
    if (is_white_space(text[0])) return {Segment::space, text.take_first(limit).count_leading(is_white_space)};
    if (text[0] == '[' && measure_citation(text) != 0) return {Segment::separator, measure_citation(text)};
    if (text[0] == '{') return open_placeholder(text);
    if (text[0] != '<') return {};
    const TagName name = read_tag_name(text);
    if (in_title_ && !(name.closes && name.hash == title)) return {Segment::mark, 1};
    if (const std::size_t size = tokenizer_.open_comment(text, get_dialect())) return {Segment::separator, size};
    return name.end != 0 ? open_visible_tag(name, text, limit) : Segment{Segment::mark, 1};
  }

  /// Whether it is in a tag, a comment, or an element that holds no prose.
  bool is_in_markup() const { return !tokenizer_.in_data() || elements_.is_hidden(); }

  /// The length of what opens a comment, a declaration or a processing instruction in Markdown, or 0.
  static constexpr std::size_t measure_comment_opening(LookaheadView text) {
    const bool declares = text[1] == '!' && (is_letter(text[2]) || text.starts_with("<![") || text.starts_with("<!--"));
    return declares || text[1] == '?' ? 2 : 0;
  }

 private:
  static constexpr std::uint32_t title = hash_word("title");

  HtmlTokenizer::Dialect get_dialect() const {
    if (!is_document_) return HtmlTokenizer::Dialect::commonmark;
    return elements_.in_foreign_content() ? HtmlTokenizer::Dialect::foreign_content : HtmlTokenizer::Dialect::html;
  }

  /// "<p.x>" is an unknown element, not a paragraph.
  static TagName read_tag_name(LookaheadView text) {
    TagName name = TagName::parse_name(text);
    if (!has_complete_name(text, name)) name.hash = 0;
    return name;
  }

  /// A template's "{{ name }}" is read as a noun, and its "{% if %}" is skipped.
  static Segment open_placeholder(LookaheadView text) {
    if (text[1] != '{' && text[1] != '%') return {};
    const LookaheadView line = text.get_line();
    const std::size_t end = line.find(text[1] == '{' ? "}}" : "%}") + 2;
    if (end > line.size() || line.take_first(end).contains("`") || line.take_first(end).contains("<")) return {};
    return {text[1] == '{' ? Segment::code : Segment::separator, end};
  }

  Segment open_visible_tag(const TagName& name, LookaheadView text, std::size_t limit) {
    const Element element = name.get_element();
    const bool opens_code = element == Element::code && !name.closes;
    if (const std::size_t size = opens_code ? measure_element(name, text, limit) : 0) return {Segment::code, size};
    if (element != Element::in_line || name.hash == hash_word("select")) {
      in_label_ = element == Element::label && !name.closes;
    }
    in_title_ = is_document_ && name.hash == title && !name.closes;
    open_tag(name);
    tag_is_in_word_ = element == Element::in_line;
    // Longer code is a token too, though the token covers only its start.
    return {opens_code ? Segment::code : get_boundary_kind(element), name.end};
  }

  void open_tag(const TagName& name) {
    const bool is_raw = name.get_element() == Element::raw_text || (name.hash == title && is_document_ && !in_title_);
    tokenizer_.open_tag(is_raw && !name.closes && !elements_.in_foreign_content() ? name.hash : 0);
    is_foreign_tag_ = elements_.in_foreign_content() || name.get_element() == Element::drawing;
    start_tag_ = name.closes ? 0 : name.hash;
    tag_is_in_word_ = false;
    elements_.read_tag(name);
  }

  void finish_start_tag() {
    if (is_foreign_tag_) {
      if (tokenizer_.is_self_closing()) elements_.read_tag({start_tag_, 0, true});
    } else if (tokenizer_.has_hiding_attribute() && !in_title_) {
      elements_.hide_current(start_tag_);
    }
    start_tag_ = 0;
  }

  /// The size of the element that starts `text`, through its end tag, or 0 if it does not end before `limit`.
  std::size_t measure_element(const TagName& name, LookaheadView text, std::size_t limit) const {
    HtmlReader copy = *this;
    copy.open_tag(name);
    std::size_t size = name.end;
    std::size_t last_size = 0;
    for (; copy.is_in_markup() && size < limit; size += last_size)
      last_size = copy.skip_markup(text.drop_first(size), limit - size).bytes;
    return !copy.is_in_markup() && last_size != 0 ? size : 0;
  }

  Segment skip_markup(LookaheadView text, std::size_t limit) {
    if (!tokenizer_.in_data()) {
      // Tags inside a word, as in "<b>T</b>he", must leave it whole.
      const Segment::Kind kind = tokenizer_.in_tag() && tag_is_in_word_ ? Segment::hidden : Segment::separator;
      const std::size_t size = tokenizer_.skip_markup(text, limit);
      if (start_tag_ != 0 && !tokenizer_.in_tag()) finish_start_tag();
      return {kind, size};
    }
    if (text[0] != '<') return {Segment::separator, text.take_first(limit).find("<")};
    if (const std::size_t size = tokenizer_.open_comment(text, get_dialect())) return {Segment::separator, size};
    const TagName name = read_tag_name(text);
    if (name.end == 0) return {Segment::separator, 1};
    if (elements_.implies_end(name)) {
      elements_.end_hidden();
      return {Segment::separator, 0};
    }
    open_tag(name);
    return {Segment::separator, name.end};
  }

  HtmlTokenizer tokenizer_;
  OpenElements elements_;
  std::uint32_t start_tag_ = 0;  // The name of the current tag, if it is a start tag.
  bool is_foreign_tag_ = false;  // Whether "/>" would close its element.
  bool is_document_ = false;
  bool tag_is_in_word_ = false;
  bool in_label_ = false;
  bool in_title_ = false;  // Its content is text, in which only its end tag is markup.
};

}  // namespace detail::text
WHOM_END_NAMESPACE
