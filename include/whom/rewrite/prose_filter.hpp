// Decides from a document's bytes which pronouns are in ordinary sentence text. It is stricter than the scanner, since
// a wrong link in code costs little and a replacement there corrupts the document.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/rewrite/code_line.hpp"
#include "whom/rewrite/code_region.hpp"
#include "whom/rewrite/excerpt.hpp"
#include "whom/rewrite/exclusions.hpp"
#include "whom/rewrite/quote_state.hpp"
#include "whom/text/markdown.hpp"
#include "whom/text/markup_kind.hpp"
#include "whom/text/transcript_line.hpp"
#include "whom/text/window.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// Whether the sentence's last token, ignoring quotation marks and brackets, is a full stop or the like. The dots of
/// "./a", "a.B" and "cp a ." are not.
inline bool has_final_punctuation(const syntax::Sentence& sentence, const Excerpt& document) {
  std::size_t index = sentence.words.size() - 1;
  while (sentence.get_word(index).is_any_of(syntax::Closed::closing_quote, syntax::Closed::closing_bracket)) --index;
  const syntax::Word& last = sentence.get_word(index);
  const char next = document.at(last.extent.end());
  if (is_alphanumeric(next) || next == '/' || (last.hash == text::full_stop && last.has_mark(syntax::Word::spaced)))
    return false;
  return last.is_any_of(syntax::Closed::stop) || last.hash == text::ellipsis ||
         last.has_mark(syntax::Word::abbreviation);
}

/// Plain text may be Markdown that the caller did not declare, so it is read as Markdown too.
class ProseFilter {
 public:
  const Exclusions& get_exclusions() const { return exclusions_; }

  /// Reads up to the end of `sentence`, which contains `pronoun_start`. It uses only bytes that a stream is certain to
  /// hold, so the result does not depend on how the stream is split.
  void scan_sentence(const syntax::Sentence& sentence, std::uint64_t pronoun_start, const Excerpt& document,
                     Markup markup) {
    const std::uint64_t sentence_end = sentence.get_word(sentence.words.size() - 1).extent.end();
    if (sentence_end == scan_end_) return;
    std::uint64_t first_buffered = pronoun_start > max_reach ? pronoun_start - max_reach : 0;
    if (first_buffered < document.origin) first_buffered = document.origin;
    const bool is_restart = offset_ < first_buffered;
    if (is_restart) {
      *this = {};
      offset_ = segment_start_ = first_buffered;
    }
    is_transcript_ = markup == Markup::transcript;
    markup_ = is_transcript_ ? Markup::none : markup;
    sentence_is_terminated_ = has_final_punctuation(sentence, document);
    exclusions_.start_sentence(sentence);
    const std::uint64_t lookahead_end = sentence_end + text::Window::lookahead;
    const std::uint64_t view_end = lookahead_end < document.end() ? lookahead_end : document.end();
    if (is_restart) {
      // A restart inside a fence takes its end for a start, but the scanner knows that the sentence is in none.
      scan_until(sentence.get_word(0).extent.start, document, view_end);
      if (markdown_.in_fence()) {
        markdown_ = {};
        at_line_start_ = true;
      }
    }
    scan_until(sentence_end, document, view_end);
  }

 private:
  using LookaheadView = text::LookaheadView;
  using Segment = text::Segment;

  void scan_until(std::uint64_t end, const Excerpt& document, std::uint64_t view_end) {
    scan_end_ = end;
    while (offset_ < end && offset_ < view_end) {
      const LookaheadView text =
          LookaheadView(document.between(offset_, view_end)).take_first(text::markup_lookahead_bytes);
      // A reader looks at the byte before a "]".
      offset_ += offset_ == document.origin && text[0] == ']' ? 1 : read_next(text);
    }
  }

