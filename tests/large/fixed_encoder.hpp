// A large model whose encoder outputs the predictions that a test fixes, so that no test of logic depends on weights.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "../../fuzz/support/tiny_encoder.hpp"
#include "whom/resolve/large_resolver.hpp"

namespace large_test {

/// Each string is a run of words and marks, separated by spaces, and stands for its last word wherever it occurs.
struct FixedPredictions {
  struct Mention {
    std::string span;  ///< It is a name if its last word is capitalised.
    bool is_person = true;
  };
  /// If the window lacks `target`, the probability goes to "outside" and the long-range pointer selects `target`.
  struct Pointer {
    std::string anaphor;
    std::string target;
    double probability = 0.99;
  };

  std::vector<Mention> mentions;
  std::vector<Pointer> pointers;            ///< The rest of an anaphor's probability goes to "none".
  std::vector<std::string> conjuncts = {};  // NOLINT(readability-redundant-member-init): may be omitted. Of each "and".
};

/// Writes one window's outputs. A pair of words gets its score through one dimension of the head's query and key.
class FixedWindow {
 public:
  FixedWindow(const whom::detail::models::TransformerTables& tables, whom::detail::nn::Activations& activations)
      : tables_(tables), activations_(activations) {
    for (std::size_t position = 0; position < activations.count; ++position) {
      read_subword(position);
      clear_outputs(position);
    }
  }

  void write_predictions(const FixedPredictions& predictions) {
    for (const FixedPredictions::Mention& mention : predictions.mentions) write_mention(mention);
    for (std::size_t index = 0; index < predictions.pointers.size(); ++index)
      write_pointer(predictions.pointers, index);
    for (const std::string& conjunct : predictions.conjuncts) {
      for (const Span& span : find_spans(conjunct)) set_key(tables_.conjunct, span.last, 0);
    }
    for (const Span& span : find_spans("and")) set_query(tables_.conjunct, span.last, 0, certain_logit);
  }

 private:
  using Head = whom::detail::models::PointerHead;
  /// The positions of the first subwords of its first and last words.
  struct Span {
    std::size_t first;
    std::size_t last;
  };
  static constexpr double certain_logit = 20;

  void read_subword(std::size_t position) {
    using whom::detail::nn::SubwordShape;
    const whom::detail::nn::Subword subword = activations_.subwords[position];
    std::string spelling(tables_.encoder.get_spelling(subword.id));
    if (spelling.rfind("##", 0) == 0) {
      words_.back() += spelling.substr(2);
      return;
    }
    if (subword.shape != SubwordShape::lower) spelling[0] = static_cast<char>(std::toupper(spelling[0] & 0xFF));
    words_.push_back(spelling);
    positions_.push_back(position);
  }

  /// The word is no mention, no word points at it, and it points at none.
  void clear_outputs(std::size_t position) {
    std::fill_n(activations_.outputs[position], tables_.encoder.output_count, std::int16_t{0});
    for (const Head* head : {&tables_.antecedent, &tables_.conjunct, &tables_.span_start, &tables_.span_end,
                             &tables_.speaker, &tables_.long_range})
      set_output(position, head->prior, -certain_logit);
    for (const std::size_t column : {tables_.mention, tables_.ace, tables_.name, tables_.antecedent.outcomes + 1,
                                     tables_.antecedent.outcomes + 2, tables_.speaker.outcomes + 1})
      set_output(position, column, -certain_logit);
  }

  std::vector<Span> find_spans(const std::string& text) const {
    std::istringstream stream(text);
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    std::vector<Span> spans;
    for (std::size_t first = 0; first + words.size() <= words_.size(); ++first) {
      if (std::equal(words.begin(), words.end(), &words_[first]))
        spans.push_back({positions_[first], positions_[first + words.size() - 1]});
    }
    return spans;
  }

