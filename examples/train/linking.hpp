// Examples for the rankers, gathered by running the resolver itself over annotated or model-labelled text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "corpus.hpp"
#include "label_words.hpp"
#include "labels.hpp"
#include "learner.hpp"
#include "whom/resolve/resolver.hpp"

namespace train {

namespace feature = whom::detail::feature;

inline conllu::Span get_head_span(const whom::Extent& phrase) {
  return {static_cast<std::size_t>(phrase.head_start()), static_cast<std::size_t>(phrase.head_end())};
}

inline bool is_correct(const whom::Antecedents& antecedents, const conllu::Item& item) {
  std::vector<conllu::Span> heads;
  for (const whom::Extent& phrase : antecedents) heads.push_back(get_head_span(phrase));
  return conllu::is_correct(heads, item);
}

/// How a text is read for its examples.
struct ReadOptions {
  float weight = 1;
  bool capitals = false;
  bool guided =
      false;  ///< Teacher forcing: the resolver is corrected after each pronoun. Otherwise it keeps its own answers.
};

class LinkCollector {
  using Candidates = feature::Candidates;
  using Rows = whom::detail::nn::Rows;

 public:
  explicit LinkCollector(const whom::Model& model) : resolver_(std::make_unique<whom::Resolver>(model)) {}

  /// `Text` is a `Sample` or a `LabelledText`.
  template <class Text>
  void add_relative_examples(const Text& text, const ReadOptions& read_options, Examples& examples) {
    for_each_item(text, read_options.capitals, [&](const whom::Link& link, const auto& item) {
      if (!whom::is_relative(link.form) || is_decided_by_grammar()) return;
      examples.begin_choice(whom::detail::syntax::select_dependant_rows(get_sentence(), get_pronoun()),
                            read_options.weight);
      feature::for_each_relative_candidate(
          get_sentence(), get_pronoun(), get_ranker().get_votes().retrieved,
          [&](const feature::ScoredCandidate& option, const whom::detail::syntax::AnchorRows& rows) {
            examples.add_option(option.output, false, rows.groups);
          });
      mark_correct_options(text.text, item, examples);
    });
  }

  template <class Text>
  void add_personal_examples(const Text& text, const ReadOptions& read_options, Examples& examples) {
    for_each_item(text, read_options.capitals, [&](const whom::Link& link, const auto& item) {
      if (!whom::is_personal(link.form) || is_decided_by_grammar()) return;
      const feature::Anaphor anaphor = get_ranker().make_anaphor(get_sentence(), get_pronoun());
      Candidates& candidates = get_ranker().get_candidates();
      const Rows none = get_ranker().get_personal_scorer().select_none_rows();
      examples.begin_choice(feature::select_pronoun_rows(anaphor).groups, read_options.weight);
      for (std::size_t index = 0; index < candidates.get_all().size(); ++index) {
        const feature::ScoredCandidate& option = candidates.get_all()[index];
        if (index < Candidates::first_phrase) {
          examples.add_option(option.output, false, {&none, 1});
          continue;
        }
        const feature::CandidateRows own = feature::select_candidate_rows(
            feature::PersonalScorer::make_link(anaphor, get_entity(index), candidates, index));
        examples.add_option(option.output, false, own.groups);
      }
      mark_correct_options(text.text, item, examples);
      if (read_options.guided) candidates.set_chosen(find_best_correct(examples));
    });
  }

  /// Calls `visit(link, item)` for each pronoun that the text answers.
  template <class Text, class Visit>
  void for_each_item(const Text& given, bool capitals, Visit visit) {
    const std::string text = capitals ? to_upper_case(given.text) : given.text;
    for (const whom::Link& link : resolver_->resolve(text)) {
      personal_ = whom::is_personal(link.form);
      if (const auto* item = find_item(given.items, link.pronoun.start)) visit(link, *item);
    }
  }

  feature::Ranker& get_ranker() { return whom::detail::TrainingHook::get_ranker(*resolver_); }
  const whom::detail::syntax::Sentence& get_sentence() const {
    return whom::detail::SentenceAccess::get_sentence(*resolver_);
  }
  std::size_t get_pronoun() const { return whom::detail::SentenceAccess::get_pronoun_phrase(*resolver_); }

