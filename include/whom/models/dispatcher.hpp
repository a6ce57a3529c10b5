// Dispatches each pronoun to the model, and then to the method that the caller chose.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/linking_stage.hpp"
#include "whom/coref/paper_answers.hpp"
#include "whom/models/feature/ranker.hpp"
#include "whom/models/workspace.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::models {

/// For each sentence, call `begin_sentence`, and then process its phrases in order: a pronoun with `resolve_pronoun`
/// and then `accept_link`, and any other with `observe_phrase`.
class Dispatcher {
 public:
  explicit Dispatcher(Slice<Workspace::Entity> entities) : ranker_(entities) {}

  void set_methods(Methods methods) {
    methods_ = methods;
    retrieve_ = resolve::get_retrieval_function(methods.relative);
    overrule_ = apply_paper_method;
  }
  Methods get_methods() const { return methods_; }
  /// Borrowed. They replace the model's cases under the paper's methods. Null for none.
  void set_taught_cases(const cobweb::View* cases) { taught_cases_ = cases; }

  void reset() {
    ranker_.reset();
    rules_.reset();
  }

  /// Borrowed. With `is_large` it resolves every pronoun, and the ranker is unused; otherwise only I, you and we.
  void set_linker(coref::LinkingStage* linker, bool is_large) {
    linker_ = linker;
    is_large_ = is_large;
  }

  void begin_sentence(const syntax::Sentence& sentence) {
    if (!is_large_) ranker_.begin_sentence(sentence);
    rules_.begin_sentence();
  }

  WHOM_HOT_INLINE void observe_phrase(const syntax::Sentence& sentence, std::size_t index) {
    if (!is_large_) ranker_.observe_phrase(sentence, index);
    rules_.observe_phrase(sentence, index);
  }

  /// The model runs even where a paper's method answers, since it follows the entities and lists the candidates.
  void resolve_pronoun(const Model& tables, const syntax::Sentence& sentence, std::size_t index, Link& link) {
    if (is_relative(link.form) && built_in_cases_.attributes() == 0 && !tables.case_bytes().empty()) {
      built_in_cases_ = cobweb::View::trusting(tables.case_bytes().data());  // `Model::load` has checked them.
    }
    if (uses_linker(link)) {
      linker_->score_link(index, link);
    } else {
      ranker_.rank_candidates(tables, sentence, index, collect_votes(tables.get_tables(), sentence, index, link), link);
    }
    if (overrule_ != nullptr) overrule_(*this, sentence, index, link);
  }

  /// Moves past the pronoun with its final link, which a lesson may have changed.
  void accept_link(const syntax::Sentence& sentence, std::size_t index, const Link& link) {
    if (is_participant(link.form)) return observe_phrase(sentence, index);
    if (!is_large_) ranker_.accept_link(sentence, index, link);
  }

  /// The answers scored for the latest link, most probable first from rank 0. False past the last.
  bool get_candidate(const syntax::Sentence& sentence, const Link& link, std::size_t rank, Candidate& found) const {
    if (uses_linker(link)) return linker_->get_candidate(link, rank, found);
    const std::size_t option = ranker_.get_candidates().find_by_rank(rank);
    if (option == feature::Candidates::capacity) return false;
    ranker_.get_antecedents(sentence, option, found.antecedents);
    found.probability = ranker_.get_probability(option);
    return true;
  }

  resolve::Retrieve get_retrieval_function() const {
    const bool built_in_vote = methods_.relative == RelativeMethod::cases && taught_cases_ == nullptr;
    return retrieve_ == nullptr || built_in_vote ? resolve::retrieve_as_trained : retrieve_;
  }
  /// The cases that the chosen method for relative pronouns retrieves from.
  const cobweb::View& get_case_base() const {
    return uses_cases(methods_.relative) && taught_cases_ != nullptr ? *taught_cases_ : built_in_cases_;
  }
  feature::Ranker& get_ranker() { return ranker_; }
  const feature::Ranker& get_ranker() const { return ranker_; }
  plurals::Rules& get_rules() { return rules_; }
  const plurals::Rules& get_rules() const { return rules_; }

 private:
  /// Puts the answer of one of the papers' methods in the link, if one was chosen for its pronoun.
  static void apply_paper_method(const Dispatcher& self, const syntax::Sentence& sentence, std::size_t index,
                                 Link& link) {
    const Methods methods = self.methods_;
    if (is_relative(link.form) && methods.relative != RelativeMethod::ranked) {
      cases::Clause clause;
      resolve::answer_relative(methods.relative == RelativeMethod::recent ? nullptr : self.get_retrieval_function(),
                               self.get_case_base(), sentence, index, clause, link);
    } else if (is_they(link.form) && methods.plural != PluralMethod::ranked) {
      resolve::answer_by_rule(self.rules_, methods.plural, link);
    }
  }

  bool uses_linker(const Link& link) const { return is_large_ || is_participant(link.form); }

  resolve::Votes collect_votes(const ModelTables& tables, const syntax::Sentence& sentence, std::size_t index,
                               const Link& link) const {
    const std::uint64_t offset = link.pronoun.start;
    if (is_who(link.form) && tables.compute_case_vote != nullptr)
      return {tables.compute_case_vote(tables.cases, sentence, index), {}, {}, {}};
    if (!is_they(link.form)) return {};
    return {{},
            resolve::make_vote(rules_.find_first(offset)),
            resolve::make_vote(rules_.find_nearest(offset)),
            resolve::make_vote(rules_.find_focus(offset))};
  }

  Methods methods_;
  resolve::Retrieve retrieve_ = nullptr;
  // A pointer, so that a program that chooses no method neither compiles nor links them.
  void (*overrule_)(const Dispatcher&, const syntax::Sentence&, std::size_t, Link&) = nullptr;
  cobweb::View built_in_cases_;
  const cobweb::View* taught_cases_ = nullptr;
  coref::LinkingStage* linker_ = nullptr;
  bool is_large_ = false;
  feature::Ranker ranker_;
  plurals::Rules rules_;
};

}  // namespace detail::models
WHOM_END_NAMESPACE