  void set_output(std::size_t position, std::size_t column, double value) {
    activations_.outputs[position][column] = static_cast<std::int16_t>(value * whom::detail::transformer::output_scale);
  }
  void set_key(const Head& head, std::size_t position, std::size_t dimension) {
    REQUIRE(dimension < head.width);
    set_output(position, head.key + dimension, head.divisor);
  }
  /// The pair's score is `logit`, after the prior of `clear_outputs`.
  void set_query(const Head& head, std::size_t position, std::size_t dimension, double logit) {
    set_output(position, head.query + dimension, certain_logit + logit);
  }
  static double convert_to_logit(double probability) { return std::log(std::max(probability, 1e-8)); }

  void write_mention(const FixedPredictions::Mention& mention) {
    for (const Span& span : find_spans(mention.span)) {
      const bool is_name = activations_.subwords[span.last].shape == whom::detail::nn::SubwordShape::capitalised;
      set_output(span.last, tables_.mention, certain_logit);
      if (is_name) set_output(span.last, tables_.name, certain_logit);
      if (mention.is_person) set_output(span.last, tables_.ace, certain_logit);
      if (mention.is_person) set_output(span.last, tables_.entity_type, certain_logit);
      for (const auto& [head, edge] : {std::pair(&tables_.span_start, span.first), {&tables_.span_end, span.last}}) {
        set_key(*head, edge, span_count_);
        set_query(*head, span.last, span_count_, 0);
      }
      ++span_count_;
    }
  }

  /// `index` is also the dimension, so that a long-range key and its query agree across windows.
  void write_pointer(const std::vector<FixedPredictions::Pointer>& pointers, std::size_t index) {
    const FixedPredictions::Pointer& pointer = pointers[index];
    double none_probability = 1;
    for (const FixedPredictions::Pointer& other : pointers)
      none_probability -= other.anaphor == pointer.anaphor ? other.probability : 0;
    const std::vector<Span> targets = find_spans(pointer.target);
    for (const Span& target : targets) {
      set_key(tables_.antecedent, target.last, index);
      set_key(tables_.long_range, target.last, index);
    }
    for (const Span& anaphor : find_spans(pointer.anaphor)) {
      set_output(anaphor.last, tables_.mention, certain_logit);
      set_output(anaphor.last, tables_.antecedent.outcomes, convert_to_logit(none_probability));
      set_query(tables_.antecedent, anaphor.last, index, convert_to_logit(pointer.probability));
      if (!targets.empty()) continue;
      set_output(anaphor.last, tables_.antecedent.outcomes + 1, convert_to_logit(pointer.probability));
      set_query(tables_.long_range, anaphor.last, index, certain_logit);
    }
  }

  const whom::detail::models::TransformerTables& tables_;
  whom::detail::nn::Activations& activations_;
  std::vector<std::string> words_;  // In lower case but for the first letter.
  std::vector<std::size_t> positions_;
  std::size_t span_count_ = 0;
};

/// Only the latest instance may be used, since an `Encode` function has no context.
class FixedResolver : public whom::Resolver {
 public:
  explicit FixedResolver(FixedPredictions predictions) : whom::Resolver(load_model()), buffer_(whom::encoder_bytes()) {
    current_predictions = std::move(predictions);
    REQUIRE(whom::detail::LargeAccess::attach_large_stage(*this, buffer_.data(), buffer_.size(), {}, encode_window) ==
            whom::Status::ok);
  }

 private:
  static const whom::Model& load_model() {
    static const train::Bytes bytes = fuzz::make_large_model(
        fuzz::TinyEncoder(1, whom::detail::nn::max_window, fuzz::TinyEncoder::HeadLayout::disjoint).get_sections());
    static whom::Model model;
    if (!model.loaded()) REQUIRE(whom::Model::load(bytes.data(), bytes.size(), model) == whom::Status::ok);
    return model;
  }

  static void encode_window(const whom::detail::nn::EncoderTables& /*encoder*/,
                            whom::detail::nn::Activations& activations) {
    whom::detail::models::TransformerTables tables;
    REQUIRE(whom::detail::models::read_transformer_tables(load_model().get_tables(), false, tables));
    FixedWindow(tables, activations).write_predictions(current_predictions);
  }

  static inline FixedPredictions current_predictions;
  std::vector<unsigned char> buffer_;
};

}  // namespace large_test
