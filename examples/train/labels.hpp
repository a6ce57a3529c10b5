// Text in which a model has linked the pronouns, with the probability of each of its answers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "corpus.hpp"
#include "learner.hpp"

namespace train {

inline constexpr std::size_t max_label_answers = Examples::max_answers / 2;  ///< The trainer may split each in two.

struct ScoredAnswer {
  std::vector<std::size_t> heads;  ///< Where each conjunct's head starts. Empty for no antecedent.
  float probability = 0;
};

struct Label {
  std::size_t start = 0;
  std::vector<ScoredAnswer> answers;
};

struct LabelledText {
  std::string text;
  std::vector<Label> items;
};

/// One column of teacher/link.py's, such as "41 22:60 35+27:30 none:10". False if it is not one, or leaves the text.
inline bool read_label(const std::string& column, std::size_t previous_start, std::size_t text_bytes, Label& label) {
  std::istringstream fields(column);
  std::size_t gap = 0;
  if (!(fields >> gap) || gap >= text_bytes - previous_start) return false;
  label.start = previous_start + gap;
  for (std::string heads; std::getline(fields >> std::ws, heads, ':');) {
    ScoredAnswer& scored_answer = label.answers.emplace_back();
    std::istringstream distances(heads == "none" ? "" : heads);
    for (std::int32_t back = 0; distances >> back; distances.ignore())
      scored_answer.heads.push_back(label.start - static_cast<std::size_t>(back));
    unsigned percent = 0;
    const auto is_outside = [&](std::size_t head) { return head >= text_bytes; };
    if (!distances.eof() || !(fields >> percent) || percent > 100 || label.answers.size() > max_label_answers ||
        std::any_of(scored_answer.heads.begin(), scored_answer.heads.end(), is_outside))
      return false;
    scored_answer.probability = static_cast<float>(percent) / 100;
  }
  return true;
}

/// The documents that teacher/join_labels.py writes.
inline void read_labelled(std::istream& file, const std::string& path, std::vector<LabelledText>& texts) {
  constexpr std::size_t max_document_bytes = 1U << 24U;
  for (std::size_t number = 1; !(file >> std::ws).eof(); ++number) {
    const auto make_error = [&](const char* cause) {
      return std::runtime_error(path + ": document " + std::to_string(number) + ": " + cause);
    };
    std::size_t bytes = 0;
    if (!(file >> bytes) || file.get() != '\n' || bytes > max_document_bytes)
      throw make_error("expected a line with its length, of at most 16 MiB");
    LabelledText& labelled = texts.emplace_back(LabelledText{std::string(bytes, ' '), {}});
    std::string line;
    if (!file.read(labelled.text.data(), static_cast<std::streamsize>(bytes)) || file.get() != '\t')
      throw make_error("expected a tab after its text");
    std::getline(file, line);
    std::istringstream columns(line);
    for (std::string column; std::getline(columns, column, '\t');) {
      const std::size_t previous_start = labelled.items.empty() ? 0 : labelled.items.back().start;
      if (!read_label(column, previous_start, bytes, labelled.items.emplace_back()))
        throw make_error("expected columns such as \"41 22:60 none:40\", within the text");
    }
  }
}

inline std::vector<LabelledText> read_labelled(const std::vector<std::string>& paths) {
  std::vector<LabelledText> texts;
  for (const std::string& path : paths) {
    std::ifstream file = open_file(path);
    read_labelled(file, path, texts);
  }
  return texts;
}

}  // namespace train