  /// The `read` functions return the number of bytes consumed. Only this one may consume none and change the state.
  std::size_t read_next(LookaheadView text) {
    const std::size_t limit =
        text.take_first(text::max_skip_bytes).take_first(static_cast<std::size_t>(scan_end_ - offset_)).size();
    if (is_transcript_) {
      if (const std::size_t size = read_transcript_syntax(text)) return size;
    }
    if (region_.is_open()) return consume_code(region_.skip_region(text, limit));
    if (at_line_start_) return read_line_start(text);
    if (!context_.is_reader_in_markup && !text::is_line_end(text[0])) {
      if (awaits_content_ && !text::is_space_or_tab(text[0]) && (text[0] != '<' || text[1] == '%')) classify_line(text);
      if (const std::size_t size = read_words(text.take_first(limit))) return size;
      if (const std::size_t size = read_embedded_code(text)) return size;
    }
    const Segment segment = read_markup(text);
    if (segment.kind == Segment::prose || segment.kind == Segment::mark) return read_character(text);
    if (text[0] == '`' && segment.kind == Segment::separator && segment.bytes == text.count_repeats() &&
        !context_.is_reader_in_markup) {
      mark_line_as_code();  // With an unpaired backtick, the other backticks may be paired wrongly.
    }
    if (segment.kind == Segment::code) previous_ = last_visible_ = 'x';
    if (segment.kind >= Segment::space && segment.kind <= Segment::paragraph_end) previous_ = ' ';
    if (markup_ != Markup::html) {
      at_line_start_ = text::is_line_end(text[0]);
    } else if (segment.kind >= Segment::line_break && segment.kind <= Segment::paragraph_end) {
      start_line(segment.kind);
    } else if (segment.kind == Segment::space && text.take_first(segment.bytes).get_line().size() < segment.bytes) {
      start_line(Segment::space);
    }
    exclusions_.exclude_words(offset_, offset_ + segment.bytes);
    return segment.bytes;
  }

  /// Skips cue lines, times and labels, so that the speech after them is read as the start of a line.
  std::size_t read_transcript_syntax(LookaheadView text) {
    if (!at_line_start_ || text.starts_with("\xEF\xBB\xBF")) return 0;
    if (offset_ != speech_start_ && !in_metadata_) {
      const text::TranscriptLine line = transcript_.parse_line(text);
      in_metadata_ = line.kind == text::TranscriptLine::metadata;
      if (line.kind == text::TranscriptLine::turn) start_turn();
      if (line.speech_start != 0)
        speech_start_ = offset_ + line.speech_start + text.drop_first(line.speech_start).count_leading(" \t*");
      if (line.speech_start != 0) return consume_code(static_cast<std::size_t>(speech_start_ - offset_));
    }
    has_capitals_ = false;  // Speech and cues may start in lower case.
    if (!in_metadata_) return 0;
    in_metadata_ = !text::is_line_end(text[0]);
    return consume_code(in_metadata_ ? text.get_line().size() : text.measure_line_end());
  }

  /// No quotation or code runs on from the previous turn.
  void start_turn() {
    markdown_ = {};
    quotes_ = {};
    indentation_ = {};
    brace_depth_ = 0;
    last_visible_ = '.';
  }

  Segment read_markup(LookaheadView text) {
    if (text[0] == '<' && !context_.is_reader_in_markup) quotes_.read_tag(text::TagName::parse_name(text));
    return markup_ == Markup::html ? html_.read_segment(text, context_) : markdown_.read_segment(text, context_);
  }

