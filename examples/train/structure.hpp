// Examples for roles and joins: the library's own phrases, labelled from a treebank's dependencies.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tagging.hpp"

namespace train {

/// Answers questions about phrases from the document's trees.
class Trees {
 public:
  explicit Trees(const conllu::Document& document) : words_(document.words), predicates_(words_.size()) {
    for (const conllu::Word& word : words_) {
      if (word.relation == "cop" && word.head >= 0) predicates_[static_cast<std::size_t>(word.head)] = true;
    }
  }

  /// The word that heads this phrase in the tree, where a name's first word does, or -1.
  int find_head_word(const whom::detail::syntax::Phrase& phrase) const {
    const auto found = std::partition_point(words_.begin(), words_.end(),
                                            [&](const auto& word) { return word.end <= phrase.extent.head_start(); });
    if (found == words_.end()) return -1;
    auto index = static_cast<int>(found - words_.begin());
    for (int step = 0;
         step < 4 && get_word(index).head >= 0 && phrase.extent.contains(get_word(get_word(index).head).start); ++step)
      index = get_word(index).head;
    return index;
  }

  whom::detail::syntax::Role get_role(int word) const {
    using whom::detail::syntax::Role;
    const std::string_view relation =
        std::string_view(get_word(word).relation).substr(0, get_word(word).relation.find(':'));
    if (predicates_[static_cast<std::size_t>(word)] || relation == "xcomp") return Role::predicate;
    if (relation == "nsubj" || relation == "expl") return Role::subject;
    if (relation == "obj" || relation == "iobj") return Role::object;
    if (relation == "obl") return Role::oblique;
    if (relation == "nmod") return Role::modifier;
    if (relation == "conj") return Role::conjunct;
    if (relation == "appos") return Role::appositive;
    return relation == "vocative" ? Role::vocative : Role::other;
  }

  /// Whether `word` joins `anchor`, or the same phrase as `anchor` does, by this relation.
  bool has_relation(int word, int anchor, whom::detail::syntax::Role relation) const {
    if (word < 0 || anchor < 0 || get_role(word) != relation) return false;
    return get_word(word).head == anchor ||
           (get_word(word).head == get_word(anchor).head && get_role(anchor) == relation);
  }

 private:
  const conllu::Word& get_word(int index) const { return words_[static_cast<std::size_t>(index)]; }

  const std::vector<conllu::Word>& words_;
  std::vector<bool> predicates_;
};

/// Calls `visit` with each sentence of a raw text, tagged and chunked.
template <class Visit>
void for_each_chunked_sentence(const whom::Model& model, const std::string& text, Visit visit) {
  SentenceReader source;
  if (source.reader.feed_chunk(text) != whom::Status::ok) throw std::logic_error("a text was refused");
  source.reader.finish_input();
  while (whom::detail::syntax::Sentence* sentence = source.reader.read_sentence()) {
    whom::detail::syntax::look_up_words(model, nullptr, *sentence);
    whom::detail::syntax::tag_sentence(model, *sentence);
    whom::detail::syntax::chunk_sentence(*sentence);
    visit(*sentence);
  }
}

inline void add_role_examples(const whom::Model& model, const conllu::Document& document, bool capitals, float weight,
                              Examples& examples) {
  const Trees trees(document);
  for_each_chunked_sentence(
      model, capitals ? to_upper_case(document.text) : document.text,
      [&](const whom::detail::syntax::Sentence& sentence) {
        for (std::size_t index = 0; index < sentence.phrases.size(); ++index) {
          const whom::detail::syntax::Phrase& phrase = sentence.phrases[index];
          if (!phrase.is_nominal() ||
              whom::detail::syntax::get_unambiguous_role(sentence, phrase) != whom::detail::syntax::Role::other)
            continue;
          const int word = trees.find_head_word(phrase);
          if (word < 0) continue;
          examples.begin_choice(whom::detail::syntax::select_role_rows(sentence, index), weight);
          for (std::size_t role = 0; role < whom::detail::syntax::RoleNetwork::output_count; ++role)
            examples.add_option(role, role == static_cast<std::size_t>(trees.get_role(word)));
        }
      });
}

/// Each sentence is joined as its tree says while it is read, so that later phrases see the earlier joins.
inline void add_join_examples(const whom::Model& model, const conllu::Document& document, bool capitals, float weight,
                              Examples& examples) {
  using whom::detail::syntax::Attachment;
  using whom::detail::syntax::Role;
  const Trees trees(document);
  for_each_chunked_sentence(
      model, capitals ? to_upper_case(document.text) : document.text, [&](whom::detail::syntax::Sentence& sentence) {
        whom::detail::syntax::assign_roles(model, sentence);
        for (std::size_t index = 1; index < sentence.phrases.size(); ++index) {
          if (!whom::detail::syntax::may_join(sentence.phrases[index])) continue;
          const int word = trees.find_head_word(sentence.phrases[index]);
          const whom::detail::syntax::AnchorRows none = whom::detail::syntax::select_no_anchor_rows();
          examples.begin_choice(whom::detail::syntax::select_dependant_rows(sentence, index), weight);
          examples.add_option(static_cast<std::size_t>(Attachment::unjoined), false, none.groups);
          std::size_t anchor = whom::detail::syntax::invalid_index;
          for (whom::detail::syntax::AnchorIterator walk(sentence, index); walk.advance_anchor();) {
            const whom::detail::syntax::AnchorRows rows = walk.select_rows(false, whom::detail::syntax::CaseVote::none);
            const int other = trees.find_head_word(sentence.phrases[walk.get_anchor()]);
            const bool conjunct = trees.has_relation(word, other, Role::conjunct);
            const bool appositive = trees.has_relation(word, other, Role::appositive);
            examples.add_option(static_cast<std::size_t>(Attachment::conjunct), conjunct, rows.groups);
            examples.add_option(static_cast<std::size_t>(Attachment::appositive), appositive, rows.groups);
            if (conjunct || appositive) anchor = walk.get_anchor();
          }
          examples.set_fallback_option(0);
          if (anchor == whom::detail::syntax::invalid_index) continue;
          whom::detail::syntax::join_to_anchor(sentence, index, anchor,
                                               trees.get_role(word) == Role::conjunct
                                                   ? whom::detail::syntax::Join::conjunct
                                                   : whom::detail::syntax::Join::appositive);
        }
      });
}

}  // namespace train
