// Joins conjuncts into lists, and appositives to what they rename.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/attachment.hpp"
#include "whom/syntax/roles.hpp"
#include "whom/syntax/syntax_tables.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

constexpr bool may_join(const Phrase& phrase) {
  return phrase.role == Role::conjunct || phrase.role == Role::appositive;
}

inline void join_to_anchor(Sentence& sentence, std::size_t index, std::size_t anchor, Join kind) {
  Phrase& phrase = sentence.phrases[index];
  // "Two cooks, Ana and Bo" keeps its list apart from the phrase that the list renames.
  if (sentence.phrases[anchor].join == kind) anchor = sentence.phrases[anchor].anchor;
  phrase.join = kind;
  phrase.anchor = static_cast<Index>(anchor);
  if (kind != Join::conjunct) return;
  for (std::size_t earlier = anchor; earlier < index; ++earlier) {
    Phrase& member = sentence.phrases[earlier];
    if (member.anchor == anchor) member.flags = static_cast<std::uint8_t>(member.flags & ~unsigned{Phrase::ends_list});
  }
  phrase.set_flag(Phrase::ends_list);
}

/// Finds the best anchor for one phrase, if any.
inline void join_phrase(const SyntaxTables& tables, Sentence& sentence, std::size_t index) {
  using Network = AttachmentNetwork;
  const Network network(tables.attachment);
  const Network::Sum dependant = network.sum_rows(select_dependant_rows(sentence, index));
  std::int32_t best = network.compute_score(compute_hidden(network, select_no_anchor_rows(), dependant),
                                            static_cast<std::size_t>(Attachment::unjoined));
  std::size_t anchor = invalid_index;
  Join kind = Join::none;
  for (AnchorIterator anchors(sentence, index); anchors.advance_anchor();) {
    const Network::Hidden hidden = compute_hidden(network, anchors.select_rows(false, CaseVote::none), dependant);
    for (std::size_t output = 1; output <= 2; ++output) {
      const std::int32_t score = network.compute_score(hidden, output);
      if (score <= best) continue;
      best = score;
      anchor = anchors.get_anchor();
      kind = static_cast<Join>(output);
    }
  }
  if (kind != Join::none) join_to_anchor(sentence, index, anchor, kind);
}

inline void find_joins(const SyntaxTables& tables, Sentence& sentence) {
  for (std::size_t index = 1; index < sentence.phrases.size(); ++index) {
    if (may_join(sentence.phrases[index])) join_phrase(tables, sentence, index);
  }
}

/// The role that a phrase shares with the one that it joins.
inline Role get_inherited_role(const Sentence& sentence, const Phrase& phrase) {
  const Phrase* root = &phrase;
  while (root->join != Join::none) root = &sentence.phrases[root->anchor];
  return root->role;
}

/// Calls `visit` with each conjunct of the list that ends at `last`, in order.
template <class Visit>
void for_each_conjunct(const Sentence& sentence, std::size_t last, Visit visit) {
  const std::size_t first = sentence.phrases[last].anchor;
  for (std::size_t index = first; index <= last; ++index) {
    const Phrase& phrase = sentence.phrases[index];
    if (index == first || (phrase.join == Join::conjunct && phrase.anchor == first)) visit(index);
  }
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