  std::size_t read_line_start(LookaheadView text) {
    if (text.starts_with("\xEF\xBB\xBF")) return 3;
    if (markup_ == Markup::none && !markdown_.in_fence() && is_underline_or_separator(text))
      return text.count_repeats();
    at_line_start_ = false;
    if (markup_ == Markup::html) {
      context_.is_reader_in_markup = false;
      return 0;
    }
    const Segment opening = markdown_.read_segment(text, context_);
    const bool follows_code = line_kind_ == LineKind::code || follows_double_colon_;
    const bool follows_text = previous_line_size_ != 0 && last_visible_ != ']';
    start_line(opening.kind);
    const LookaheadView line = text.get_line();
    previous_line_size_ = line.skip_indent().size();
    table_.read_line(line.skip_indent());
    if (previous_line_size_ == 0) {
      follows_double_colon_ = follows_code;
      return opening.bytes;
    }
    follows_double_colon_ = false;
    const LookaheadView markers = line.take_first(opening.bytes).skip_indent();
    const std::size_t indent = text::MarkdownLine(line).get_indent();
    if (markers.contains(">")) quotes_.quote_paragraph();
    const bool is_item = markers.size() != 0 && !text::is_in_set(markers[0], "#>");
    if (continues_sentence_ && !indentation_.in_block() && text::is_lower_case(line[opening.bytes])) {
      // A sentence that wraps with a hanging indent opens no block.
      if (indentation_.exceeds_base(indent) && line_kind_ == LineKind::sentence) {
        line_kind_ = LineKind::fragment;
        fragment_start_ = offset_;
      }
    } else {
      indentation_.read_line(indent, indent + (is_item ? markers.size() : 0), follows_code);
    }
    if (is_item) expects_capital_ = false;
    const LookaheadView underline = text.skip_line();
    is_heading_ =
        is_rule_line(underline) && (underline.count_repeats() > 3 || underline.count_repeats() >= line.size());
    if (markup_ == Markup::none && !follows_text && is_listing_delimiter(text)) {
      region_.open_until(line.get_view(), CodeRegion::tag_bytes);
      return line.size();
    }
    exclusions_.exclude_words(offset_, offset_ + opening.bytes);
    return opening.bytes;
  }

  /// Markdown would read such a line of tildes or backticks as a fence, which would not be closed.
  bool is_underline_or_separator(LookaheadView text) const {
    if (!text::is_in_set(text[0], "~`") || !is_rule_line(text) || text.count_repeats() == 3) return false;
    if (previous_line_size_ != 0)
      return text.count_repeats() >= previous_line_size_ || text.skip_line().starts_blank_line();
    const LookaheadView title = text.skip_line();
    const bool is_overline =
        title.get_line().size() <= text.count_repeats() && title.skip_line().starts_with(text.get_line().get_view());
    return text[0] == '~' && (title.starts_blank_line() || is_overline);
  }

  /// AsciiDoc puts code between two lines of four hyphens, dots or plus signs.
  static bool is_listing_delimiter(LookaheadView text) {
    return is_in_set(text[0], "-.+") && text.count_repeats() == 4 && text.get_line().size() == 4 &&
           !text.skip_line().starts_blank_line();
  }

  /// `boundary` is `space` if the line is in the same paragraph as the previous one.
  void start_line(Segment::Kind boundary) {
    const bool is_blank_html_line = markup_ == Markup::html && awaits_content_;
    const bool follows_open_sentence = line_kind_ != LineKind::code && !is_in_set(last_visible_, ".!?:}");
    continues_sentence_ =
        boundary == Segment::space && (is_blank_html_line ? continues_sentence_ : follows_open_sentence);
    if (boundary != Segment::space || !is_blank_html_line) {
      expects_capital_ = has_capitals_ && boundary != Segment::sentence_end;
    }
    if (boundary == Segment::paragraph_end) end_paragraph();
    if (!continues_sentence_) {
      end_fragment();
      quotes_.start_line();
      line_kind_ = LineKind::sentence;
    }
    awaits_content_ = true;
    has_operator_ = false;
    previous_ = ' ';
    segment_start_ = offset_;
  }

  void end_paragraph() {
    quotes_.end_paragraph(offset_);
    follows_command_ = in_code_paragraph_ = false;
    if (offset_ >= brace_expiry_) brace_depth_ = 0;
  }

  /// The scanner may have joined an unterminated fragment to a terminated sentence on the next line.
  void end_fragment() {
    if (line_kind_ == LineKind::fragment) exclusions_.exclude_words(fragment_start_, offset_);
  }

