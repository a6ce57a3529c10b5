// Finds a document's quotations: with any marks, nested, or running over paragraphs.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/mention_history.hpp"
#include "whom/coref/speech_tags.hpp"
#include "whom/text/elisions.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// Every "I" of a quotation is one person, and so is every "you". They gather in a cluster of their own until the
/// speaker is decided, so that one wrong link cannot join two people.
struct QuotedParticipant {
  struct Vote {
    ClusterRef cluster;
    std::uint32_t weight = 0;
  };
  static constexpr std::uint32_t max_mention_count = 1024;  // Later ones do not vote, so that no sum overflows.

  ClusterRef cluster;
  std::uint32_t mention_count = 0;
  Vote votes[4];  ///< The sums of its mentions' probabilities for earlier clusters.

  void add_vote(ClusterRef voted, std::uint32_t weight) {
    if (!voted || voted == cluster) return;
    Vote* chosen = votes;
    for (Vote& vote : votes) {
      if (chosen->cluster != voted && (vote.cluster == voted || vote.weight < chosen->weight)) chosen = &vote;
    }
    if (chosen->cluster == voted) {
      chosen->weight += weight;
    } else if (weight > chosen->weight) {
      *chosen = {voted, weight};
    }
  }
};

/// A quotation whose speaker is not decided yet.
struct PendingQuote {
  std::uint32_t number = 0;  ///< From 1 in each document, in the order of the opening marks.
  std::uint64_t start = 0;
  std::uint64_t end = 0;  ///< 0 while it is open.
  std::uint32_t first_sentence = 0;
  std::uint32_t last_sentence = 0;
  std::uint32_t first_word = 0;  ///< Of its marks, counted through the document. Word numbers wrap.
  std::uint32_t last_word = 0;
  std::uint32_t first_paragraph = 0;
  std::uint32_t speech_tag = invalid_mention;  ///< The mention in "said Ana".
  QuotedParticipant first_person;
  QuotedParticipant second_person;
  ClusterRef corrected_speaker;  ///< With `is_corrected`, none means that the speaker is unknown.
  bool is_corrected = false;
  bool is_single = false;
  bool is_nested = false;
  bool opens_paragraph = false;
  bool is_introduced = false;  ///< It opens its sentence, or follows a comma, a colon or a verb of speech.
  bool ends_clause = false;    ///< There is punctuation at its closing mark.
  bool has_finite_verb = false;
  bool is_dropped = false;

  constexpr bool is_open() const { return end == 0; }
  /// As opposed to a title or a term in quotation marks.
  constexpr bool is_direct_speech() const {
    constexpr std::uint32_t min_clause_words = 4;
    const bool is_long = last_word - first_word > min_clause_words;
    return (is_introduced && ends_clause) || (has_finite_verb && (is_long || is_introduced || ends_clause));
  }
};

/// The position of the current sentence in its document.
struct SentencePosition {
  std::uint32_t sentence = 0;
  std::uint32_t paragraph = 0;
  std::uint32_t first_word = 0;
};

class QuoteTracker {
 public:
  void reset() { size_ = count_ = 0; }

  Slice<PendingQuote> get_pending() { return {quotes_, size_}; }

  /// The innermost pending quotation that holds this offset, or null.
  PendingQuote* find_enclosing(std::uint64_t offset) {
    for (std::size_t index = size_; index-- > 0;) {
      PendingQuote& quote = quotes_[index];
      if (!quote.is_dropped && quote.start < offset && (quote.is_open() || offset < quote.end)) return &quote;
    }
    return nullptr;
  }

  /// `is_in_turn` says that the sentence is transcribed speech, where "'cause" opens no quotation as "'Tis" may in a
  /// book.
  void read_sentence(const syntax::Sentence& sentence, SentencePosition position, bool is_in_turn) {
    const syntax::Word& first = sentence.words[0];
    // A multi-paragraph quotation has an opening mark at each paragraph, and no closing mark before it.
    const bool continues =
        first.has_mark(syntax::Word::starts_paragraph) && first.tag == Tag::opening_quote && continue_quote(first);
    if (first.has_mark(syntax::Word::starts_paragraph) && !continues) close_all();
    const bool has_marks = sentence.last_quote != syntax::invalid_index;
    for (std::size_t index = continues ? 1 : 0;
         (has_marks || find_innermost() != nullptr) && index < sentence.words.size(); ++index) {
      const Tag tag = sentence.words[index].tag;
      if (tag == Tag::opening_quote && !(is_in_turn && marks_elision(sentence, index)))
        open_quote(sentence, index, position);
      if (tag == Tag::closing_quote) close_quote(sentence, index, position);
      if (PendingQuote* quote = syntax::is_finite(tag) ? find_innermost() : nullptr) quote->has_finite_verb = true;
    }
    previous_end_ = sentence.words.back().extent.end();
    previous_position_ = {position.sentence, position.paragraph,
                          position.first_word + static_cast<std::uint32_t>(sentence.words.size() - 1)};
    for (PendingQuote& quote : get_pending()) {
      if (quote.is_open() && previous_end_ - quote.start > max_reach) drop_quote(quote);
    }
  }

