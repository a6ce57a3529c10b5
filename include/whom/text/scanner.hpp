// Splits chunked UTF-8 text into tokens, and marks those that start a sentence or a paragraph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/simd.hpp"
#include "whom/text/address.hpp"
#include "whom/text/markdown.hpp"
#include "whom/text/markup_kind.hpp"
#include "whom/text/plain.hpp"
#include "whom/text/sentence_splitter.hpp"
#include "whom/text/short_word.hpp"
#include "whom/text/transcript.hpp"
#include "whom/text/window.hpp"
#include "whom/text/words.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

class Scanner {
 public:
  /// Only this function references the markup readers, so a program that never calls it links none. Call it before any
  /// text.
  void set_markup(Markup markup) {
    read_markup_ = nullptr;
    if (markup == Markup::markdown) {
      read_markup_ = [](Scanner& self, LookaheadView text) { return self.read_markdown(text); };
    } else if (markup == Markup::html) {
      read_markup_ = [](Scanner& self, LookaheadView text) { return self.html_.read_segment(text, self.context_); };
    } else if (markup == Markup::transcript) {
      read_markup_ = [](Scanner& self, LookaheadView text) { return self.read_transcript(text); };
    }
  }

  /// Starts on another text in the same markup.
  void reset() {
    const ReadMarkup kept = read_markup_;
    *this = {};
    read_markup_ = kept;
  }

  /// `chunk` is borrowed until `next` returns false.
  void feed_chunk(std::string_view chunk) { window_.feed_chunk(chunk); }
  void finish_input() { window_.finish_input(); }
  bool has_pending_chunk() const { return window_.has_pending_chunk(); }
  /// No later token starts before this offset.
  std::uint64_t get_offset() const { return window_.get_offset(); }

  /// Returns false when it needs more text, or after `finish_input` when none is left. `is_listed` distinguishes a
  /// compound that wraps at its hyphen from a hyphenated word.
  template <class WordTest = NoLexicon>
  WHOM_HOT_INLINE bool read_token(Token& token, WordTest is_listed = {}) {
    while (window_.ensure_lookahead()) {
      if (!context_.is_reader_in_markup && scan_fast_path(token)) return true;
      if (!context_.is_reader_in_markup) skip_single_space();
      const std::size_t needed = get_required_lookahead();
      if (!window_.ensure_lookahead(needed)) return false;
      if (scan_slow_path(window_.get_lookahead(needed), token, is_listed)) return true;
    }
    return false;
  }

  /// The bytes of the token that `next` last returned. They are valid until its next call.
  std::string_view get_spelling(const Token& token) const {
    return {window_.get_cursor() - token.extent.length, token.extent.length};
  }

 private:
  using ReadMarkup = Segment (*)(Scanner&, LookaheadView);
  enum class SkipMode : std::uint8_t { none, long_word, address };
  static constexpr unsigned paragraph_marks = Token::starts_sentence | Token::starts_paragraph;
  static constexpr unsigned marks_past_space = paragraph_marks | Token::verbatim | Token::starts_turn;
  static constexpr unsigned max_emphasis = 3;

  /// A paragraph of Markdown may contain a title line or a transcript, as plain text does.
  Segment read_markdown(LookaheadView text) {
    const bool starts_line = markdown_.at_line_start();
    Segment segment = markdown_.read_segment(text, context_);
    if (segment.kind == Segment::space && !starts_line && is_line_end(text[0]) && context_.wraps &&
        markdown_boundary_.ends_sentence(text.skip_line().get_line(), window_.get_offset(),
                                         may_end_heading(text.data()[-1], context_))) {
      segment.kind = Segment::sentence_end;
    }
    if (starts_line && (segment.kind != Segment::space || context_.has_mark(Token::starts_sentence) ||
                        splitter_.is_at_sentence_end())) {
      markdown_boundary_.start_sentence_line(text.get_line(), window_.get_offset(),
                                             segment.kind == Segment::paragraph_end);
    }
    return segment;
  }

