// Adapts an antecedent for a second mention: "a man" becomes "the man", and "her keys" becomes "Helen's keys".
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/name_words.hpp"
#include "whom/rewrite/phrase_copy.hpp"
#include "whom/syntax/word_class.hpp"
#include "whom/text/words.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

enum class Determiner : std::uint8_t { other, indefinite, counting, vague, quantifying, third_person, participant };
inline constexpr std::string_view determiner_spellings =
    "a an another some several both one 1 certain|"
    "00 two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty|"
    "many such multiple various numerous|"
    "most few fewer more much all any no none each every either neither what which whose whatever "
    "something anything nothing everything|"
    "his her its their|my our your thy";
inline constexpr text::WordList<text::count_words(determiner_spellings)> determiners{determiner_spellings};

inline std::uint32_t hash_written_word(std::string_view word) {
  while (!word.empty() && text::is_emphasis(word.front())) word.remove_prefix(1);
  while (!word.empty() && text::is_emphasis(word.back())) word.remove_suffix(1);
  return text::make_token(word).hash;
}

using text::get_name_extent;

class ReplacementBuilder {
 public:
  /// Starts on the replacement of a pronoun.
  void start_replacement(const Extent& pronoun, const Excerpt& document, Markup markup, bool in_capitals) {
    document_ = document;
    markup_ = markup;
    pronoun_start_ = pronoun.start;
    buffer_.start_replacement(in_capitals);
  }

  ReplacementBuffer& get_buffer() { return buffer_; }
  const ReplacementBuffer& get_buffer() const { return buffer_; }

  /// False if the phrase cannot be repeated safely.
  bool add_phrase(const Extent& phrase) {
    const PhraseCopy copy = copy_phrase(phrase);
    std::string_view rest = copy.get_text();
    const Determiner determiner = consume_determiner(phrase, rest);
    if (determiner != Determiner::third_person) return add_plain_phrase(phrase, copy.get_text());
    if (const Extent* possessor = find_possessor(phrase.start)) {
      if (!add_plain_phrase(*possessor, copy_phrase(*possessor).get_text())) return false;
      if (!add_possessive_mark(possessor->has(Extent::plural))) return false;
    } else {
      // "Her" might be read as someone else by now.
      std::string_view after_own = rest;
      if (hash_written_word(consume_word(after_own)) == text::hash_word("own")) rest = after_own;
      buffer_.append_literal("the");
    }
    buffer_.append_copied(rest);
    return true;
  }

  /// The same for "he" or "she". "The sister" would not say whose.
  bool add_person(Extent phrase) {
    // With a capital, a noun alone serves as a name, even where it opens a sentence: "Father", "Flint".
    if (phrase.head_offset == 0 && is_capital(document_.at(phrase.start))) phrase.traits |= Extent::keeps_capital;
    std::string_view words = document_.of(phrase);
    const bool lacks_possessor =
        consume_determiner(phrase, words) == Determiner::third_person && find_possessor(phrase.start) == nullptr;
    if (!may_name_person(phrase) || lacks_possessor) return false;
    if (lacks_article(phrase)) buffer_.append_literal("the ");
    return add_phrase(phrase);
  }

  bool add_possessive_mark(bool plural) {
    const std::string_view words = buffer_.get_view();
    if (words.empty() || is_in_set(words.back(), "\"'")) return false;
    const bool ends_in_s = (words.back() | 0x20) == 's';
    buffer_.append_literal(get_apostrophe());
    if (!ends_in_s || !plural) buffer_.append_literal("s");
    return true;
  }

  /// Records a possessive pronoun's antecedent, in case the phrase that it opens is repeated.
  void record_possessor(std::uint64_t pronoun_start, const Extent& possessor) {
    possessors_[next_possessor_++ % possessor_capacity] = {pronoun_start, possessor};
  }

  /// Whether the words between two conjuncts offer a choice.
  bool is_choice(const Extent& left, const Extent& right) const {
    constexpr std::size_t max_separator_bytes = 16;
    std::string_view joint = document_.between(left.end(), right.start);
    while (!joint.empty() && joint.size() <= max_separator_bytes) {
      if (syntax::find_closed_class(hash_written_word(consume_word(joint))) == syntax::Closed::or_word) return true;
    }
    return false;
  }