  /// Ends every open quotation with the previous sentence. An unclosed single mark was an apostrophe, as in "'tis".
  void close_all() {
    while (PendingQuote* quote = find_innermost()) {
      if (quote->is_single || !quote->is_introduced) {
        drop_quote(*quote);
      } else {
        end_at_previous_sentence(*quote);
      }
    }
  }

  /// Removes each quotation for which `should_remove(quote)` is true.
  template <class Take>
  void remove_if(Take should_remove) {
    std::size_t kept_count = 0;
    for (PendingQuote& quote : get_pending()) {
      if (!should_remove(quote)) quotes_[kept_count++] = quote;
    }
    size_ = kept_count;
  }

 private:
  /// A further quotation in the same two sentences is ignored.
  static constexpr std::size_t capacity = 32;

  static bool is_single_mark(const syntax::Word& mark) { return mark.has_mark(syntax::Word::single_quote); }
  static bool marks_elision(const syntax::Sentence& sentence, std::size_t index) {
    return is_single_mark(sentence.words[index]) && text::elisions.find_group(sentence.get_word(index + 1).hash) != 0;
  }
  static bool is_clause_mark(const syntax::Word& word) {
    return word.is_any_of(syntax::Closed::comma, syntax::Closed::stop, syntax::Closed::semicolon, syntax::Closed::colon,
                          syntax::Closed::dash) ||
           word.hash == text::ellipsis;
  }

  PendingQuote* find_innermost() {
    for (std::size_t index = size_; index-- > 0;) {
      if (quotes_[index].is_open()) return quotes_ + index;
    }
    return nullptr;
  }

  PendingQuote* find_open(bool is_single) {
    for (std::size_t index = size_; index-- > 0;) {
      if (quotes_[index].is_open() && quotes_[index].is_single == is_single) return quotes_ + index;
    }
    return nullptr;
  }

  void drop_quote(PendingQuote& quote) {
    quote.is_dropped = true;
    quote.end = quote.start + 1;
  }

  void drop_inner_quotes(const PendingQuote& outer) {
    for (PendingQuote* inner; (inner = find_innermost()) != &outer;) drop_quote(*inner);
  }

  void end_at_previous_sentence(PendingQuote& quote) const {
    quote.end = previous_end_;
    quote.last_sentence = previous_position_.sentence;
    quote.last_word = previous_position_.first_word;
    quote.ends_clause = true;
  }

  bool continue_quote(const syntax::Word& mark) {
    const PendingQuote* quote = find_open(is_single_mark(mark));
    if (quote == nullptr || !quote->is_introduced) return false;
    drop_inner_quotes(*quote);
    return true;
  }

  void open_quote(const syntax::Sentence& sentence, std::size_t index, SentencePosition position) {
    const syntax::Word& mark = sentence.words[index];
    const syntax::Word& before = sentence.get_word(index - 1);
    const bool is_introduced =
        index == 0 || is_clause_mark(before) || before.tag == Tag::closing_quote ||
        (syntax::is_finite(before.tag) && before.lexeme.get_verb_class() == syntax::speech_verb_class);
    // Speech does not nest in marks of its own kind, so a quotation from an earlier sentence lacks its closing mark.
    for (PendingQuote* unclosed; is_introduced && (unclosed = find_open(is_single_mark(mark))) != nullptr;) {
      if (unclosed->first_sentence == position.sentence) break;
      drop_inner_quotes(*unclosed);
      end_at_previous_sentence(*unclosed);
    }
    if (size_ == capacity) return;
    const bool is_nested = find_innermost() != nullptr;
    PendingQuote& quote = quotes_[size_++] = {};
    quote.number = ++count_;
    quote.start = mark.extent.start;
    quote.first_sentence = position.sentence;
    quote.first_word = position.first_word + static_cast<std::uint32_t>(index);
    quote.first_paragraph = position.paragraph;
    quote.is_single = is_single_mark(mark);
    quote.is_nested = is_nested;
    quote.opens_paragraph = mark.has_mark(syntax::Word::starts_paragraph);
    quote.is_introduced = is_introduced;
  }

  void close_quote(const syntax::Sentence& sentence, std::size_t index, SentencePosition position) {
    PendingQuote* quote = find_open(is_single_mark(sentence.words[index]));
    if (quote == nullptr) return;
    drop_inner_quotes(*quote);
    const syntax::Word& before = sentence.get_word(index - 1);
    quote->end = sentence.words[index].extent.end();
    quote->last_sentence = position.sentence;
    quote->last_word = position.first_word + static_cast<std::uint32_t>(index);
    quote->ends_clause = index == 0 || is_clause_mark(before) || before.tag == Tag::closing_quote ||
                         (sentence.get_word(index + 1).tag == Tag::comma &&
                          find_speaker_after(sentence, index) != syntax::invalid_index);
  }

  PendingQuote quotes_[capacity];  // In the order of their opening marks.
  std::size_t size_ = 0;
  std::uint32_t count_ = 0;
  std::uint64_t previous_end_ = 0;
  SentencePosition previous_position_;  // With the number of the previous sentence's last word.
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