  void classify_line(LookaheadView text) {
    awaits_content_ = false;
    const bool has_capital = is_capital(text[0]);
    if (continues_sentence_ && line_kind_ == LineKind::fragment && (has_capital || is_in_set(text[0], "{\\"))) {
      end_fragment();
      continues_sentence_ = false;
    }
    if (!continues_sentence_) {
      line_kind_ = classify_line_start(text.get_line(), expects_capital_);
      fragment_start_ = offset_;
      if (read_first_character(text.get_view()).is_punctuation(text::Character::long_dash)) quotes_.quote_paragraph();
    } else if (is_in_set(text[0], "#%$.") && starts_with_code_marker(text)) {
      end_fragment();
      line_kind_ = LineKind::code;
    }
    if (markup_ != Markup::html && (!continues_sentence_ || text[0] == '@') && opens_code_paragraph(text.get_line())) {
      in_code_paragraph_ = true;
    }
    has_capitals_ = has_capitals_ || has_capital;
  }

  /// Excludes the current line from the start of its latest sentence.
  void mark_line_as_code() {
    exclusions_.exclude_code(segment_start_, offset_);
    has_operator_ = true;
    if (line_kind_ == LineKind::fragment) line_kind_ = LineKind::code;
  }

  std::size_t consume_code(std::size_t size) {
    exclusions_.exclude_code(offset_, offset_ + size);
    return size;
  }

  std::size_t consume_text(std::size_t size) {
    if (line_kind_ == LineKind::code || has_operator_ || in_code_paragraph_ || brace_depth_ != 0 ||
        indentation_.in_block()) {
      return consume_code(size);
    }
    const bool is_verbatim = context_.has_mark(text::Token::verbatim) && !markdown_.in_html();
    if (is_verbatim || is_heading_ || table_.in_table() ||
        (line_kind_ == LineKind::fragment && !sentence_is_terminated_)) {
      exclusions_.exclude_words(offset_, offset_ + size);
    } else if (quotes_.is_inside()) {
      exclusions_.mark_quoted(offset_, offset_ + size);
    }
    return size;
  }

  /// The fast path: letters, digits, spaces and commas.
  std::size_t read_words(LookaheadView text) {
    const char* bytes = text.data();
    std::size_t size = 0;
    while (size < text.size() && (is_alphanumeric(bytes[size]) || bytes[size] == ' ' || bytes[size] == ',')) ++size;
    if (size == 0) return 0;
    std::size_t visible_size = size;
    while (visible_size != 0 && bytes[visible_size - 1] == ' ') --visible_size;
    previous_ = bytes[size - 1];
    if (visible_size != 0) last_visible_ = bytes[visible_size - 1];
    if (follows_command_ && visible_size != 0) {
      exclusions_.exclude_words(offset_, offset_ + text.count_leading(text::is_space_or_tab) + 1);
      follows_command_ = false;
    }
    return consume_text(size);
  }

  /// Returns 0 if `text` starts with nothing that must be read before the markup reader does.
  std::size_t read_embedded_code(LookaheadView text) {
    if (is_in_set(text[0], "{<\\/#[\"") && (previous_ == ' ' || is_in_set(text[0], "{<\\"))) {
      if (is_rule_line(text) && text.count_repeats() > 3) return consume_code(text.count_repeats());
      if (const std::size_t size = region_.open_region(text)) return consume_code(size);
    }
    switch (text[0]) {
      case '{':
      case '}': return read_brace(text);
      case '\\': return read_backslash(text);
      case '$': return read_dollar(text);
      case '`': return read_backticks(text);
      case '%': return is_comment_marker() ? consume_code(text.get_line().size()) : 0;
      case ':': return consume_code(get_role_size(text));
      default: return 0;
    }
  }

  /// "50%" and "50 %" are numbers, except in LaTeX.
  bool is_comment_marker() const {
    return markup_ == Markup::none && brace_depth_ == 0 && (has_tex_commands_ || !text::is_digit(last_visible_));
  }

