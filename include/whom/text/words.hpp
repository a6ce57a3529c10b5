// Finds where a word ends, as the Penn Treebank does: "do" "n't", "U.S.", "3.5", "O'Brien".
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/reference.hpp"
#include "whom/text/token_normaliser.hpp"
#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

enum class BoundaryClass : std::uint8_t { none, abbreviation, before_number, clitic, opener, subject_pronoun };
inline constexpr std::string_view boundary_word_spellings =
    "mr mrs ms messrs mme mlle dr prof rev hon st mt ft jr sr esq gen col lt maj capt cpt sgt cpl pvt adm cmdr brig "
    "gov "
    "sen rep pres supt insp fr inc ltd co corp bros dept univ ave blvd vs etc cf viz approx jan feb aug sept oct nov "
    "dec ph.d|"
    "no nos vol pp fig art ch sec ca mar apr jun jul sep|"
    "s d m re ve ll|"
    "the this that these there it its his her their i you but in a an|"
    "he she they we";
inline constexpr WordList<count_words(boundary_word_spellings)> boundary_words{boundary_word_spellings};

WHOM_OUT_OF_LINE constexpr BoundaryClass get_boundary_class(std::uint32_t hash) {
  return static_cast<BoundaryClass>(boundary_words.find_group(hash));
}

/// The ASCII letters that start the text, up to `max_count`.
WHOM_OUT_OF_LINE constexpr std::string_view get_leading_letters(const char* text, std::size_t max_count) {
  std::size_t count = 0;
  while (count < max_count && is_letter(text[count])) ++count;
  return {text, count};
}

/// Whether the letters after an apostrophe are a word of their own, as in "she'll".
constexpr bool is_clitic(const char* text) {
  const std::string_view letters = get_leading_letters(text, 3);
  return get_boundary_class(hash_word(letters)) == BoundaryClass::clitic &&
         !read_character_or_reference(text + letters.size()).in_word();
}

/// The length of the "n't" that starts the text, or 0.
WHOM_OUT_OF_LINE constexpr std::size_t measure_negation(const char* text) {
  if ((*text | 0x20) != 'n' || is_letter(text[1])) return 0;
  const Character mark = read_character_or_reference(text + 1);
  const char* rest = text + 1 + mark.bytes;
  return mark.is_punctuation('\'') && (*rest | 0x20) == 't' && !is_letter(rest[1]) ? std::size_t{2} + mark.bytes : 0;
}

/// The size of the line end that starts `text`, with the spaces on both sides, or 0 if there is none.
WHOM_OUT_OF_LINE constexpr std::size_t get_line_break_size(const char* text) {
  constexpr std::size_t max_break_bytes = 16;
  const LookaheadView gap = LookaheadView({text, max_break_bytes}).skip_indent();
  return is_line_end(gap[0])
             ? static_cast<std::size_t>(gap.drop_first(gap.measure_line_end()).skip_indent().data() - text)
             : 0;
}

/// A `WordTest` takes a word's hash, and returns whether a lexicon lists it. This one is for use without a lexicon.
struct NoLexicon {
  constexpr bool operator()(std::uint32_t /*hash*/) const { return false; }
};

/// Reads one word from a window.
template <class WordTest>
class WordReader {
 public:
  /// `wraps` means that the next line may continue this one.
  WordReader(const char* text, bool wraps, WordTest is_listed) : text_(text), is_listed_(is_listed), wraps_(wraps) {}

  /// Returns the word's length. A word longer than `max_word_bytes` is truncated.
  std::size_t read_word(Token& token) {
    if (const std::size_t negation = measure_negation(text_)) {
      while (length_ < negation) consume_character();
    } else {
      consume_character();
      consume_ascii_letters();
      while (length_ < max_word_bytes && (word_continues() || skip_line_break() || skip_zero_width()))
        consume_character();
      if (text_[length_] == '.' && text_[length_ + 1] != '.' && owns_full_stop()) {
        consume_character();
        token.add_mark(Token::abbreviation);
      }
    }
    normaliser_.finish_token(token);
    return length_;
  }

 private:
  WHOM_OUT_OF_LINE void consume_character() {
    const Character character = read_character_or_reference(text_ + length_);
    normaliser_.add_character(character);
    length_ += character.bytes;
    if (character.kind != Character::accent) part_ = character.in_word() ? part_ + 1 : 0;
  }

