// Our variation on Cardie's retrieval: each case votes, weighted by its similarity to the clause.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/branchless.hpp"
#include "whom/papers/cases/descent.hpp"
#include "whom/papers/cases/neighbours.hpp"
#include "whom/papers/cases/retrieval.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::cases {

constexpr bool is_person(Semantic semantic) { return semantic == Semantic::human || semantic == Semantic::proper_name; }

/// The similarity of a case to a probe. The nearest phrases weigh most, and a human is a half match for a proper name.
inline unsigned score_similarity(cobweb::Concept leaf, const Case& probe) {
  using Attribute = PaperAttribute;
  struct Points {
    std::uint8_t attribute;
    std::uint8_t points;
  };
  static constexpr Points table[] = {{Attribute::last_phrase, 4},   {Attribute::np1, 1}, {Attribute::np1 + 1, 2},
                                     {Attribute::np1 + 2, 1},       {Attribute::pp1, 1}, {Attribute::pp1 + 1, 2},
                                     {Attribute::pp1 + 2, 1},       {Attribute::s, 1},   {Attribute::pronoun, 3},
                                     {Attribute::part_of_speech, 1}};
  unsigned points = 0;
  bool all_equal = true;
  WHOM_UNROLL
  for (const Points& entry : table) {
    const cobweb::Value known = leaf.value(entry.attribute);
    const cobweb::Value asked = probe.values[entry.attribute];
    const bool related = all_of(entry.attribute <= Attribute::last_phrase, is_person(static_cast<Semantic>(known)),
                                is_person(static_cast<Semantic>(asked)));
    points += select_value<unsigned>(known == asked, entry.points, entry.points / 2U * related);
    all_equal = all_of(all_equal, known == asked);
  }
  return points + (all_equal && is_exact(leaf, probe) ? 1 : 0);
}

/// Points for how well an answer suits the clause, by what a case does not hold: the conjunctions between its phrases,
/// and that "who" wants people.
inline unsigned score_answer(const Clause& clause, Constituents answer) {
  constexpr unsigned unsuitable = 0;
  constexpr unsigned plain = 9;
  constexpr unsigned for_list = 5;
  constexpr unsigned for_people = 2;
  const syntax::Sentence& sentence = clause.get_sentence();
  const syntax::Phrase* last = nullptr;
  bool is_list = false;
  bool all_people = true;
  bool broken = false;
  clause.for_each_phrase(answer, [&](const syntax::Phrase& phrase) {
    is_list = last != nullptr;
    broken = broken || (is_list && phrase.kind != PhraseKind::noun);
    all_people = all_people && is_person(phrase.semantic);
    last = &phrase;
  });
  // A list has a conjunction before its last phrase, and a phrase with one after it is only part of a list.
  if (is_list && (broken || sentence.get_word_before(*last).tag != Tag::cc)) return unsuitable;
  if (!is_list && last != nullptr && sentence.get_word_after(*last).tag == Tag::cc) return unsuitable;
  const bool expects_people = clause.get_case().values[PaperAttribute::pronoun] == cobweb::missing;
  return plain + (is_list ? for_list : 0) + (expects_people && all_people ? for_people : 0);
}

/// Counts the cases' votes. Each point doubles a vote's weight. It is small, to fit a microcontroller's stack.
class VoteCounter {
 public:
  static constexpr std::uint32_t max_voters = 250;

  void add_vote(Constituents answer, unsigned answer_points, std::uint32_t voter, unsigned points,
                std::uint32_t repeats) {
    std::size_t index = 0;
    while (index < capacity && entries_[index].total != 0 && entries_[index].answer != answer) ++index;
    if (index == capacity) return;
    Entry& entry = entries_[index];
    if (entry.total == 0 || points > entry.points) {
      entry = {entry.total, answer, static_cast<std::uint8_t>(points), static_cast<std::uint8_t>(voter)};
    }
    entry.total += (repeats < max_repeats ? repeats : max_repeats) << points;
    const std::uint64_t score = std::uint64_t{entry.total} << answer_points;
    if (score <= leading_score_) return;
    leading_score_ = score;
    leader_ = index;
  }
  /// The most similar case that gave the winning answer, or 0 if none voted.
  std::uint32_t get_best_voter() const { return entries_[leader_].voter; }