  Segment read_transcript(LookaheadView text) {
    const bool is_after_sentence = splitter_.is_at_sentence_end();
    const Segment segment = transcript_.read_segment(
        {text, read_character_or_reference(text.data()), window_.get_offset(), is_after_sentence}, plain_, context_);
    if (context_.has_mark(Token::in_label)) splitter_ = {};  // No sentence ends within a label.
    return segment;
  }

  std::size_t get_required_lookahead() const {
    return read_markup_ != nullptr || PlainReader::needs_markup_lookahead(*window_.get_cursor())
               ? markup_lookahead_bytes
               : Window::lookahead;
  }

  /// Most tokens are a few ASCII letters, a comma or a full stop, after at most a space or a wrapped line.
  WHOM_HOT_INLINE bool scan_fast_path(Token& token) {
    const char* text = window_.get_cursor();
    const bool wraps = *text == '\n' && !context_.line_ended && context_.wraps && is_lower_case(text[1]);
    // Two copies, so that finding the word's end need not wait for the byte before it.
    if (*text == ' ' || wraps) return scan_fast_path_after(1, get_marks_after_space(), token);
    return scan_fast_path_after(0, context_.marks, token);
  }

  WHOM_HOT_INLINE bool scan_fast_path_after(std::size_t gap, std::uint16_t marks, Token& token) {
    const char* text = window_.get_cursor() + gap;
    unsigned length = detail::simd::count_leading_letters(text);
    token.marks = marks;
    if (length - 1 < 15) {
      normalise_ascii_word(text, length, token);
      if (!ends_plain_word(text[length]) && !ends_before_mark(text, length, token.hash)) return false;
      splitter_.observe_word(token, text);
    } else if ((*text == ',' || *text == '.' || *text == ';') && is_plain_space(text[1])) {
      length = 1;
      set_punctuation(token, select_value(*text == ',', comma, select_value(*text == '.', full_stop, semicolon)));
      splitter_.observe_token(token, text);
    } else {
      return false;
    }
    window_.advance_cursor(gap);
    finish_token(token, length);
    return true;
  }

  /// Avoids a call to the reader for the space before a slow-path token.
  WHOM_HOT_INLINE void skip_single_space() {
    const char* text = window_.get_cursor();
    if (text[0] != ' ' || is_white_space(text[1])) return;
    context_.marks = get_marks_after_space();
    window_.advance_cursor(1);
  }

  WHOM_HOT_INLINE std::uint16_t get_marks_after_space() const {
    return static_cast<std::uint16_t>((context_.marks & marks_past_space) | Token::spaced);
  }

  /// Every token ends here.
  WHOM_HOT_INLINE void finish_token(Token& token, std::size_t length) {
    const auto size = static_cast<std::uint16_t>(length);
    token.extent = {window_.get_offset(), size, 0, size, 0};
    window_.advance_cursor(length);
    context_.previous = token.hash;
    context_.marks &= Token::verbatim;
    context_.line_ended = false;
    previous_ending_ = token.ending;
  }

  static void set_punctuation(Token& token, std::uint32_t hash) {
    token.hash = hash;
    token.ending = 0;
    token.shape = Shape::punctuation;
  }

  /// Consumes a token or a segment, and returns whether it was a token.
  template <class WordTest>
  bool scan_slow_path(LookaheadView lookahead, Token& token, WordTest is_listed) {
    const char* text = lookahead.data();
    const Character character = read_character_or_reference(text);
    if (skipping_ != SkipMode::none) {
      skip_rest_of_token(text, character);
      return false;
    }
    const Segment segment = read_segment(lookahead, character);
    if (segment.kind != Segment::prose && segment.kind < Segment::code) {
      skip_segment(segment, lookahead);
      return false;
    }
    token.marks = context_.marks;
    const std::size_t length = segment.kind == Segment::prose ? scan_prose(text, character, token, is_listed)
                                                              : scan_opaque_segment(segment, text, token);
    // Numbers share a hash, but "Speaker 10" is not "Speaker 11".
    if (token.has_mark(Token::in_label) && token.shape == Shape::number) set_opaque(token, hash_word({text, length}));
    if (is_emphasis(lookahead[length])) {
      const std::size_t emphasis = lookahead.drop_first(length).take_first(max_emphasis).count_leading(is_emphasis);
      token.add_mark(static_cast<unsigned>(emphasis) * Token::closing_emphasis_unit);
    }
    splitter_.observe_token(token, text);
    finish_token(token, length);
    after_word_ = token.shape != Shape::punctuation ? window_.get_offset() : 0;
    if (token.has_mark(Token::code_span) && is_lower_case(lookahead[length])) context_.add_mark(Token::continues_word);
    return true;
  }

