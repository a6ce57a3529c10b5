// Compares the spellings of an entity's names, and keeps the fullest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "whom/coref/full_name.hpp"
#include "whom/rewrite/name_span.hpp"
#include "whom/rewrite/replacement_builder.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// How one name relates to another. A `part` has some of its words, in their order.
enum class NameRelation : std::uint8_t { unrelated, acronym, part, same };

inline std::size_t count_name_words(std::string_view name) {
  std::size_t count = 0;
  while (!name.empty()) count += consume_word(name).empty() ? 0 : 1;
  return count;
}

/// Whether the letters of `acronym` are the initials of `name`, whose words in lower case may be left out.
inline bool is_acronym_of(std::string_view acronym, std::string_view name) {
  std::size_t index = 0;
  std::size_t letter_count = 0;
  char previous = ' ';
  for (const char byte : name) {
    const bool is_initial = is_in_set(previous, " -") && text::is_letter(byte);
    previous = byte;
    if (!is_initial) continue;
    const bool matches = index < acronym.size() && (acronym[index] | 0x20) == (byte | 0x20);
    if (!matches && is_capital(byte)) return false;
    if (!matches) continue;
    ++letter_count;
    ++index;
    if (index < acronym.size() && acronym[index] == '.') ++index;
  }
  return index == acronym.size() && letter_count > 1 && count_name_words(acronym) == 1 &&
         (is_capital(acronym[1]) || acronym[1] == '.' || is_capital(acronym.back()));
}

/// "Assad" of "al-Assad".
inline std::string_view remove_particle(std::string_view word) {
  const std::size_t hyphen = word.find('-');
  if (hyphen != std::string_view::npos && !is_capital(word[0])) word.remove_prefix(hyphen + 1);
  return word;
}

inline NameRelation compare_names(std::string_view name, std::string_view full_name) {
  std::string_view rest = name;
  bool skips_word = false;
  for (std::string_view full_rest = full_name; !full_rest.empty();) {
    const std::string_view full_word = consume_word(full_rest);
    std::string_view after_word = rest;
    const std::string_view word = consume_word(after_word);
    const bool is_initial = word.size() == 2 && word[1] == '.' && full_word.size() > 2 && word[0] == full_word[0];
    const bool matches = !word.empty() && hash_written_word(word) == hash_written_word(full_word);
    if (matches || is_initial || (!word.empty() && word == remove_particle(full_word))) rest = after_word;
    skips_word = skips_word || !matches;
  }
  if (rest.empty()) return skips_word ? NameRelation::part : NameRelation::same;
  return is_acronym_of(name, full_name) ? NameRelation::acronym : NameRelation::unrelated;
}

/// Whether a name at this span modifies the noun after it, as in "the Acme board".
inline bool is_modifier(const syntax::Sentence& sentence, const NameSpan& span) {
  for (const syntax::Phrase& phrase : sentence.phrases) {
    if (phrase.is_nominal() && phrase.first <= span.last && span.last < phrase.head)
      return sentence.get_word(span.last + 1).tag != Tag::pos;
  }
  return false;
}

/// Whether a person's name has so many capitalised words in a row that it may be two names, as where a table's last
/// cell runs into a sentence.
inline bool may_be_two_names(const syntax::Sentence& sentence, const NameSpan& span) {
  constexpr std::size_t max_word_count = 3;
  std::size_t word_count = 0;
  for (std::size_t index = span.first; index <= span.last && word_count <= max_word_count; ++index) {
    const syntax::Word& word = sentence.words[index];
    if (coref::is_name_connector(word)) word_count = 0;
    if (word.shape == text::Shape::capitalised && !word.has_mark(syntax::Word::abbreviation)) ++word_count;
  }
  return span.is_person && word_count > max_word_count;
}

