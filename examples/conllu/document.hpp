// A CoNLL-U document as running text, with the offset of each word in it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "block.hpp"

namespace conllu {

struct Word {
  std::string form, upos, xpos, feats, relation, enhanced, misc;
  int head = -1;          ///< An index in `Document::words`, or -1 for the root or none.
  std::size_t start = 0;  ///< Bytes in `Document::text`. Empty if the text spells the word otherwise.
  std::size_t end = 0;
  bool starts_sentence = false;
  bool starts_paragraph = false;
  std::size_t number = 0;  ///< Its ID, from 1 in each sentence.
  std::size_t line = 0;
};

/// A row such as `3.1`, which has no text but may open or close a mention.
struct EmptyNode {
  std::string misc;
  std::size_t next_word = 0;  ///< The index in `Document::words` of the word after it.
  std::size_t line = 0;
};

struct Document {
  std::string name;
  std::string text;  ///< Sentences joined by a space, or by a blank line at `# newpar`.
  std::vector<Word> words;
  std::string file_name;
  std::vector<EmptyNode> empty_nodes;
  std::string entity_fields;  ///< The latest `# global.Entity` in the file, or empty.
};

/// Whether a space follows the row's token. `covered` carries the last word of the current multiword token.
inline bool has_space_after(const Row& row, const Row*& covered) {
  if (covered != nullptr && row.number < covered->number) return false;
  const Row& token = covered != nullptr ? *covered : row;
  covered = nullptr;
  return find_attribute(token.columns[Row::misc], "SpaceAfter") != "No";
}

/// Calls `visit(row, space_after)` for each word. The words of a multiword token have no space between them.
template <class Visit>
void for_each_word(const Block& block, Visit visit) {
  const Row* covered = nullptr;
  for (const Row& row : block.rows) {
    if (row.kind == Row::Kind::multiword) covered = &row;
    if (row.kind == Row::Kind::word) visit(row, has_space_after(row, covered));
  }
}

inline void append_block(const Block& block, Document& document) {
  constexpr std::size_t max_gap = 8;
  if (block.words == 0) return;
  if (!document.text.empty()) document.text += block.starts_paragraph ? "\n\n" : " ";
  std::size_t cursor = document.text.size();
  document.text += block.text;
  const std::size_t first = document.words.size();
  std::size_t next_word = first;
  for (const Row& row : block.rows) {
    if (row.kind == Row::Kind::word) ++next_word;
    if (row.kind == Row::Kind::empty_node)
      document.empty_nodes.push_back({std::string(row.columns[Row::misc]), next_word, row.line_number});
  }
  for_each_word(block, [&](const Row& row, bool space_after) {
    const std::string_view form = row.columns[Row::form];
    if (block.text.empty()) document.text.append(form).append(space_after && row.number < block.words ? " " : "");
    const std::size_t gap = std::string_view(document.text).substr(cursor, form.size() + max_gap).find(form);
    const std::size_t start = gap == std::string_view::npos ? cursor : cursor + gap;
    if (gap != std::string_view::npos) cursor = start + form.size();
    const auto get_column = [&row](Row::Column name) { return std::string(row.columns[name]); };
    const bool opens = row.number == 1;
    document.words.push_back({get_column(Row::form), get_column(Row::upos), get_column(Row::xpos),
                              get_column(Row::feats), get_column(Row::relation), get_column(Row::enhanced),
                              get_column(Row::misc),
                              row.head_number == 0 ? -1 : static_cast<int>(first + row.head_number - 1), start, cursor,
                              opens, opens && (block.starts_paragraph || first == 0), row.number, row.line_number});
  });
}

/// Groups blocks into documents. `Blocks::read_next_block()` returns a pointer to the next block, or null at the end.
template <class Blocks>
class DocumentReader {
 public:
  template <class Source, class... Arguments>
  DocumentReader(Source& source, std::string file_name, Arguments... arguments)
      : blocks_(source, file_name, arguments...), file_name_(std::move(file_name)) {}

  /// False at the end of the file. Throws `Error`.
  bool read_document(Document& document) {
    document.name = document.file_name = file_name_;
    document.text.clear();
    document.words.clear();
    document.empty_nodes.clear();
    for (; pending_block_ != nullptr || (pending_block_ = blocks_.read_next_block()) != nullptr;
         pending_block_ = nullptr) {
      if (pending_block_->starts_document && !document.words.empty()) break;
      if (!pending_block_->document_name.empty()) document.name = pending_block_->document_name;
      if (!pending_block_->entity_fields.empty()) entity_fields_ = pending_block_->entity_fields;
      append_block(*pending_block_, document);
    }
    document.entity_fields = entity_fields_;
    return !document.words.empty();
  }

 private:
  Blocks blocks_;
  std::string file_name_;
  std::string entity_fields_;
  const Block* pending_block_ = nullptr;
};

}  // namespace conllu