  WHOM_RARE void skip_rest_of_token(const char* text, Character character) {
    if (skipping_ == SkipMode::long_word ? character.in_word() || character.is_punctuation('_') : !ends_address(text)) {
      window_.advance_cursor(character.bytes);
    } else {
      skipping_ = SkipMode::none;
    }
  }

  Segment read_segment(LookaheadView text, Character character) {
    const Segment segment =
        read_markup_ != nullptr
            ? read_markup_(*this, text)
            : plain_.read_segment({text, character, window_.get_offset(), splitter_.is_at_sentence_end()}, context_);
    if (segment.kind != Segment::prose) return segment;
    if (character.is_blank()) return {Segment::space, character.bytes};
    if (character.kind == Character::accent) return {Segment::separator, character.bytes};
    return is_emphasis(text[0]) ? Segment{Segment::hidden, text.count_leading(is_emphasis)} : segment;
  }

  /// Skips bytes that belong to no token, and records their effect in the next token's marks.
  void skip_segment(Segment segment, LookaheadView text) {
    const bool after_word = after_word_ != 0 && after_word_ == window_.get_offset();
    window_.advance_cursor(segment.bytes);
    context_.marks &= marks_past_space | Token::spaced;
    if (segment.kind == Segment::hidden) {
      if (after_word) after_word_ = window_.get_offset();
      if (after_word && continues_word(text.drop_first(segment.bytes))) context_.add_mark(Token::continues_word);
      const std::size_t emphasis = text.take_first(segment.bytes).count_leading(is_emphasis);
      if (emphasis == segment.bytes && emphasis <= max_emphasis) {
        context_.add_mark(static_cast<unsigned>(emphasis) * Token::opening_emphasis_unit);
      }
    }
    if (segment.kind >= Segment::space) context_.add_mark(Token::spaced);
    if (segment.kind == Segment::line_break) splitter_.observe_line_break();
    if (segment.kind == Segment::sentence_end) context_.add_mark(Token::starts_sentence);
    if (segment.kind == Segment::paragraph_end) {
      context_.add_mark(paragraph_marks);
      in_double_quotes_ = in_single_quotes_ = was_misspaced_ = false;
    }
  }

  /// A capitalised word is a new one, as in a row of links.
  static bool continues_word(LookaheadView text) {
    return is_lower_case(text[0]) || (is_capital(text[0]) && is_capital(text[1]));
  }

  template <class WordTest>
  std::size_t scan_prose(const char* text, Character first, Token& token, WordTest is_listed) {
    const bool clitic = first.is_punctuation('\'') && is_clitic(text + first.bytes);
    return first.in_word() || clitic ? scan_word(text, token, is_listed) : scan_marks(text, first, token);
  }

  WHOM_RARE std::size_t scan_opaque_segment(Segment segment, const char* text, Token& token) {
    if (segment.kind == Segment::mark) {
      set_punctuation(token, hash_punctuation(text[segment.bytes - 1], 1));
    } else if (segment.kind == Segment::label_end) {
      set_punctuation(token, colon);
    } else if (segment.kind == Segment::address) {
      set_opaque(token, any_address);
    } else {
      set_opaque(token, hash_word({text, segment.bytes}));
      token.add_mark(Token::code_span);
    }
    return segment.bytes;
  }