  /// An unpaired brace in a sentence ends with its paragraph. One that opens code or an argument may span paragraphs.
  std::size_t read_brace(LookaheadView text) {
    if (text[0] == '{' && brace_depth_++ == 0) {
      const bool opens_code = previous_ != ' ' || text[1] == '{' || text.drop_first(1).starts_blank_line();
      brace_expiry_ = offset_ + (opens_code ? CodeRegion::tag_bytes : 0);
    }
    if (text[0] == '}' && brace_depth_ != 0) --brace_depth_;
    follows_command_ = false;
    previous_ = last_visible_ = text[0];
    return consume_code(1);
  }

  std::size_t read_backslash(LookaheadView text) {
    const LookaheadView name = text.drop_first(1).take_first(text.drop_first(1).count_leading(text::is_letter));
    previous_ = '\\';
    if (name.size() == 0) {
      const bool is_escape = text::is_visible_ascii(text[1]) && (markup_ != Markup::html || text[1] != '<');
      if (text[1] == '"' && !has_tex_commands_) return consume_text(1);
      const std::size_t size = is_escape ? 2 : 1;
      return markup_ == Markup::markdown ? consume_text(size) : consume_code(size);
    }
    has_tex_commands_ = markup_ == Markup::none;
    follows_command_ = name.get_view() != "item" && name.get_view() != "noindent";
    const std::size_t size = 1 + name.size();
    const bool is_verbatim = name.get_view() == "verb" || name.get_view() == "lstinline" || name.get_view() == "url";
    const std::size_t delimiter_index = size + (text[size] == '*' ? 1 : 0);
    if (!is_verbatim || !text::is_visible_ascii(text[delimiter_index]) || text[delimiter_index] == '[') {
      return consume_code(size);
    }
    follows_command_ = false;
    region_.open_until(text[delimiter_index] == '{' ? "}" : text.drop_first(delimiter_index).take_first(1).get_view(),
                       0);
    return consume_code(delimiter_index + 1);
  }

  /// Outside LaTeX, a "$" before a number is a currency sign, and any other needs a visible closing one.
  std::size_t read_dollar(LookaheadView text) {
    const LookaheadView delimiter = text.take_first(text.count_repeats());
    const LookaheadView rest = text.drop_first(delimiter.size());
    if (delimiter.size() > 2) return consume_text(delimiter.size());
    const bool is_display = delimiter.size() == 2 && (offset_ == fragment_start_ || rest.starts_blank_line());
    const bool is_price = text::is_digit(rest.skip_indent()[0]) || is_capital(previous_);
    const bool is_closed = rest.contains("$") && text::get_paragraph_remainder(rest).contains(delimiter.get_view());
    if (!is_display && (is_price ? !has_tex_commands_ || !is_closed : !has_tex_commands_ && !is_closed)) return 0;
    region_.open_until(delimiter.get_view(), is_display && offset_ == fragment_start_ ? CodeRegion::tag_bytes : 0);
    previous_ = last_visible_ = 'x';
    return consume_code(delimiter.size());
  }

  /// In plain text, backticks also open quotations, as in `this' and ``this'', and replace apostrophes.
  std::size_t read_backticks(LookaheadView text) {
    const std::size_t count = text.count_repeats();
    if (markup_ == Markup::markdown || count > 2) return 0;
    if (markup_ == Markup::none && brace_depth_ != 0) return consume_code(count);
    if (count == 1 && text::is_letter(previous_) && text::is_letter(text[1])) return consume_text(1);
    const std::size_t span_size = text::measure_code_span(text::get_paragraph_remainder(text));
    const bool closer_opens = span_size != 0 && is_in_set(text[span_size - count - 1], " \r\n(~") &&
                              text.take_first(span_size).contains(count == 1 ? "'" : "''");
    if (span_size != 0 && !closer_opens) {
      // A role's argument and a link's text are markup of reStructuredText, which a replacement must not repeat.
      if (markup_ == Markup::none && (text[span_size] == '_' || exclusions_.overlaps_code({offset_ - 1, 1}))) {
        consume_code(span_size);
      }
      return 0;
    }
    if (count == 1) quotes_.read_single_mark(' ', text.drop_first(1), offset_);
    if (count == 2) quotes_.read_double_mark(' ', LookaheadView("x"), offset_);
    previous_ = '"';
    return consume_text(count);
  }

