// One run of subwords that is encoded together, and the predictions for the tokens that it answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "whom/models/transformer/prediction.hpp"
#include "whom/models/transformer/subword_stream.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

/// Numbers of subwords. The tokens that start from `first_answered` to `end_answered` are answered.
struct WindowSpan {
  std::uint64_t first = 0;
  std::uint64_t first_answered = 0;
  std::uint64_t end_answered = 0;
  std::uint64_t end = 0;
};

/// A word that may head a mention keeps a key, so that it can be an antecedent.
inline constexpr std::uint32_t min_candidate_probability = probability_scale / 12;

class EncodedWindow {
 public:
  void fill_window(const SubwordStream& stream, const WindowSpan& span) {
    activations_.count = word_count_ = 0;
    activations_.subwords[activations_.count++] = stream.get_tokenizer().find_subword("[CLS]");
    for (std::uint64_t number = span.first; number < span.end; ++number) {
      const StreamSubword& subword = stream[number];
      if (subword.starts_word) {
        const bool is_answered = subword.starts_token && number >= span.first_answered && number < span.end_answered;
        words_[word_count_++] = {subword.token, 0, static_cast<std::uint16_t>(activations_.count), subword.role,
                                 is_answered};
      }
      words_[word_count_ - 1].hash = text::hash_block(words_[word_count_ - 1].hash, subword.subword.id, 0);
      activations_.subwords[activations_.count++] = subword.subword;
    }
    activations_.subwords[activations_.count++] = stream.get_tokenizer().find_subword("[SEP]");
  }

  /// Writes only its own tokens' entries of `predictions`, a ring by token number, so several may run at once.
  void encode_window(nn::Encode run, const models::TransformerTables& tables, Slice<TokenPrediction> predictions) {
    tables_ = &tables;
    run(tables.encoder, activations_);
    for (std::size_t index = 0; index < word_count_; ++index) {
      if (words_[index].is_answered)
        predict_token(find_head_word(index),
                      predictions[static_cast<std::size_t>(words_[index].token % predictions.size())]);
    }
  }

 private:
  /// A token such as "U.S." has several words.
  struct Word {
    std::uint64_t token;
    std::uint32_t hash;
    std::uint16_t subword;
    TokenRole role;
    bool is_answered;
  };
  static constexpr std::size_t max_outcomes = 3;
  static constexpr std::int32_t min_target_probability = probability_scale / 512;

  /// For each word, and then for each outcome.
  using Scores = std::int32_t[nn::max_window + max_outcomes];

  const std::int16_t* get_outputs(std::size_t word) const { return activations_.outputs[words_[word].subword]; }
  std::int16_t get_token_offset(std::size_t from, std::size_t to) const {
    return static_cast<std::int16_t>(static_cast<std::int64_t>(words_[to].token - words_[from].token));
  }
  std::int16_t get_mention_logit(std::size_t word) const {
    return static_cast<std::int16_t>(nn::max_i32(get_outputs(word)[tables_->mention], get_outputs(word)[tables_->ace]));
  }

  /// Of the token that starts at `first`.
  std::size_t find_head_word(std::size_t first) const {
    std::size_t best = first;
    for (std::size_t word = first + 1;
         tables_->detects_mentions() && word < word_count_ && words_[word].token == words_[first].token; ++word) {
      if (get_mention_logit(word) > get_mention_logit(best)) best = word;
    }
    return best;
  }

  void score_words(const models::PointerHead& head, std::size_t query, bool may_be_itself, Scores& scores) const {
    const std::int16_t* from = get_outputs(query);
    for (std::size_t word = 0; word < word_count_; ++word) {
      const std::int32_t distance = static_cast<std::int32_t>(query) - static_cast<std::int32_t>(word);
      scores[word] = masked_score;
      if (distance < head.min_distance || distance > head.max_distance || words_[word].role == TokenRole::paragraph)
        continue;
      if (words_[word].token == words_[query].token && !may_be_itself) continue;
      const std::int16_t* to = get_outputs(word);
      const bool is_same = head.same_word != models::absent_column && words_[word].hash == words_[query].hash;
      const std::int32_t biases =
          from[head.distance + head.find_bucket(distance)] + to[head.prior] + (is_same ? from[head.same_word] : 0);
      scores[word] =
          score_vectors(head, from + head.query, to + head.key) + convert_to_score(biases) + head.bias * score_scale;
    }
  }

