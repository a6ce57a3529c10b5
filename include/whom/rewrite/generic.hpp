// Detects generic and bound pronouns, which refer to no particular entity, so that no noun phrase can replace them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/link.hpp"
#include "whom/rewrite/replacement_builder.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

enum class ScopeWord : std::uint8_t { other, conditional, quantifier, modifier, relative, preposition };
inline constexpr std::string_view scope_word_spellings =
    "if unless whenever wherever whether when where once suppose should|"
    "each every none neither either any most few many some one all half several|"
    "only even average typical|"
    "who whom whose that which|"
    "of with without in from at on under over for like";
inline constexpr text::WordList<text::count_words(scope_word_spellings)> scope_words{scope_word_spellings};

inline ScopeWord classify_scope_word(std::string_view word) {
  return static_cast<ScopeWord>(scope_words.find_group(hash_written_word(word)));
}

/// The antecedent may be in an earlier sentence, whose tags are gone, so its neighbours are read from the document.
class GenericDetector {
 public:
  GenericDetector(const syntax::Sentence& sentence, std::size_t pronoun_phrase, const Link& link,
                  const Excerpt& document)
      : sentence_(&sentence),
        pronoun_(&sentence.get_phrase(pronoun_phrase)),
        antecedent_(link.antecedents[link.antecedents.size() - 1]),
        document_(&document),
        form_(link.form) {}

  bool is_generic_or_bound() const {
    if (antecedent_.has(Extent::named)) return false;
    std::string_view words = document_->of(antecedent_);
    const std::string_view first = consume_word(words);
    const std::string_view second = consume_word(words);
    const auto determiner = static_cast<Determiner>(determiners.find_group(hash_written_word(first)));
    const bool is_indefinite = determiner == Determiner::indefinite || determiner == Determiner::vague;
    const bool is_bare_plural = antecedent_.has(Extent::plural) && determiner == Determiner::other &&
                                syntax::find_word_class(hash_written_word(first)).is_open();
    return is_restricted(is_bare_plural) || is_under_quantifier(second) || (is_indefinite && is_nonspecific(first));
  }

 private:
  bool shares_sentence() const { return antecedent_.start >= sentence_->get_word(0).extent.start; }

  /// The word that ends `distance` words before the antecedent. Punctuation between them gives an empty view.
  std::string_view get_word_before(unsigned distance) const {
    constexpr std::uint64_t max_bytes = 32;
    std::uint64_t start = antecedent_.start;
    std::uint64_t end = start;
    for (; distance != 0; --distance) {
      while (antecedent_.start - start < max_bytes && text::is_white_space(document_->at(start - 1))) --start;
      end = start;
      while (antecedent_.start - start < max_bytes && text::is_letter(document_->at(start - 1))) --start;
    }
    return document_->between(start, end);
  }

  /// "The clerks who can show they were trained" are not all the clerks, nor are "students with loans" all students.
  bool is_restricted(bool is_bare_plural) const {
    std::string_view rest = document_->between(antecedent_.end(), pronoun_->extent.start);
    if (rest.empty() || !text::is_white_space(rest.front())) return false;
    const ScopeWord next = classify_scope_word(consume_word(rest));
    if (next == ScopeWord::relative) return is_bare_plural || shares_sentence();
    return next == ScopeWord::preposition && is_bare_plural;
  }

  /// "None of the farmers sold their land", "the few clerks", "the average voter".
  bool is_under_quantifier(std::string_view second_word) const {
    if (!shares_sentence()) return false;
    if (classify_scope_word(second_word) == ScopeWord::modifier ||
        hash_written_word(second_word) == text::hash_word("few")) {
      return true;
    }
    const std::string_view previous = get_word_before(1);
    return classify_scope_word(previous) == ScopeWord::modifier ||
           (hash_written_word(previous) == text::hash_word("of") &&
            classify_scope_word(get_word_before(2)) == ScopeWord::quantifier);
  }

  /// An indefinite phrase introduces a particular entity in a report of past events. As a subject or in a condition,
  /// with a present or modal verb, it states a rule.
  bool is_nonspecific(std::string_view first_word) const {
    const std::uint32_t previous = hash_written_word(get_word_before(1));
    if (previous == text::hash_word("if") || previous == text::hash_word("whenever")) return true;
    if (is_in_past_clause()) return false;
    const bool is_conditional = static_cast<ScopeWord>(scope_words.find_group(previous)) == ScopeWord::conditional;
    const bool opens_sentence = !first_word.empty() && is_capital(first_word.front());
    if (is_it(form_)) return shares_sentence() && (is_conditional || opens_sentence);
    return is_conditional || opens_sentence || shares_sentence() || has_modal_verb();
  }

  /// Whether a verb in the past tense precedes the pronoun in its sentence, or is the first finite verb after it.
  bool is_in_past_clause() const {
    for (std::size_t index = 0; index < sentence_->words.size(); ++index) {
      const syntax::Word& word = sentence_->words[index];
      const bool is_perfect = word.tag == Tag::vbn && sentence_->get_word(index - 1).is_any_of(syntax::Closed::has);
      if (word.tag == Tag::vbd || is_perfect) return true;
      if (index > pronoun_->head && syntax::is_finite(word.tag)) break;
    }
    return false;
  }

  bool has_modal_verb() const {
    for (const syntax::Word& word : sentence_->words) {
      if (word.tag == Tag::md) return true;
    }
    return false;
  }

  const syntax::Sentence* sentence_;
  const syntax::Phrase* pronoun_;
  Extent antecedent_;
  const Excerpt* document_;
  Form form_;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