  /// Whether "of" follows, as in "a number of people", where the head alone would name nothing.
  bool is_partitive(const Extent& phrase) const {
    std::string_view rest = document_.between(phrase.end(), pronoun_start_);
    return syntax::find_closed_class(hash_written_word(consume_word(rest))) == syntax::Closed::of;
  }

  /// Straight or curly, like the latest one inside a word. Others may be the quotes of code or of an attribute.
  std::string_view get_apostrophe() {
    constexpr std::string_view curly = "\xE2\x80\x99";
    for (std::uint64_t offset = pronoun_start_; offset > searched_ && pronoun_start_ - offset < lookback;) {
      const char byte = document_.at(--offset);
      if (byte != '\'' && (byte != curly[0] || document_.between(offset, offset + curly.size()) != curly)) continue;
      const std::uint64_t end = offset + (byte == '\'' ? 1 : curly.size());
      if (!text::is_letter(document_.at(offset - 1)) || !text::is_letter(document_.at(end))) continue;
      curly_ = byte != '\'';
      break;
    }
    searched_ = pronoun_start_;
    return curly_ ? curly : "'";
  }

 private:
  struct Possessor {
    std::uint64_t pronoun_start = 0;
    Extent phrase;
  };
  static constexpr std::size_t possessor_capacity = 8;
  static constexpr std::uint64_t lookback = 2048;

  const Extent* find_possessor(std::uint64_t start) const {
    for (const Possessor& possessor : possessors_) {
      if (possessor.pronoun_start == start && possessor.phrase.length != 0 && is_repeatable(possessor.phrase))
        return &possessor.phrase;
    }
    return nullptr;
  }

  PhraseCopy copy_phrase(const Extent& phrase) const {
    return {is_repeatable(phrase) ? document_.of(phrase) : std::string_view(), markup_};
  }

  /// Not "sister" or "Mr." alone, nor "May 1891".
  bool may_name_person(const Extent& phrase) const {
    if (phrase.end() > phrase.head_end() && text::is_digit(document_.at(phrase.end() - 1))) return false;
    if (phrase.head_offset > 0) return true;
    const bool is_bare_noun = !phrase.has(Extent::named) && !is_capital(document_.at(phrase.start));
    return !is_bare_noun && coref::titles.find_group(hash_written_word(document_.of(phrase))) == 0;
  }

  /// A phrase may start after its article, as "young pilot" does in "a brave, if young pilot".
  bool lacks_article(const Extent& person) const {
    std::string_view words = document_.of(person);
    const bool has_possessor =
        words.find('\'') != std::string_view::npos || words.find("\xE2\x80\x99") != std::string_view::npos;
    const char initial = document_.at(person.start);
    if (person.has(Extent::named) || has_possessor || !text::is_letter(initial) || is_capital(initial)) return false;
    const std::uint32_t first = hash_written_word(consume_word(words));
    return syntax::find_word_class(first).is_open() && determiners.find_group(first) == 0;
  }

  /// "Chan Chung" of "Chan Chung-bun", "haired girl" of "dark-haired girl", or "output" of "input/output".
  bool splits_word(const Extent& phrase) const {
    const char previous = document_.at(phrase.start - 1);
    const bool joins_previous = is_in_set(previous, "/&+@") || (previous == '-' && !phrase.has(Extent::named));
    return (is_in_set(document_.at(phrase.end()), "-/+@") && text::is_letter(document_.at(phrase.end() + 1))) ||
           (joins_previous && is_alphanumeric(document_.at(phrase.start - 2)));
  }

