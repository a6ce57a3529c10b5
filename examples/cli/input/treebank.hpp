// Reads CoNLL-U and CoNLL-2012 as the command's input.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "../../conllu/conll2012.hpp"
#include "../../conllu/document.hpp"
#include "passage.hpp"
#include "whom/syntax/input.hpp"

namespace cli {

template <class Source>
class SourceBlocks {
 public:
  SourceBlocks(Source& source, const std::string& name, InputKind kind = InputKind::conllu)
      : lines_(source, name), kind_(kind), conllu_parser_(name), conll2012_parser_(name) {}

  /// Null at the end.
  const conllu::Block* read_next_block() {
    return kind_ == InputKind::conll2012 ? read_block(conll2012_parser_) : read_block(conllu_parser_);
  }

 private:
  template <class Parser>
  const conllu::Block* read_block(Parser& parser) {
    for (std::string_view line; lines_.read_line(line);) {
      if (parser.add_line(line, lines_.get_line_offset())) return &parser.get_block();
    }
    return parser.finish_input() ? &parser.get_block() : nullptr;
  }

  LineReader<Source> lines_;
  InputKind kind_;
  conllu::BlockParser conllu_parser_;
  conllu::Conll2012Parser conll2012_parser_;
};

/// XPOS if it is a Penn tag, and otherwise UPOS, narrowed by the features that links depend on. Throws `CommandError`
/// for a word that the engine cannot take.
inline whom::GivenTag make_given_tag(std::string_view form, std::string_view upos, std::string_view xpos,
                                     std::string_view feats, const std::string& file, std::size_t line) {
  check_token_size(form.size(), file, line);
  whom::GivenTag tag = {};
  if (whom::read_tag(form, xpos, tag) == whom::Status::ok && tag != whom::GivenTag{}) return tag;
  if (whom::read_tag(form, upos, tag) != whom::Status::ok) {
    throw CommandError(file, line, "UPOS " + quote_value(upos) + " is not a UD tag");
  }
  const std::string_view number = conllu::find_attribute(feats, "Number");
  if (number.empty()) return tag;
  const bool plural = number != "Sing";
  if (upos == "NOUN") return whom::as_given(plural ? whom::Tag::nns : whom::Tag::nn);
  if (upos == "PROPN") return whom::as_given(plural ? whom::Tag::nnps : whom::Tag::nnp);
  return tag;
}

/// Calls `sink.add_word(word, spaced, token)` for each word of the block, which is the given sentence of its document.
template <class Sink>
void add_words(const conllu::Block& block, std::uint64_t sentence, const std::string& name, Sink& sink) {
  using conllu::Row;
  bool spaced = true;
  conllu::for_each_word(block, [&](const Row& row, bool space_after) {
    const std::string_view form = row.columns[Row::form];
    Token token;
    token.tag = make_given_tag(form, row.columns[Row::upos], row.columns[Row::xpos], row.columns[Row::feats], name,
                               row.line_number);
    const auto indent = static_cast<std::uint64_t>(form.data() - row.line.data());
    token.file_start = row.offset + indent;
    token.file_length = static_cast<std::uint16_t>(form.size());
    token.line_column = {row.line_number, indent + 1};
    token.sentence = sentence;
    token.number = static_cast<std::uint32_t>(row.number);
    token.starts_paragraph = row.number == 1 && (block.starts_paragraph || sentence == 1);
    sink.add_word(form, std::exchange(spaced, space_after), token);
  });
}

}  // namespace cli
