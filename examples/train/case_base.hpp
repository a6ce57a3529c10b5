// Chooses the built-in case base: the few cases of "who" that answer the most training pronouns.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <stdexcept>
#include <utility>
#include <vector>

#include "corpus.hpp"
#include "whom/resolve/resolver.hpp"

namespace train {

inline constexpr std::size_t max_case_base_bytes = std::size_t{12} * 1024;

namespace case_choice {

/// One pronoun of the training text.
struct Trial {
  whom::detail::cases::Case taught;
  whom::detail::cases::Case probe;
  whom::detail::cases::Constituents present = 0;
  std::vector<whom::detail::cases::Constituents>
      correct_sets;  ///< The sets of constituents that the annotation accepts.
};

/// Every subset of the clause's constituents that is a correct answer.
inline std::vector<whom::detail::cases::Constituents> list_correct_sets(const whom::detail::cases::Clause& clause,
                                                                        const conllu::Item& item) {
  std::vector<whom::detail::cases::Constituents> right;
  for (unsigned set = clause.get_present_constituents();; set = (set - 1) & clause.get_present_constituents()) {
    std::vector<conllu::Span> heads;
    clause.for_each_phrase(static_cast<whom::detail::cases::Constituents>(set),
                           [&](const whom::detail::syntax::Phrase& phrase) {
                             heads.push_back({static_cast<std::size_t>(phrase.extent.head_start()),
                                              static_cast<std::size_t>(phrase.extent.head_end())});
                           });
    if (conllu::is_correct(heads, item)) right.push_back(static_cast<whom::detail::cases::Constituents>(set));
    if (set == 0) return right;
  }
}

/// The pronouns whose answer a case can express.
inline std::vector<Trial> collect_trials(const whom::Model& model, const std::vector<Sample>& samples) {
  const auto resolver = std::make_unique<whom::Resolver>(model);
  std::vector<Trial> trials;
  for (const Sample& sample : samples) {
    for (const whom::Link& link : resolver->resolve(sample.text)) {
      const conllu::Item* item = whom::is_who(link.form) ? find_item(sample.items, link.pronoun.start) : nullptr;
      if (item == nullptr) continue;
      std::vector<std::uint64_t> offsets;
      for (const conllu::Group& group : item->answers.empty() ? conllu::Answer() : item->answers.back()) {
        if (!group.empty()) offsets.push_back(group.back().start);
      }
      whom::detail::cases::Clause clause(whom::detail::SentenceAccess::get_sentence(*resolver),
                                         whom::detail::SentenceAccess::get_pronoun_phrase(*resolver));
      const whom::detail::cases::Case probe = clause.get_case();
      if (!clause.set_antecedent({offsets.data(), offsets.size()})) continue;
      trials.push_back({clause.get_case(), probe, clause.get_present_constituents(), list_correct_sets(clause, *item)});
    }
  }
  return trials;
}

/// Hill climbing over a list of cases: add one that is answered wrongly, drop one, or do both, and keep improvements.
class CaseSearch {
 public:
  explicit CaseSearch(std::vector<Trial> trials) : trials_(std::move(trials)), wrong_(list_wrong_answers()) {}

  std::vector<unsigned char> run_search() {
    for (std::size_t step = 0; step < steps && !wrong_.empty(); ++step) try_random_change();
    build_tree(chosen_);
    std::vector<unsigned char> bytes(tree_->saved_size());
    if (tree_->save(bytes.data(), bytes.size()) != whom::Status::ok) throw std::runtime_error("cannot save the cases");
    return bytes;
  }

 private:
  static constexpr std::size_t steps = 700;
  static constexpr std::size_t max_cases = 170;

  void try_random_change() {
    std::vector<std::size_t> changed = chosen_;
    const auto pick_position = [&] {
      return changed.begin() + static_cast<std::ptrdiff_t>(random_() % changed.size());
    };
    if (changed.size() == max_cases || (!changed.empty() && random_() % 3 == 0)) changed.erase(pick_position());
    // Cases that are answered correctly matter too: they stop a rare pattern from capturing its neighbours.
    const bool from_wrong = random_() % 2 == 0;
    changed.push_back(from_wrong ? wrong_[random_() % wrong_.size()] : random_() % trials_.size());
    build_tree(changed);
    if (tree_->saved_size() > max_case_base_bytes) return;
    std::vector<std::size_t> wrong = list_wrong_answers();
    if (wrong.size() > wrong_.size()) return;
    chosen_ = std::move(changed);
    wrong_ = std::move(wrong);
  }

  void build_tree(const std::vector<std::size_t>& cases) {
    tree_->clear();
    for (const std::size_t index : cases)
      static_cast<void>(whom::detail::cases::add_case(*tree_, trials_[index].taught));
  }

  std::vector<std::size_t> list_wrong_answers() const {
    std::vector<std::size_t> wrong;
    for (std::size_t index = 0; index < trials_.size(); ++index) {
      const Trial& trial = trials_[index];
      const whom::detail::cases::Retrieval found =
          whom::detail::cases::retrieve_by_vote(*tree_, trial.probe, trial.present);
      const bool right = std::find(trial.correct_sets.begin(), trial.correct_sets.end(), found.adaptation.chosen) !=
                         trial.correct_sets.end();
      if (!right || !found.has_answer()) wrong.push_back(index);
    }
    return wrong;
  }

  std::vector<Trial> trials_;
  std::unique_ptr<whom::FixedCaseBase<max_cases>> tree_ = std::make_unique<whom::FixedCaseBase<max_cases>>();
  std::vector<std::size_t> chosen_;
  std::vector<std::size_t> wrong_;
  std::mt19937 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): training is deterministic.
};

}  // namespace case_choice

/// A saved tree of at most `max_case_base_bytes`, for `Model::case_bytes`.
inline std::vector<unsigned char> build_case_base(const whom::Model& model_without_cases,
                                                  const std::vector<Sample>& samples) {
  return case_choice::CaseSearch(case_choice::collect_trials(model_without_cases, samples)).run_search();
}

}  // namespace train