/// Its `size` is 0 if the words cannot be repeated elsewhere. Markup among them is left out.
inline coref::NameSpelling read_full_name(const syntax::Sentence& sentence, const NameSpan& span,
                                          const Excerpt& document, Markup markup) {
  coref::NameSpelling name;
  const syntax::Word& last = sentence.words[span.last];
  const std::size_t first = span.first == span.last ? span.title : span.first;
  const std::uint64_t start = sentence.words[first].extent.start;
  const PhraseCopy copy(document.between(start, last.extent.end()), markup);
  const std::string_view words = copy.get_text();
  if (words.empty() || words.size() > sizeof name.bytes || words.find_first_of("*_`<\\\"") != std::string_view::npos ||
      may_be_two_names(sentence, span))
    return name;
  std::memcpy(name.bytes, words.data(), words.size());
  name.size = static_cast<std::uint8_t>(words.size());
  const std::size_t space = words.find(' ');
  if (first != span.first && space != std::string_view::npos) name.title_size = static_cast<std::uint8_t>(space + 1);
  name.word_count = static_cast<std::uint8_t>(count_name_words(name.get_untitled_text()));
  name.extent = {start, static_cast<std::uint16_t>(last.extent.end() - start),
                 static_cast<std::uint16_t>(last.extent.start - start), last.extent.length,
                 Extent::named | Extent::keeps_capital};
  name.is_person = span.is_person;
  name.has_first_name = syntax::is_first_name(sentence.words[span.first]);
  name.is_location = name.word_count == 1 && !span.is_person && last.lexeme.get_name_kind() == syntax::NameKind::place;
  name.is_plural = !span.is_person && syntax::is_plural(last.tag);
  const bool is_after_the = sentence.get_word(span.first - 1).is_any_of(syntax::Closed::the);
  const bool has_own_determiner = !is_modifier(sentence, span) &&
                                  !is_one_of(sentence.get_word(span.first - 1).tag, Tag::pos, Tag::prp_possessive) &&
                                  !syntax::is_adjective(sentence.get_word(span.first - 1).tag);
  const bool has_common_head = coref::is_common_head(last.lexeme) || words.find(" of ") != std::string_view::npos;
  // A headline omits the article of "the Ohio Election", but "Operation Storm" has none.
  const bool names_event = name.word_count > 1 && last.lexeme.is_common_noun() &&
                           !sentence.words[span.first].lexeme.is_common_noun() &&
                           is_one_of(last.lexeme.get_category(), syntax::Category::act, syntax::Category::event);
  name.has_article =
      !span.is_person && (has_own_determiner && !names_event ? is_after_the : name.word_count > 1 && has_common_head);
  const bool is_company = static_cast<coref::Suffix>(coref::suffixes.find_group(last.hash)) == coref::Suffix::company;
  name.has_designator = is_company || (last.lexeme.is_common_noun() &&
                                       is_one_of(last.lexeme.get_category(), syntax::Category::organization,
                                                 syntax::Category::group, syntax::Category::building));
  name.may_lack_article = !span.is_person && !name.has_article && !name.is_location && !is_company &&
                          (!has_own_determiner || (name.word_count > 1 && has_common_head));
  name.is_provisional = name.word_count > 1 && is_one_of(last.shape, text::Shape::upper, text::Shape::caseless) &&
                        is_one_of(sentence.words[first].shape, text::Shape::upper, text::Shape::caseless);
  return name;
}

inline bool has_suffix(std::string_view text, std::string_view suffix) {
  return text.size() > suffix.size() && text.rfind(suffix) == text.size() - suffix.size();
}

/// A name may have stray words before it, such as a heading that lacks a full stop. So words before a name of several
/// are not trusted, and a thing's name, which is usually fullest at first, is seldom replaced but by its expansion.
inline bool should_replace_name(const coref::NameSpelling& name, const coref::FullName& known) {
  if (known.size == 0) return true;
  const std::string_view text = name.get_untitled_text();
  const std::string_view known_text = known.get_untitled_text();
  if (name.is_provisional != known.is_provisional && name.word_count > 1 && known.word_count > 1)
    return known.is_provisional;
  if (name.is_provisional && !known.is_provisional) return false;
  // "Tulsa" is a whole name, whatever followed it in "Tulsa Combined Area".
  const bool is_whole = known.is_provisional ? !name.is_provisional : name.is_location && known.starts_with(name);
  if (is_whole && !known.is_person && compare_names(text, known_text) == NameRelation::part) return true;
  std::string_view rest = text;
  std::string_view known_rest = known_text;
  const bool has_same_first_word = hash_written_word(consume_word(rest)) == hash_written_word(consume_word(known_rest));
  switch (compare_names(known_text, text)) {
    case NameRelation::same: return name.title_size != 0 || known.title_size == 0 || name.word_count > 1;
    case NameRelation::acronym: return true;
    case NameRelation::part: {
      // Once the text keeps using one word, a first name may precede it, but more words are usually a caption's.
      const bool is_established = known.use_count >= coref::FullName::min_use_count && name.word_count > 2;
      if (name.is_person) return has_same_first_word || (known.word_count == 1 && !is_established);
      // A headline has "Yankees" before the text has "New York Yankees".
      return known.word_count == 1 && known.use_count == 1 && !known.is_location && name.word_count <= 3 &&
             has_suffix(text, known_text);
    }
    default: break;
  }
  return has_suffix(known_text, text) && name.is_person && name.has_first_name && name.word_count > 1;
}

inline void update_full_name(coref::FullName& known, const coref::NameSpelling& name) {
  if (!should_replace_name(name, known)) return;
  const bool is_person = name.is_person || known.is_person;
  const bool keeps_article = known.has_article && name.may_lack_article && known.get_text() == name.get_text();
  static_cast<coref::NameSpelling&>(known) = name;
  known.is_person = is_person;
  known.has_article = (name.has_article || keeps_article) && !is_person;
  known.may_lack_article = name.may_lack_article && !keeps_article && !is_person;
}

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
