// Data augmentation of a labelled text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "label_words.hpp"
#include "labels.hpp"

namespace train {

/// The model's confident answers, as if they were annotated.
inline Sample select_confident_answers(const LabelledText& labelled) {
  Sample sample{labelled.text, {}};
  for (const Label& label : labelled.items) {
    if (label.answers.empty() || label.answers[0].probability < 0.9F) continue;
    conllu::Item& item = sample.items.emplace_back(conllu::Item{label.start, label.start + 1, {}});
    item.answers.resize(label.answers[0].heads.empty() ? 0 : 1);
    for (const std::size_t head : label.answers[0].heads) item.answers[0].push_back({{head, head + 1}});
  }
  return sample;
}

/// The text from a later paragraph on, as a user may give it, so that names come with no introduction. A head before
/// that paragraph moves to the latest earlier use of its word, and a pronoun with no such word loses its label.
inline LabelledText make_excerpt(const LabelledText& whole, std::size_t paragraph_start, std::size_t bytes) {
  LabelledText part{whole.text.substr(paragraph_start, bytes), {}};
  for (const Label& given : whole.items) {
    if (given.start - paragraph_start >= bytes) continue;
    Label label = given;
    bool found = true;
    for (ScoredAnswer& guess : label.answers) {
      for (std::size_t& head : guess.heads) {
        if (head < paragraph_start) head = whole.text.rfind(get_word(whole.text, head), label.start);
        found = found && head - paragraph_start < bytes;
        head -= paragraph_start;
      }
    }
    label.start -= paragraph_start;
    if (found) part.items.push_back(std::move(label));
  }
  return part;
}

/// The text with "that" for each "which" that has no comma or preposition before it, as people now mostly write. Only
/// those keep their labels.
inline LabelledText replace_which_with_that(const LabelledText& given) {
  constexpr std::string_view prepositions =
      " about above across after against along among around at before behind below beneath between beyond by during "
      "for "
      "from in into near of on onto over through throughout to toward towards under upon via with within without ";
  LabelledText changed{given.text, {}};
  for (const Label& label : given.items) {
    if (label.start < 2 || given.text.compare(label.start - 1, 7, " which ") != 0) continue;
    const std::size_t blank = given.text.rfind(' ', label.start - 2);
    const bool governed = blank == std::string::npos || !is_word_byte(given.text[label.start - 2]) ||
                          prepositions.find(given.text.substr(blank, label.start - blank)) != std::string_view::npos;
    if (governed || label.answers.empty() || label.answers[0].heads.empty()) continue;
    changed.text.replace(label.start, 5, "that ");
    changed.items.push_back(label);
  }
  return changed;
}

}  // namespace train