 private:
  static constexpr std::size_t capacity = 10;
  static constexpr std::uint32_t max_repeats = 64;  // With at most 18 points, a total stays within 32 bits.
  struct Entry {
    std::uint32_t total = 0;
    Constituents answer = 0;
    std::uint8_t points = 0;
    std::uint8_t voter = 0;
  };

  Entry entries_[capacity];
  std::uint64_t leading_score_ = 0;
  std::size_t leader_ = 0;
};

/// The cases that vote: `count` leaves in a row, or all those that are exact.
struct Voters {
  cobweb::Concept first;
  std::uint32_t count = VoteCounter::max_voters;
  bool exact = true;

  static Voters from_concept(cobweb::Concept group) { return {get_first_leaf(group), group.leaves(), false}; }
  cobweb::Concept get_next_voter(cobweb::Concept leaf, const Case& probe) const {
    return exact ? find_exact_case(leaf.next(), probe) : leaf.next_leaf();
  }
};

/// Without a clause, every answer has the same score.
inline Retrieval count_votes(const Voters& voters, const Case& probe, Constituents present, const Clause* clause) {
  VoteCounter votes;
  cobweb::Concept leaf = voters.first;
  for (std::uint32_t voter = 0; leaf && voter < voters.count; ++voter, leaf = voters.get_next_voter(leaf, probe)) {
    const Adaptation answer = adapt_case(leaf, present).adaptation;
    if (answer.filter == Filter::failed) continue;
    const unsigned answer_points = clause != nullptr ? score_answer(*clause, answer.chosen) : 0;
    votes.add_vote(answer.chosen, answer_points, voter, score_similarity(leaf, probe), leaf.cases());
  }
  leaf = voters.first;
  for (std::uint32_t voter = 0; voter < votes.get_best_voter(); ++voter) leaf = voters.get_next_voter(leaf, probe);
  return adapt_case(leaf, present);
}

/// The fast vote of one small class, which the ranker takes as evidence. A model is trained with exactly this.
inline Retrieval retrieve_by_vote(const cobweb::View& base, const Case& probe, Constituents present) {
  constexpr std::uint32_t min_voters = 32;
  constexpr std::uint32_t max_voters = 128;
  return count_votes(Voters::from_concept(retrieve_class(base, probe, min_voters, max_voters)), probe, present,
                     nullptr);
}

inline cobweb::Concept find_largest_voting_class(const cobweb::View& base, const Case& probe) {
  cobweb::Concept group = find_most_similar_instance(base.root(), probe);
  while (group.parent() && group.parent().leaves() <= VoteCounter::max_voters) group = group.parent();
  return group;
}

/// Whether one antecedent has half the cases or more, as in running text. There the rarer answers need the points for
/// suiting the clause. Among cases that were picked for being hard, those points would count twice.
inline bool has_dominant_antecedent(const cobweb::View& base) {
  return 2 * base.root().predict(PaperAttribute::antecedent).count >= base.cases();
}

/// The method `cases`. Where there are exact cases, no other votes.
inline Retrieval retrieve_by_vote(const cobweb::View& base, const Clause& clause) {
  const Case& probe = clause.get_case();
  Voters voters{find_exact_case(base.root(), probe)};
  if (!voters.first) voters = Voters::from_concept(find_largest_voting_class(base, probe));
  return count_votes(voters, probe, clause.get_present_constituents(),
                     has_dominant_antecedent(base) ? &clause : nullptr);
}

}  // namespace detail::cases
WHOM_END_NAMESPACE
