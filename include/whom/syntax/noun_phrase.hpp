// Finds where a flat noun phrase ends, and which word is its head.
#pragma once

#include <cstddef>

#include "whom/syntax/name_words.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

class NounPhraseReader {
 public:
  /// `determined` says that a possessor precedes `start`.
  NounPhraseReader(const Sentence& sentence, std::size_t start, bool determined)
      : sentence_(sentence), start_(start), index_(start), determined_(determined) {
    for (; is_available(index_) && is_between(get_tag(index_), Tag::dt, Tag::pdt) && may_follow_determiner();
         ++index_) {
      head_ = last_ = index_;
      determined_ = true;
    }
    while (may_continue() && is_available(index_) && consume_word()) ++index_;
  }

  /// An article heads nothing.
  bool has_head() const {
    const Closed closed = sentence_.get_word(head_).get_closed_class();
    return head_ != invalid_index && closed != Closed::a && closed != Closed::the;
  }
  std::size_t get_head() const { return head_; }
  std::size_t get_last() const { return last_; }

 private:
  Tag get_tag(std::size_t index) const { return sentence_.get_word(index).tag; }

  /// Pronouns and a caller's phrases always stand alone.
  bool is_available(std::size_t index) const {
    return index < sentence_.words.size() && !is_pronoun(sentence_.words[index].get_form()) &&
           sentence_.words[index].given_kind == PhraseKind::none;
  }

  bool may_follow_determiner() const {
    return index_ == start_ || get_tag(index_ - 1) == Tag::pdt ||
           sentence_.get_word(index_ - 1).get_closed_class() == Closed::several;
  }

  bool consume_head(bool noun) {
    head_ = last_ = index_;
    has_noun_ = noun;
    return true;
  }

  /// A fast test for the words that usually follow a noun, and that `consume_word` would reject.
  WHOM_HOT_INLINE bool may_continue() const {
    constexpr TagSet in_phrases =
        make_tag_range(Tag::nn, Tag::jj) | make_tag_set(Tag::cd, Tag::fw, Tag::opening_quote, Tag::closing_quote);
    const Word& word = sentence_.get_word(index_);
    return any_of(!has_noun_, is_in_tag_set(word.tag, in_phrases), word.is_any_of(Closed::hyphen, Closed::particle),
                  word.hash == ampersand);
  }

  WHOM_HOT_INLINE bool consume_word() {
    const Word& word = sentence_.words[index_];
    if (all_of(word.tag == Tag::nnp, index_ > start_) && starts_name(word)) return false;
    if (is_noun(word.tag)) return !(has_noun_ && starts_new_phrase(word)) && consume_head(true);
    if (word.get_closed_class() == Closed::hyphen) return consume_hyphen();
    return has_noun_ ? consume_after_noun(word) : consume_before_noun(word);
  }

  /// Whether a name starts here that the words before it do not describe.
  WHOM_RARE bool starts_name(const Word& word) const {
    const Word& previous = sentence_.words[index_ - 1];
    if (word.has_mark(Word::starts_phrase)) return true;
    const bool after_name = is_name(previous.tag) && !is_person(previous.lexeme.get_category());
    if (is_short_title(word) && after_name && previous.lexeme.get_name_kind() != NameKind::none)
      return true;  // "Told Jane Mr. Hale left."
    if (!is_name(previous.tag) && starts_personal_name(sentence_, index_) && is_apart_from_name(previous, word))
      return true;
    if (determined_ || word.lexeme.get_category() == Category::time || !opens_clause()) return false;
    const bool personal = is_first_name(word) || is_short_title(word);
    const bool fronted =
        get_tag(start_ - 1) == Tag::in &&
        (start_ == 1 ||
         is_in_tag_set(get_tag(start_ - 2), make_tag_set(Tag::cc, Tag::comma, Tag::colon, Tag::opening_quote)));
    // "At six Ana left", "in 1990 Acme grew", "at last Ana spoke" and "in Lima Ana met him".
    if (previous.tag == Tag::cd) return previous.get_closed_class() != Closed::one && (personal || fronted);
    if (!fronted || !personal || sentence_.get_word(start_ - 1).get_closed_class() != Closed::none) return false;
    if (after_name) return previous.lexeme.get_name_kind() == NameKind::place && !is_first_name(previous);
    return is_adjective(previous.tag) && !is_capitalised(previous) && index_ == start_ + 1;
  }

  /// "Neither Ana", "am sure Ana" and "from the carriage Miss Hale", but not "the late Mr. Hale" or "my aunt Ana".
  bool is_apart_from_name(const Word& previous, const Word& word) const {
    if (is_noun(previous.tag))
      return is_courtesy_title(word) && !is_person(previous.lexeme.get_category()) &&
             previous.lexeme.get_category() != Category::unknown;
    if (is_adjective(previous.tag))
      return !determined_ && index_ == start_ + 1 && previous.shape == text::Shape::lower && opens_clause();
    return previous.hash == constant_hash<text::hash_word("neither")> ||
           previous.hash == constant_hash<text::hash_word("either")> ||
           previous.hash == constant_hash<text::hash_word("both")> ||
           previous.hash == constant_hash<text::hash_word("all")>;
  }

