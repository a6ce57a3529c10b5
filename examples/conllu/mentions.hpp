// Coreference in CorefUD's notation: `Entity=` brackets and `SplitAnte=`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document.hpp"

namespace conllu {

/// Indices in `Document::words`, both inside the mention.
struct Mention {
  static constexpr std::size_t no_head = SIZE_MAX;

  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t declared_head = no_head;  ///< From the bracket's `head` field.
  bool is_continuation = false;         ///< A later part of a discontinuous mention.
};

struct Entity {
  std::vector<Mention> mentions;   ///< In the order that they close.
  std::vector<std::size_t> parts;  ///< The entities that a split antecedent joins into this one.
};

namespace detail {

/// The index of `name` among the hyphen-separated `fields`, or `npos`.
inline std::size_t find_field_index(std::string_view fields, std::string_view name) {
  for (std::size_t index = 0; !fields.empty(); ++index) {
    if (consume_field(fields, '-') == name) return index;
  }
  return std::string_view::npos;
}

inline std::string_view get_field(std::string_view values, std::size_t index) {
  for (; index > 0 && !values.empty(); --index) consume_field(values, '-');
  return consume_field(values, '-');
}

class EntityReader {
 public:
  explicit EntityReader(const Document& document) : document_(&document) {
    const std::string_view fields = document.entity_fields.empty() ? "eid" : std::string_view(document.entity_fields);
    id_field_ = std::min(find_field_index(fields, "eid"), find_field_index(fields, "GRP"));
    head_field_ = find_field_index(fields, "head");
  }

  /// Reads a row's MISC column. The row covers the words from `first_word` to before `end_word`: none for an empty
  /// node.
  void read_node(std::string_view misc, std::size_t first_word, std::size_t end_word, std::size_t line) {
    node_words_.push_back(first_word < end_word ? first_word : Mention::no_head);
    for (std::string_view brackets = find_attribute(misc, "Entity"); !brackets.empty();) {
      const bool opens = brackets.front() == '(';
      if (opens) brackets.remove_prefix(1);
      const std::string_view body = brackets.substr(0, brackets.find_first_of("()"));
      brackets.remove_prefix(body.size());
      const bool closes = starts_with(brackets, ")");
      if (closes) brackets.remove_prefix(1);
      if (!opens && !closes) throw_error(line, "Entity= has text outside its brackets");
      if (id_field_ == std::string_view::npos) throw_error(line, "# global.Entity has no eid or GRP field");
      const std::string_view id = get_field(body, opens ? id_field_ : 0);
      if (id.empty()) throw_error(line, "a bracket in Entity= has no entity ID");
      const std::size_t entity = get_entity_index(id.substr(0, id.find('[')));
      if (opens) opened_[entity].push_back({id, body, first_word, node_words_.size() - 1, line});
      if (closes) close_mention(entity, id, end_word, line);
    }
    read_splits(find_attribute(misc, "SplitAnte"));
  }

  std::vector<Entity> release_entities() {
    for (const std::vector<OpenMention>& mentions : opened_) {
      if (!mentions.empty())
        throw_error(mentions[0].line, "a mention of " + std::string(mentions[0].id) + " is never closed");
    }
    return std::move(entities_);
  }

 private:
  struct OpenMention {
    std::string_view id;  ///< With the `[1/2]` of a discontinuous mention's part.
    std::string_view fields;
    std::size_t first_word = 0;
    std::size_t first_node = 0;
    std::size_t line = 0;
  };

  [[noreturn]] void throw_error(std::size_t line, const std::string& cause) const {
    throw Error(document_->file_name, line, cause);
  }

  void close_mention(std::size_t entity, std::string_view id, std::size_t end_word, std::size_t line) {
    if (opened_[entity].empty()) throw_error(line, std::string(id) + " has no open mention to close");
    const OpenMention open = opened_[entity].back();
    opened_[entity].pop_back();
    if (open.first_word >= end_word) return;  // It consists of empty nodes, so the text does not have it.
    Mention mention = {open.first_word, end_word - 1};
    const bool is_part = open.id.find('[') != std::string_view::npos;
    mention.is_continuation = is_part && open.id.find("[1/") == std::string_view::npos;
    std::size_t head_number = 0;
    if (!is_part && parse_number(get_field(open.fields, head_field_), head_number) &&
        head_number - 1 < node_words_.size() - open.first_node) {
      mention.declared_head = node_words_[open.first_node + head_number - 1];
    }
    entities_[entity].mentions.push_back(mention);
  }

  /// Reads pairs such as `e1<e3,e2<e3`.
  void read_splits(std::string_view pairs) {
    while (!pairs.empty()) {
      std::string_view whole = consume_field(pairs, ',');
      const std::size_t part = get_entity_index(consume_field(whole, '<'));
      const std::size_t entity = get_entity_index(whole);
      entities_[entity].parts.push_back(part);
    }
  }

  std::size_t get_entity_index(std::string_view name) {
    const std::size_t index = names_.emplace(name, names_.size()).first->second;
    entities_.resize(names_.size());
    opened_.resize(names_.size());
    return index;
  }

  std::map<std::string_view, std::size_t> names_;
  std::vector<Entity> entities_;
  std::vector<std::vector<OpenMention>> opened_;
  std::vector<std::size_t> node_words_;  // The word index of each row so far; `Mention::no_head` for an empty node.
  const Document* document_;
  std::size_t id_field_ = 0;
  std::size_t head_field_ = 0;
};

}  // namespace detail

/// Throws `Error` for unbalanced brackets.
inline std::vector<Entity> read_entities(const Document& document) {
  detail::EntityReader reader(document);
  auto node = document.empty_nodes.begin();
  for (std::size_t index = 0; index <= document.words.size(); ++index) {
    for (; node != document.empty_nodes.end() && node->next_word == index; ++node)
      reader.read_node(node->misc, index, index, node->line);
    if (index < document.words.size())
      reader.read_node(document.words[index].misc, index, index + 1, document.words[index].line);
  }
  return reader.release_entities();
}

/// The first noun that depends on a word outside the mention, or else the first such word.
inline std::size_t find_mention_head(const Document& document, Mention mention) {
  std::size_t first_outer = mention.last + 1;
  for (std::size_t index = mention.first; index <= mention.last; ++index) {
    const Word& word = document.words[index];
    const bool inner = word.head >= static_cast<int>(mention.first) && word.head <= static_cast<int>(mention.last);
    if (inner || word.upos == "PUNCT") continue;
    if (word.upos == "NOUN" || word.upos == "PROPN") return index;
    first_outer = std::min(first_outer, index);
  }
  return first_outer > mention.last ? mention.first : first_outer;
}

}  // namespace conllu