  std::size_t read_character(LookaheadView text) {
    const text::Character character = read_first_character(text.get_view());
    const bool is_two_apostrophes = text.starts_with("''") && text[2] != '\'';
    const std::size_t size = is_two_apostrophes ? 2 : character.bytes;
    const LookaheadView rest = text.drop_first(size);
    if (brace_depth_ == 0) {
      if (character.is_punctuation('"') || is_two_apostrophes) {
        if (quotes_.read_double_mark(previous_, rest, offset_)) exclusions_.mark_quoted(0, offset_);
      } else if (character.is_punctuation('\'')) {
        quotes_.read_single_mark(previous_, rest, offset_);
      } else if (starts_with_operator(previous_, text) && !is_numeric_equation(text)) {
        mark_line_as_code();
      }
    }
    consume_text(size);
    if (character.is_punctuation(':') && previous_ == ':') follows_double_colon_ = true;
    if (text::is_emphasis(text[0])) return size;
    const bool ends_sentence = is_in_set(character.ascii, ".!?") && !is_alphanumeric(rest[0]) && rest[0] != '/';
    if (ends_sentence && line_kind_ != LineKind::code && brace_depth_ == 0) {
      line_kind_ = LineKind::sentence;
      has_operator_ = false;
      segment_start_ = offset_ + size;
    }
    previous_ = character.is_blank() ? ' ' : is_two_apostrophes ? '"' : character.ascii;
    if (!character.is_blank() && !is_in_set(previous_, "\"')")) last_visible_ = previous_;
    return size;
  }

  /// "n = 30" in a sentence.
  bool is_numeric_equation(LookaheadView text) const {
    return text[0] == '=' && line_kind_ == LineKind::sentence && has_capitals_ && sentence_is_terminated_ &&
           text::is_digit(text.drop_first(1).skip_indent()[0]);
  }

  text::MarkdownReader markdown_;
  text::HtmlReader html_;
  text::TranscriptLineParser transcript_;
  text::ScanContext context_;
  Exclusions exclusions_;
  CodeRegion region_;
  QuoteState quotes_;
  IndentState indentation_;
  TableState table_;
  std::uint64_t offset_ = 0;
  std::uint64_t scan_end_ = 0;
  std::uint64_t speech_start_ = UINT64_MAX;  // After the latest prefix of a transcript's line.
  std::uint64_t segment_start_ = 0;          // The later of the line's start and the latest sentence's end.
  std::uint64_t fragment_start_ = 0;         // The first content byte of the latest line that continues no sentence.
  std::uint64_t brace_expiry_ = 0;           // From this offset on, the end of a paragraph closes all braces.
  std::size_t previous_line_size_ = 0;
  std::uint32_t brace_depth_ = 0;
  Markup markup_ = Markup::none;
  LineKind line_kind_ = LineKind::sentence;
  char previous_ = ' ';      // The previous character outside markup, as ASCII.
  char last_visible_ = '.';  // The same, ignoring white space and closing marks.
  bool at_line_start_ = true;
  bool is_transcript_ = false;
  bool in_metadata_ = false;
  bool awaits_content_ = true;
  bool continues_sentence_ = false;
  bool expects_capital_ = false;
  bool has_capitals_ = false;
  bool has_operator_ = false;
  bool has_tex_commands_ = false;
  bool in_code_paragraph_ = false;
  bool is_heading_ = false;
  bool follows_command_ = false;
  bool follows_double_colon_ = false;
  bool sentence_is_terminated_ = false;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