  template <std::size_t Capacity>
  void run_pointer(const models::PointerHead& head, std::size_t query, PointerResult<Capacity>& result) const {
    Scores scores;
    score_words(head, query, false, scores);
    std::int32_t* outcomes = scores + word_count_;
    for (std::size_t index = 0; index < max_outcomes; ++index)
      outcomes[index] =
          index < head.outcome_count ? convert_to_score(get_outputs(query)[head.outcomes + index]) : masked_score;
    apply_softmax({scores, word_count_ + max_outcomes}, tables_->logit_scale);
    result.none = static_cast<std::uint16_t>(outcomes[0]);
    result.outside = static_cast<std::uint16_t>(outcomes[1]);
    result.split = static_cast<std::uint16_t>(outcomes[2]);
    for (result.count = 0; result.count < Capacity; ++result.count) {
      const std::size_t best = find_argmax<std::int32_t>({scores, word_count_});
      if (scores[best] < min_target_probability) break;
      result.targets[result.count] = {get_token_offset(query, best), static_cast<std::uint16_t>(scores[best])};
      scores[best] = 0;
    }
  }

  std::int16_t find_span_edge(const models::PointerHead& head, std::size_t word) const {
    Scores scores;
    score_words(head, word, true, scores);
    return get_token_offset(word, find_argmax<std::int32_t>({scores, word_count_}));
  }

  void find_conjuncts(std::size_t conjunction, TokenPrediction& prediction) const {
    Scores scores;
    score_words(tables_->conjunct, conjunction, false, scores);
    for (std::size_t word = 0; word < word_count_ && prediction.conjunct_count < max_conjuncts; ++word) {
      if (scores[word] > 0 && words_[word].role != TokenRole::conjunction)
        prediction.conjuncts[prediction.conjunct_count++] = get_token_offset(conjunction, word);
    }
  }

  void copy_long_range(std::size_t word, TokenPrediction& prediction) const {
    const models::PointerHead& head = tables_->long_range;
    const std::int16_t* outputs = get_outputs(word);
    std::memcpy(prediction.key.vector, outputs + head.key, head.width * sizeof *outputs);
    std::memcpy(prediction.query.vector, outputs + head.query, head.width * sizeof *outputs);
    std::memcpy(prediction.query.by_distance, outputs + head.distance, (head.bound_count + 1) * sizeof *outputs);
    prediction.key.prior = outputs[head.prior];
    prediction.query.same_word = outputs[head.same_word];
    prediction.query.none = outputs[head.outcomes];
    prediction.key.word_hash = prediction.query.word_hash = words_[word].hash;
    prediction.has_key = true;
  }

  void describe_mention(std::size_t word, TokenPrediction& prediction) const {
    const std::int16_t* outputs = get_outputs(word);
    constexpr std::size_t ace_type_count = 3;
    prediction.ace = apply_sigmoid(outputs[tables_->ace]);
    prediction.name = apply_sigmoid(outputs[tables_->name]);
    prediction.entity_type = static_cast<std::uint8_t>(
        find_argmax<std::int16_t>({outputs + tables_->entity_type, models::entity_type_count}));
    prediction.ace_type =
        static_cast<std::uint8_t>(find_argmax<std::int16_t>({outputs + tables_->entity_type, ace_type_count}));
    prediction.span_start = find_span_edge(tables_->span_start, word);
    prediction.span_end = find_span_edge(tables_->span_end, word);
  }

  void predict_token(std::size_t word, TokenPrediction& prediction) const {
    const TokenRole role = words_[word].role;
    static_cast<PredictionSummary&>(prediction) = {};
    prediction.window_start = get_token_offset(word, 0);
    if (role == TokenRole::conjunction) find_conjuncts(word, prediction);
    prediction.has_query = role == TokenRole::pronoun || (role == TokenRole::noun && !tables_->detects_mentions());
    if (tables_->detects_mentions()) {
      const bool is_mark = role == TokenRole::quotation_mark;
      prediction.mention = is_mark ? 0 : apply_sigmoid(get_mention_logit(word));
      prediction.has_query = prediction.has_query || is_mark || prediction.mention >= tables_->min_mention;
      if (prediction.has_query || prediction.mention >= min_candidate_probability) copy_long_range(word, prediction);
      if (prediction.has_key && !is_mark) describe_mention(word, prediction);
    }
    if (prediction.has_query)
      run_pointer(role == TokenRole::quotation_mark ? tables_->speaker : tables_->antecedent, word, prediction.pointer);
  }

  nn::Activations activations_;
  Word words_[nn::max_window];
  std::size_t word_count_ = 0;
  const models::TransformerTables* tables_ = nullptr;
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