  /// The candidates that give a model's answer, one bit each. Those with its very words come before those that repeat
  /// them.
  std::uint32_t find_matching_candidates(const std::string& text, const ScoredAnswer& guess) {
    if (guess.heads.empty()) return 1U << Candidates::none;
    std::uint32_t same = 0;
    std::uint32_t is_similar = 0;
    for (std::size_t index = Candidates::first_phrase; index < get_ranker().get_candidates().get_all().size();
         ++index) {
      const whom::Antecedents& phrases = get_phrases(index);
      const auto all_match = [&](auto matches) {
        return std::equal(phrases.begin(), phrases.end(), guess.heads.begin(), guess.heads.end(), matches);
      };
      const bool latest =
          personal_ && phrases.size() == 1 && guess.heads.size() == 1 && get_entity(index).noun_head == guess.heads[0];
      if (latest || all_match(is_headed_by)) same |= 1U << index;
      if (all_match([&](const whom::Extent& phrase, std::size_t head) { return repeats_word(text, phrase, head); }))
        is_similar |= 1U << index;
    }
    if (same != 0 || personal_) return same != 0 ? same : is_similar;
    // In "him who", the teacher gives the noun that "him" represents.
    const bool after_pronoun = get_ranker().get_candidates().get_all().size() > Candidates::first_phrase &&
                               whom::is_personal(get_sentence().get_phrase(get_pronoun() - 1).form);
    return after_pronoun ? 1U << Candidates::first_phrase : 0;
  }

  const whom::detail::feature::Entity& get_entity(std::size_t candidate) {
    return get_ranker().get_personal_scorer().get_entity(get_ranker().get_candidates().get_all()[candidate],
                                                         get_ranker().get_discourse().get_entities());
  }

  const whom::Antecedents& get_phrases(std::size_t candidate) {
    get_ranker().get_antecedents(get_sentence(), candidate, phrases_);
    return phrases_;
  }

 private:
  /// The teacher finds no antecedent for a personal pronoun more often than the annotated texts do.
  static constexpr float none_weight = 0.6F;

  bool is_decided_by_grammar() {
    return get_ranker().get_candidates().get_all()[Candidates::unlisted_index].score == feature::excluded_score;
  }

  void mark_correct_options(const std::string& /*text*/, const conllu::Item& item, Examples& examples) {
    const auto options = get_ranker().get_candidates().get_all();
    std::uint32_t right = 0;
    for (std::size_t index = 0; index < options.size(); ++index)
      right |= index != Candidates::unlisted_index && is_correct(get_phrases(index), item) ? 1U << index : 0;
    // Where no candidate is plural, a plural entity that the corpus names further back is most likely the pair.
    const bool only_pair = personal_ && options.back().target == feature::PersonalScorer::pair_slot &&
                           !get_ranker().get_personal_scorer().has_prototypical();
    examples.set_answer(0, right != 0 ? right : 1U << (only_pair ? options.size() - 1 : Candidates::unlisted_index), 1);
  }

  void mark_correct_options(const std::string& text, const Label& label, Examples& examples) {
    for (std::size_t number = 0; number < label.answers.size(); ++number) {
      const ScoredAnswer& guess = label.answers[number];
      const std::uint32_t option_mask = find_matching_candidates(text, guess);
      const float probability = guess.probability * (personal_ && guess.heads.empty() ? none_weight : 1);
      const float for_list = personal_ ? 0 : get_list_fraction(option_mask);
      examples.set_answer(number, option_mask != 0 ? option_mask : 1U << Candidates::unlisted_index,
                          probability * (1 - for_list));
      if (for_list > 0) examples.set_answer(max_label_answers + number, option_mask >> 1U, probability * for_list);
    }
  }

  /// The teacher is biased towards attaching a relative clause to the last conjunct. So that answer goes to the list,
  /// which is the previous candidate, where only the list agrees with the verb. For "who" and a list of people, half
  /// does.
  float get_list_fraction(std::uint32_t option_mask) {
    const std::size_t conjunct = option_mask == 0 ? 0 : whom::detail::simd::find_lowest_bit(option_mask);
    if (conjunct <= Candidates::first_phrase ||
        !feature::is_list(get_ranker().get_candidates().get_all()[conjunct - 1]))
      return 0;
    const auto& last = get_sentence().phrases[get_ranker().get_candidates().get_all()[conjunct].target];
    const auto& verb = get_sentence().get_phrase(get_pronoun() + 1);
    const whom::Number expected = verb.kind == whom::PhraseKind::verb ? verb.number : whom::Number::unknown;
    if (expected == whom::Number::plural && last.number == whom::Number::singular) return 1;
    const bool people = whom::is_who(get_sentence().phrases[get_pronoun()].form) &&
                        get_sentence().phrases[last.anchor].category <= whom::detail::syntax::Category::organization;
    return people && expected != whom::Number::singular ? 0.5F : 0;
  }

  /// Of the candidates that give the most probable answer, the one that the model prefers.
  std::size_t find_best_correct(const Examples& examples) {
    const auto options = get_ranker().get_candidates().get_all();
    const Examples::Option* marks = &examples.options[examples.choices.back().options.begin];
    std::size_t best = Candidates::unlisted_index;
    for (std::size_t index = 0; index < options.size(); ++index) {
      if (marks[index].gives_answer(0) &&
          (best == Candidates::unlisted_index || options[index].score > options[best].score))
        best = index;
    }
    return best;
  }

  std::unique_ptr<whom::Resolver> resolver_;
  whom::Antecedents phrases_;
  bool personal_ = false;
};

}  // namespace train
