// Reads documents with their gold annotation, for `eval` and `teach`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "../conllu/gold.hpp"
#include "input/passage.hpp"
#include "options.hpp"

namespace cli {

struct AnnotatedDocument {
  /// Its "file" offsets are those of the items, which count in `text`.
  Passage passage;
  std::string text;
  std::vector<conllu::Item> items;  ///< In the order of the text.

  std::vector<std::vector<conllu::GoldMention>> clusters;  ///< Empty if it has no coreference annotation.

  /// Null if the annotation does not say.
  const conllu::Item* find_item(const whom::Link& link) const;
  bool is_correct(const whom::Antecedents& antecedents, const conllu::Item& item) const;
};

/// Throws `CommandError` for a file that annotates no pronoun and no cluster.
void read_annotated(const std::string& name, const Options& options,
                    const std::function<void(const AnnotatedDocument&)>& on_document);

}  // namespace cli
