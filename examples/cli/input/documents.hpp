// Reads a source of any kind into a passage, a document at a time.
#pragma once

#include <cstdint>
#include <string_view>

#include "../options.hpp"
#include "passage.hpp"
#include "tagged.hpp"
#include "treebank.hpp"

namespace cli {

/// Receives the additions to a passage.
class Listener {
 public:
  Listener() = default;
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  virtual ~Listener() = default;

  virtual void on_text(std::string_view /*chunk*/) {}
  virtual void on_token(std::string_view /*word*/, const Token& /*token*/) {}
  virtual void on_block(const conllu::Block& /*block*/) {}
  virtual void on_document_end() = 0;
};

struct TokenSink {
  Passage* passage;
  Listener* listener;

  void add_word(std::string_view word, bool spaced, const Token& token) const {
    listener->on_token(word, passage->add_token(word, spaced, token));
  }
};

template <class Source>
void read_treebank(Source& source, Passage& passage, Listener& listener) {
  TokenSink sink = {&passage, &listener};
  SourceBlocks<Source> blocks(source, passage.file, passage.input_kind);
  std::uint64_t sentences = 0;
  while (const conllu::Block* block = blocks.read_next_block()) {
    if (block->starts_document && sentences > 0) {
      listener.on_document_end();
      passage.clear();
      sentences = 0;
    }
    if (block->starts_document) passage.document = block->document_name;
    passage.declares_document = passage.declares_document || block->starts_document;
    listener.on_block(*block);
    if (block->words > 0) add_words(*block, ++sentences, passage.file, sink);
  }
}

/// `passage.file` names the source in messages.
template <class Source>
void read_source(Source& source, InputKind kind, Passage& passage, Listener& listener) {
  passage.clear();
  passage.markup = get_markup(kind);
  passage.input_kind = kind;
  if (is_conll(kind)) {
    read_treebank(source, passage, listener);
  } else if (kind == InputKind::tagged) {
    TokenSink sink = {&passage, &listener};
    TaggedParser<TokenSink> parser(passage.file, sink);
    for (std::string_view chunk; !(chunk = source.read_chunk()).empty();) parser.feed_chunk(chunk);
    parser.finish_input();
  } else {
    for (std::string_view chunk; !(chunk = source.read_chunk()).empty();) {
      passage.add_text(chunk);
      listener.on_text(chunk);
    }
  }
  listener.on_document_end();
}

}  // namespace cli
