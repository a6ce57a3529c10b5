// The documents that a model learns from.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../conllu/gold.hpp"
#include "../conllu/reader.hpp"

namespace train {

/// A text with answers for some of its pronouns, in the order of the text.
struct Sample {
  std::string text;
  std::vector<conllu::Item> items;
};

inline std::ifstream open_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return file;
}

/// Calls `visit` with each document of each file.
template <class Visit>
void for_each_document(const std::vector<std::string>& paths, Visit visit) {
  for (const std::string& path : paths) {
    std::ifstream file = open_file(path);
    conllu::Reader reader(file, path);
    for (conllu::Document document; reader.read_document(document);) visit(document);
  }
}

inline void add_sample(std::vector<Sample>& samples, const conllu::Document& document,
                       std::vector<conllu::Item> items) {
  if (items.empty()) return;
  std::stable_sort(items.begin(), items.end(),
                   [](const auto& left, const auto& right) { return left.start < right.start; });
  samples.push_back({document.text, std::move(items)});
}

/// Only ASCII changes, so offsets stay.
inline std::string to_upper_case(std::string text) {
  for (char& byte : text) byte = byte >= 'a' && byte <= 'z' ? static_cast<char>(byte - 'a' + 'A') : byte;
  return text;
}

/// Even a treebank with no coreference marks which "it" is an expletive.
inline std::vector<conllu::Item> collect_expletives(const conllu::Document& document) {
  std::vector<conllu::Item> items;
  for (const conllu::Word& word : document.words) {
    if (word.relation == "expl" && to_upper_case(word.form) == "IT") items.push_back({word.start, word.end, {}});
  }
  return items;
}

template <class Item>
const Item* find_item(const std::vector<Item>& items, std::uint64_t start) {
  const auto found =
      std::partition_point(items.begin(), items.end(), [&](const auto& item) { return item.start < start; });
  return found != items.end() && found->start == start ? &*found : nullptr;
}

}  // namespace train
