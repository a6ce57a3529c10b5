// Reads CoNLL-U documents from a stream.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <utility>

#include "document.hpp"

namespace conllu {

class StreamBlocks {
 public:
  StreamBlocks(std::istream& stream, std::string file_name) : stream_(&stream), parser_(std::move(file_name)) {}

  const Block* read_next_block() {
    while (std::getline(*stream_, line_)) {
      const std::uint64_t offset = std::exchange(offset_, offset_ + line_.size() + 1);
      if (!line_.empty() && line_.back() == '\r') line_.pop_back();
      if (parser_.add_line(line_, offset)) return &parser_.get_block();
    }
    if (stream_->bad()) throw std::runtime_error(parser_.get_file_name() + ": cannot be read");
    return parser_.finish_input() ? &parser_.get_block() : nullptr;
  }

 private:
  std::istream* stream_;
  BlockParser parser_;
  std::string line_;
  std::uint64_t offset_ = 0;
};

/// `Reader reader(stream, file_name); for (Document document; reader.read_document(document);) ...`
using Reader = DocumentReader<StreamBlocks>;

}  // namespace conllu