  /// It names something, and its head is whole.
  bool is_repeatable(const Extent& phrase) const {
    if (phrase.end() > pronoun_start_ || pronoun_start_ - phrase.start > max_reach) return false;
    if (phrase.has(Extent::quantified) || splits_word(phrase)) return false;
    // The argument of a role, as in ":mod:`os`", means something else without it.
    if (document_.at(phrase.start) == '`' && document_.at(phrase.start - 1) == ':') return false;
    if (is_in_set(document_.at(phrase.head_start()), "`<")) return true;
    if (phrase.head_length >= text::max_word_bytes) return false;
    const text::Token head = text::make_token(phrase.head(document_.bytes, document_.origin));
    // "Inc" of "Yahoo! Inc" is only the end of a name.
    if (phrase.head_offset == 0 && text::get_boundary_class(head.hash) == text::BoundaryClass::abbreviation &&
        text::is_in_set(document_.at(phrase.start - 2), "!?)\""))
      return false;
    const bool wordlike = head.shape != text::Shape::number && head.shape != text::Shape::punctuation;
    const syntax::WordClass word_class = syntax::find_word_class(head.hash);
    const bool closed_class = !word_class.is_open() || determiners.find_group(head.hash) != 0;
    return wordlike &&
           (!closed_class || (phrase.has(Extent::named) && word_class.get_closed_class() > syntax::Closed::own));
  }

  /// Removes the first word of `rest` and classifies it.
  static Determiner consume_determiner(const Extent& phrase, std::string_view& rest) {
    const std::string_view first = consume_word(rest);
    if (rest.empty() || phrase.head_offset == 0 || phrase.has(Extent::keeps_capital)) return Determiner::other;
    return static_cast<Determiner>(determiners.find_group(hash_written_word(first)));
  }

  /// The same, but "many settlers", "such a word" and "all the artists" count as indefinite: "the" can represent their
  /// opening words.
  static Determiner consume_definite_determiner(const Extent& phrase, std::string_view& rest) {
    std::string_view after_first = rest;
    const std::uint32_t first = hash_written_word(consume_word(after_first));
    const Determiner determiner = consume_determiner(phrase, rest);
    if (determiner != Determiner::vague && determiner != Determiner::quantifying) return determiner;
    std::string_view after_second = rest;
    const std::uint32_t second = hash_written_word(consume_word(after_second));
    const bool is_all_the = first == text::hash_word("all") && second == text::hash_word("the");
    const bool is_such_a = first == text::hash_word("such") && syntax::find_closed_class(second) == syntax::Closed::a;
    if (is_all_the || is_such_a) rest = after_second;
    const bool is_plain = determiner == Determiner::vague && determiners.find_group(second) == 0;
    return is_all_the || is_such_a || is_plain ? Determiner::indefinite : Determiner::quantifying;
  }

  bool add_plain_phrase(const Extent& phrase, std::string_view words) {
    if (words.empty()) return false;
    std::string_view rest = words;
    const Determiner determiner = consume_definite_determiner(phrase, rest);
    if (determiner == Determiner::quantifying || determiner == Determiner::third_person) return false;
    if (determiner == Determiner::participant && may_change_speaker(phrase.start)) return false;
    if (determiner == Determiner::indefinite || determiner == Determiner::counting) buffer_.append_literal("the");
    if (determiner == Determiner::counting) buffer_.append_literal(" ");
    if (determiner == Determiner::indefinite) words = rest;
    const std::size_t index = buffer_.get_view().size();
    buffer_.append_copied(words);
    if (determiner != Determiner::indefinite && !phrase.has(Extent::keeps_capital)) buffer_.set_capital(index, false);
    return true;
  }

  /// "My" and "your" mean someone else after a quotation opens or closes.
  bool may_change_speaker(std::uint64_t since) const {
    if (pronoun_start_ - since > lookback) return true;
    bool in_word = false;
    for (std::string_view rest = document_.between(since, pronoun_start_); !rest.empty();) {
      const text::Character character = read_first_character(rest);
      rest.remove_prefix(character.bytes);
      const bool inside_word = in_word && !rest.empty() && text::is_letter(rest.front());
      if (character.is_punctuation('"') || character.is_punctuation(':') ||
          (character.is_punctuation('\'') && !inside_word))
        return true;
      in_word = character.in_word();
    }
    return false;
  }

  ReplacementBuffer buffer_;
  Excerpt document_;
  Possessor possessors_[possessor_capacity];
  std::size_t next_possessor_ = 0;
  std::uint64_t pronoun_start_ = 0;
  std::uint64_t searched_ = 0;
  Markup markup_ = Markup::none;
  bool curly_ = false;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