  /// Whether the name that starts here is followed by a finite verb.
  bool opens_clause() const {
    std::size_t after = index_;
    while (get_tag(after) == Tag::nnp) ++after;
    return is_finite(get_tag(is_adverb(get_tag(after)) ? after + 1 : after));
  }

  /// Two nouns in a row are one phrase, but not in "told reporters Monday" or "last week police".
  bool starts_new_phrase(const Word& word) const {
    const Word& head = sentence_.words[head_];
    if (word.get_closed_class() == Closed::day || word.get_closed_class() == Closed::someone ||
        head.get_closed_class() == Closed::someone)
      return true;
    // A name that has a verb of its own: "the people Ana met", "to this speech Ana made no answer".
    if (word.tag == Tag::nnp && !is_name(head.tag) &&
        is_finite(get_tag(index_ + (is_name(get_tag(index_ + 1)) ? 2 : 1)))) {
      const bool governed = is_between(get_tag(start_ - 1), Tag::vb, Tag::in);
      if (head.tag == Tag::nns ? !is_name(get_tag(index_ + 1)) : governed && !is_person(head.lexeme.get_category()))
        return true;
    }
    // "Arrested in Lima August 18".
    if (word.lexeme.get_category() == Category::time)
      return word.tag == Tag::nnp && get_tag(index_ + 1) == Tag::cd && is_name(head.tag) &&
             head.lexeme.get_category() != Category::time;
    return (head.get_closed_class() == Closed::day && !determined_) ||
           (head.tag == Tag::nn && head.lexeme.get_category() == Category::time && is_name(word.tag));
  }

  bool consume_hyphen() {
    if (index_ == start_ || !is_available(index_ + 1)) return false;
    const Tag next = get_tag(++index_);
    if (is_noun(next) || next == Tag::cd) return consume_head(next != Tag::cd);
    // "State-owned" modifies a later noun, but "passer-by" is one.
    if (has_noun_) last_ = index_;
    has_noun_ = false;
    return true;
  }

  bool consume_before_noun(const Word& word) {
    const Tag next = get_tag(index_ + 1);
    const bool inside = index_ > start_ || determined_;
    if (word.tag == Tag::cd || word.tag == Tag::add) return consume_head(false);
    if (is_adjective(word.tag)) {
      const bool stands_alone = word.get_closed_class() == Closed::several || determined_;
      return !stands_alone || consume_head(false);
    }
    // In "my seeing Mr. Hale" and "it startled Ana", the name is the verb's object.
    if (is_participle(word.tag) && starts_personal_name(sentence_, index_ + 1) &&
        sentence_.get_word(start_).tag != Tag::dt)
      return false;
    if (is_participle(word.tag))
      return inside ? is_between(next, Tag::nn, Tag::cd) || next == Tag::hyph : is_noun(next);
    // "A well-known firm", and "an in-house team".
    if (next == Tag::hyph && (is_adverb(word.tag) || word.tag == Tag::in)) return inside;
    if (is_adverb(word.tag)) return inside && (is_adjective(next) || next == Tag::vbn);
    if (word.tag == Tag::cc || word.tag == Tag::comma)
      return index_ > start_ && is_adjective(get_tag(index_ - 1)) && is_adjective(next);
    if (word.tag == Tag::opening_quote || word.tag == Tag::closing_quote)
      return inside && is_between(next, Tag::nn, Tag::jjs);
    return word.tag == Tag::currency || word.tag == Tag::afx || (word.tag == Tag::fw && inside && consume_head(true));
  }

  bool consume_after_noun(const Word& word) {
    const Tag next = get_tag(index_ + 1);
    const bool in_name = is_name(get_tag(head_));
    if (word.tag == Tag::cd && in_name) {
      last_ = index_;
      return true;
    }
    if (word.get_closed_class() == Closed::particle || word.tag == Tag::fw || word.hash == ampersand)
      return in_name && is_name(next);
    if (word.tag == Tag::closing_quote) return quoted_ && is_noun(next);
    if (word.tag == Tag::opening_quote) {
      // A nickname: Edwin "Buzz" Aldrin.
      quoted_ = in_name && is_name(next) && get_tag(index_ + 2) == Tag::closing_quote && is_name(get_tag(index_ + 3));
      return quoted_;
    }
    // "The Peruvian Army special forces", but not "gave the men new orders".
    return word.tag == Tag::jj && in_name && determined_ && is_noun(next) &&
           sentence_.get_word(index_ + 1).lexeme.get_category() != Category::time;
  }

  static constexpr std::uint32_t ampersand = text::hash_word("&");

  const Sentence& sentence_;
  std::size_t start_;
  std::size_t index_;
  std::size_t head_ = invalid_index;
  std::size_t last_ = invalid_index;
  bool determined_;
  bool has_noun_ = false;
  bool quoted_ = false;
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