  static void set_opaque(Token& token, std::uint32_t hash) {
    token.hash = hash;
    token.ending = 0;
    token.shape = Shape::code;
  }

  template <class WordTest>
  std::size_t scan_word(const char* text, Token& token, WordTest is_listed) {
    std::size_t length = WordReader(text, context_.wraps, is_listed).read_word(token);
    if (length >= max_word_bytes) start_skipping(SkipMode::long_word);
    if (!opens_address(text, length)) return length;
    while (length < max_word_bytes && !ends_address(text + length)) ++length;
    start_skipping(SkipMode::address);
    set_opaque(token, any_address);
    return length;
  }

  void start_skipping(SkipMode mode) {
    skipping_ = mode;
    context_.is_reader_in_markup = true;
  }

  std::size_t scan_marks(const char* text, Character first, Token& token) {
    const bool repeats = !is_in_set(first.ascii, "\"()[]<\\{$");
    std::size_t length = first.bytes;
    std::size_t count = 1;
    Character next = read_character_or_reference(text + length);
    for (; repeats && next.is_punctuation(first.ascii) && length < max_word_bytes;
         next = read_character_or_reference(text + length)) {
      length += next.bytes;
      ++count;
    }
    std::uint32_t hash = hash_punctuation(first.ascii, count);
    if (hash == hyphen && (token.has_mark(Token::spaced) || !(next.in_word() || wraps_compound(text)))) hash = dash;
    if (hash == any_quote || hash == apostrophe) hash = compute_quote_hash(hash == apostrophe, token, next);
    set_punctuation(token, hash);
    return length;
  }

  /// Whether the hyphen that starts `text` joins a word to one on the next line.
  bool wraps_compound(const char* text) const {
    return context_.wraps && is_letter(text[-1]) && is_letter(text[1 + get_line_break_size(text + 1)]);
  }

  /// A quotation mark's direction comes from its neighbours, not its curl, so that straight ones read the same.
  std::uint32_t compute_quote_hash(bool single, Token& token, Character next) {
    bool& open = single ? in_single_quotes_ : in_double_quotes_;
    const bool loose_before = token.has_mark(Token::spaced) || context_.previous == opening_bracket ||
                              context_.previous == opening_quote || context_.previous == dash ||
                              context_.previous == colon;
    const bool tight_after = next.in_word() || next.is_punctuation('\'') || next.is_punctuation('[') ||
                             next.is_punctuation('(') || next.is_punctuation('_');
    if (single && !open && !loose_before && previous_ending_ != 0) return apostrophe;
    if (single && next.kind == Character::digit) return apostrophe;
    // In `"Go, "he said," now."`, the spaces around the speech tag are on the wrong side of its marks.
    const std::uint32_t previous = context_.previous;
    const bool follows_clause = previous == comma || previous == question_mark || previous == exclamation_mark ||
                                previous == dash || previous == semicolon;
    const bool is_misspaced = !single && follows_clause && (open ? is_lower_case(next.ascii) : was_misspaced_);
    if (!single) was_misspaced_ = is_misspaced && open && loose_before;
    const bool reopens = !single && !open && previous == closing_quote;
    open = loose_before == tight_after && !is_misspaced && !reopens ? tight_after : !open;
    if (single) token.add_mark(Token::single_quote);
    return open ? opening_quote : closing_quote;
  }

  Window window_;
  SentenceSplitter splitter_;
  ScanContext context_;
  PlainReader plain_;
  MarkdownReader markdown_;
  LineBoundary markdown_boundary_;
  HtmlReader html_;
  TranscriptReader transcript_;
  ReadMarkup read_markup_ = nullptr;
  std::uint64_t after_word_ = 0;  // Where the latest word ends, with any hidden markup that follows it.
  std::uint32_t previous_ending_ = 0;
  SkipMode skipping_ = SkipMode::none;
  bool in_double_quotes_ = false;
  bool in_single_quotes_ = false;
  bool was_misspaced_ = false;  // The latest double mark closed, though it was spaced as an opening one.
};

}  // namespace detail::text
WHOM_END_NAMESPACE
