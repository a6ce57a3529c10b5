// Reads word/TAG text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "letter_case.hpp"
#include "marks.hpp"
#include "passage.hpp"
#include "whom/syntax/input.hpp"

namespace cli {

/// Calls `sink.add_word(word, spaced, token)` for each word, with the token's start and length still to be set. A
/// sentence ends at its final stop and a paragraph at a blank line, so that wrapping the lines changes nothing.
template <class Sink>
class TaggedParser {
 public:
  TaggedParser(std::string name, Sink& sink) : name_(std::move(name)), sink_(&sink) {}

  void feed_chunk(std::string_view chunk) {
    for (const char byte : chunk) {
      if (static_cast<unsigned char>(byte) > ' ') {
        add_byte(byte);
      } else {
        finish_input();
        if (byte == '\r' || (byte == '\n' && previous_ != '\r')) {
          ++line_;
          ++line_ends_;
        }
        if (ends_line(byte)) line_start_ = offset_ + 1;
      }
      previous_ = byte;
      ++offset_;
    }
  }

  void finish_input() {
    if (!item_.empty()) parse_item();
    item_.clear();
  }

 private:
  static constexpr std::string_view no_break_space = "\xC2\xA0";

  void add_byte(char byte) {
    if (item_.empty()) item_start_ = offset_;
    item_.push_back(byte);
    check_token_size(item_.size(), name_, line_);
    if (static_cast<unsigned char>(byte) < 0x80) return;
    if (item_ == byte_order_mark) {
      item_.clear();
      if (item_start_ == line_start_) line_start_ = offset_ + 1;
    } else if (previous_ == no_break_space[0] && byte == no_break_space[1] && follows_tag()) {
      item_.resize(item_.size() - no_break_space.size());
      finish_input();
    }
  }

  /// A no-break space separates tokens, but may also stand inside a word.
  bool follows_tag() const { return item_.size() == no_break_space.size() || item_.find('/') != std::string::npos; }

  static bool is_alphanumeric(char byte) { return (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9'); }

  whom::GivenTag parse_tag(std::string_view word, std::string_view given) const {
    // The treebank writes "JJ|VBN" where it could not choose.
    const std::string name = to_upper_case(given.substr(0, given.find('|')));
    whom::GivenTag tag = {};
    if (whom::read_tag(word, name, tag) == whom::Status::ok) return tag;
    // Some taggers give a mark itself as its tag.
    const bool is_mark = std::none_of(name.begin(), name.end(), is_alphanumeric);
    if (is_mark && whom::read_tag(word, "PUNCT", tag) == whom::Status::ok) return tag;
    throw CommandError(name_, line_,
                       quote_value(given) + " in " + quote_value(item_) + " is neither a Penn nor a UD tag");
  }

  void parse_item() {
    const std::size_t slash = item_.rfind('/');
    if (item_ == "/_SP" || item_ == "/SPACE") return;  // The word of spaCy's white space is among the blanks.
    if (slash == std::string::npos || slash == 0 || slash + 1 == item_.size()) {
      throw CommandError(name_, line_, "expected word/TAG, found " + quote_value(item_));
    }
    token_.tag = parse_tag(std::string_view(item_).substr(0, slash), std::string_view(item_).substr(slash + 1));
    token_.file_start = item_start_;
    token_.file_length = static_cast<std::uint16_t>(slash);
    token_.line_column = {line_, item_start_ - line_start_ + 1};
    token_.starts_paragraph = line_ends_ > 1;
    word_.clear();
    for (std::size_t offset = 0; offset < slash; ++offset) {
      if (item_[offset] != '\\' || offset + 1 == slash || item_[offset + 1] != '/') word_.push_back(item_[offset]);
    }
    add_word();
    line_ends_ = 0;
  }

  bool has_tag(whom::Tag tag) const { return token_.tag == whom::as_given(tag); }

  void add_word() {
    if (token_.starts_paragraph) in_quote_ = false;
    const bool quote = measure_leading_mark(word_, double_quotes) == word_.size();
    const bool opens_quote =
        has_tag(whom::Tag::opening_quote) || (quote && !has_tag(whom::Tag::closing_quote) && !in_quote_);
    const bool closes_quote = !opens_quote && (quote || has_tag(whom::Tag::closing_quote));
    const bool closes = closes_quote || has_tag(whom::Tag::closing_bracket) || word_ == ")";
    const bool stops = has_tag(whom::Tag::stop) || word_ == "." || word_ == "?" || word_ == "!";
    const bool continues = closes || stops || word_ == "," || word_ == ";" || word_ == ":";
    const bool clitic = measure_leading_mark(word_, apostrophes) != 0 ||
                        (word_.size() > 2 && (word_[0] | 0x20) == 'n' && word_[1] == '\'');
    in_quote_ = opens_quote || (in_quote_ && !closes_quote);

    // "Stop!" she said: a lower-case letter after the closing quote carries the sentence on.
    const bool reported = after_closing_ && exclaimed_ && word_[0] >= 'a' && word_[0] <= 'z';
    if (token_.starts_paragraph || (stopped_ && !continues && !reported)) {
      ++token_.sentence;
      token_.number = 0;
    }
    ++token_.number;
    sink_->add_word(word_, token_.number == 1 || !(continues || (clitic && !opens_quote) || after_opening_), token_);
    stopped_ = stops || (stopped_ && closes && token_.number > 1);
    if (stops) exclaimed_ = word_ != ".";
    after_opening_ = opens_quote || has_tag(whom::Tag::opening_bracket) || word_ == "(";
    after_closing_ = closes;
  }

  std::string name_;
  Sink* sink_;
  std::string item_;
  std::string word_;
  Token token_;
  std::uint64_t offset_ = 0;
  std::uint64_t item_start_ = 0;
  std::uint64_t line_start_ = 0;
  std::size_t line_ = 1;
  std::size_t line_ends_ = 2;
  char previous_ = 0;
  bool in_quote_ = false;
  bool stopped_ = false;
  bool exclaimed_ = false;
  bool after_opening_ = false;
  bool after_closing_ = false;
};

}  // namespace cli