  /// A letter that another follows is certainly part of the word.
  void consume_ascii_letters() {
    for (; length_ < max_word_bytes && is_letter(text_[length_]) && is_letter(text_[length_ + 1]); ++part_) {
      normaliser_.add_character({Character::letter, text_[length_++], 1});
    }
  }

  bool word_continues() const {
    const char* cursor = text_ + length_;
    const Character character = read_character_or_reference(cursor);
    if (character.in_word()) return measure_negation(cursor) == 0;
    const char* rest = cursor + character.bytes;
    if (character.is_punctuation('\''))
      return read_character_or_reference(rest).kind == Character::letter && !is_clitic(rest) && part_ <= 2;
    if (character.is_punctuation('_') || (*cursor == '\\' && *rest == '_')) return joins_after_underscores(cursor);
    if (normaliser_.is_number())
      return is_digit(*rest) && (*cursor == '.' || *cursor == ',' || *cursor == ':' || *cursor == '/');
    if (character.is_punctuation('&')) return part_ <= 2 && is_letter(*rest);
    return *cursor == '.' && joins_after_dot(get_leading_letters(rest, 8));
  }

  /// "Tom_Adler" is one word, but the underscores of "_Tom_" are emphasis.
  WHOM_RARE static bool joins_after_underscores(const char* text) {
    constexpr std::size_t max_run_length = 4;
    return read_character_or_reference(text + LookaheadView({text, max_run_length}).count_leading("\\_")).in_word();
  }

  /// Skips the hyphen and the line end inside a word that was hyphenated at a line break.
  bool skip_line_break() {
    if (!wraps_ || text_[length_] != '-' || !is_lower_case(text_[length_ - 1])) return false;
    const std::size_t break_size = get_line_break_size(text_ + length_ + 1);
    const char* rest = text_ + length_ + 1 + break_size;
    if (break_size == 0 || !is_lower_case(*rest) || is_compound(rest)) return false;
    length_ += 1 + break_size;
    return true;
  }

  /// "Well-" and "known" are a compound, since one is a word and "wellknown" is not.
  WHOM_RARE bool is_compound(const char* second_part) const {
    constexpr std::size_t max_part_bytes = 24;
    const std::string_view letters = get_leading_letters(second_part, max_part_bytes);
    TokenNormaliser joined = normaliser_;
    for (const char letter : letters) joined.add_character({Character::letter, letter, 1});
    return !is_listed_(joined.compute_hash()) &&
           (is_listed_(normaliser_.compute_hash()) || is_listed_(hash_word(letters)));
  }

  /// Skips zero-width characters if the word continues after them.
  bool skip_zero_width() {
    std::size_t end = length_;
    Character next = read_character_or_reference(text_ + end);
    for (; next.is_zero_width() && end + next.bytes < max_word_bytes; next = read_character_or_reference(text_ + end))
      end += next.bytes;
    if (end == length_ || !next.in_word()) return false;
    length_ = end;
    return true;
  }

  /// "U.S" and "notes.txt" are one word, but a sentence may also follow a full stop with no space.
  bool joins_after_dot(std::string_view letters) const {
    if (letters.size() <= 1) return letters.size() == 1 && part_ <= 2;
    const bool capitalised = letters[0] < 'a' && letters[1] >= 'a';
    return !capitalised && letters.size() <= 4 && get_boundary_class(hash_word(letters)) < BoundaryClass::opener;
  }

  bool owns_full_stop() const {
    if (normaliser_.is_number() || !is_letter(text_[0])) return false;
    if (part_ == 1) return normaliser_.size() > 1 || (text_[0] | 0x20) != 'i';
    const BoundaryClass boundary_class = get_boundary_class(normaliser_.compute_hash());
    if (boundary_class != BoundaryClass::before_number) return boundary_class == BoundaryClass::abbreviation;
    std::size_t next = length_ + 1;
    while (next < length_ + 12 && read_character_or_reference(text_ + next).is_blank())
      next += read_character_or_reference(text_ + next).bytes;
    return is_digit(text_[next]);
  }

  const char* text_;
  WordTest is_listed_;
  bool wraps_;
  TokenNormaliser normaliser_;
  std::size_t length_ = 0;
  std::size_t part_ = 0;  // Characters since the last mark inside the word.
};

}  // namespace detail::text
WHOM_END_NAMESPACE
