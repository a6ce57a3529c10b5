// Examples for the tagger, and its score on a treebank's own tokens.
#pragma once

#include <cstddef>
#include <vector>

#include "corpus.hpp"
#include "learner.hpp"
#include "whom/syntax/reader.hpp"
#include "word_counts.hpp"

namespace train {

/// The library's reader, with capacity for the longest sentences.
struct SentenceReader {
  std::vector<whom::detail::syntax::Word> words{whom::detail::syntax::max_sentence_words};
  std::vector<whom::detail::syntax::Phrase> phrases{whom::detail::syntax::max_sentence_words};
  whom::detail::syntax::Reader reader{{words.data(), words.size()}, phrases.data()};
};

/// Calls `visit(sentence, first)` with the document's own tokens, looked up but untagged. `first` is the index of the
/// sentence's first word in the document.
template <class Visit>
void for_each_given_sentence(const whom::Model& model, const conllu::Document& document, bool capitals, Visit visit) {
  SentenceReader source;
  std::size_t first = 0;
  const auto drain_sentences = [&] {
    while (whom::detail::syntax::Sentence* sentence = source.reader.read_sentence()) {
      whom::detail::syntax::look_up_words(model, nullptr, *sentence);
      visit(*sentence, first);
      first += sentence->words.size();
    }
  };
  for (std::size_t index = 0; index < document.words.size(); ++index) {
    const conllu::Word& given = document.words[index];
    const std::string form = capitals ? to_upper_case(given.form) : given.form;
    whom::detail::syntax::Word word;
    const whom::Status made = whom::detail::syntax::make_word(whom::TaggedToken{form, {}, index, index + 1}, word);
    if (given.starts_sentence) word.add_mark(whom::detail::syntax::Word::starts_sentence);
    if (made != whom::Status::ok || source.reader.add_word(word) != whom::Status::ok)
      throw std::logic_error("a word was refused");
    drain_sentences();
  }
  source.reader.finish_input();
  drain_sentences();
}

inline void add_tagging_examples(const whom::Model& model, const conllu::Document& document, bool capitals,
                                 float weight, Examples& examples) {
  for_each_given_sentence(model, document, capitals, [&](whom::detail::syntax::Sentence& sentence, std::size_t first) {
    whom::detail::syntax::ClauseState clause;
    for (std::size_t offset = 0; offset < sentence.words.size(); ++offset) {
      whom::detail::syntax::Word& word = sentence.words[offset];
      word.tag = get_penn_tag(document.words[first + offset]);
      const whom::detail::syntax::TagSet tags = whom::detail::syntax::get_possible_tags(model, word, offset == 0);
      if (whom::detail::syntax::is_in_tag_set(word.tag, tags) && tags != whom::detail::syntax::make_tag_set(word.tag)) {
        examples.begin_choice(whom::detail::syntax::select_tag_rows(model.get_lexicon(), sentence, offset, clause),
                              weight);
        for (whom::detail::syntax::TagSet rest = tags; rest != 0; rest &= rest - 1) {
          const unsigned tag = whom::detail::simd::find_lowest_bit(rest);
          examples.add_option(tag, tag == static_cast<unsigned>(word.tag));
        }
      }
      clause.observe_word(word);
    }
  });
}

struct Score {
  double correct = 0;
  double total = 0;
  double get_percent() const { return total > 0 ? 100 * correct / total : 0; }
};

inline void score_tagging(const whom::Model& model, const conllu::Document& document, bool capitals, Score& score) {
  for_each_given_sentence(model, document, capitals, [&](whom::detail::syntax::Sentence& sentence, std::size_t first) {
    whom::detail::syntax::tag_sentence(model, sentence);
    for (std::size_t offset = 0; offset < sentence.words.size(); ++offset)
      score.correct += sentence.words[offset].tag == get_penn_tag(document.words[first + offset]) ? 1 : 0;
    score.total += static_cast<double>(sentence.words.size());
  });
}

}  // namespace train
