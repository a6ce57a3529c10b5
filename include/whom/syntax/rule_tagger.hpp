// Reads a caller's tags without a model. A UD tag becomes a Penn tag by the word's class and ending.
#pragma once

#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

constexpr bool ends_like_plural(const Word& word) {
  const auto before_last = static_cast<char>(word.ending >> 16U);
  return word.get_last_letter() == 's' && before_last != 's' && before_last != 'u' && before_last != 'i';
}

constexpr Tag infer_pronoun_tag(const Word& word, bool before_noun) {
  const Form form = word.get_form();
  const Closed closed = word.get_closed_class();
  if (form == Form::whose) return Tag::wp_possessive;
  if (is_relative(form)) return is_who(form) ? Tag::wp : Tag::wdt;
  if (form == Form::its || form == Form::their || closed == Closed::own) return Tag::prp_possessive;
  if (form == Form::his || form == Form::her) return before_noun ? Tag::prp_possessive : Tag::prp;
  return is_personal(form) || is_participant(closed) ? Tag::prp : closed == Closed::someone ? Tag::nn : Tag::dt;
}

constexpr Tag infer_punctuation_tag(Closed mark) {
  switch (mark) {
    case Closed::comma: return Tag::comma;
    case Closed::stop: return Tag::stop;
    case Closed::hyphen: return Tag::hyph;
    case Closed::opening_quote: return Tag::opening_quote;
    case Closed::closing_quote: return Tag::closing_quote;
    case Closed::opening_bracket: return Tag::opening_bracket;
    case Closed::closing_bracket: return Tag::closing_bracket;
    default: return Tag::colon;
  }
}

constexpr Tag infer_particle_tag(Closed closed, Tag fallback) {
  if (closed == Closed::to) return Tag::to;
  return closed == Closed::possessive ? Tag::pos : fallback;
}

constexpr Tag infer_penn_tag(const Word& word, GivenTag next) {
  constexpr std::uint32_t ing = 'i' | 'n' << 8U | 'g' << 16U;
  switch (word.given_tag) {
    case untagged:
      if (is_conjunction(word.get_closed_class())) return Tag::cc;
      if (word.shape == text::Shape::punctuation) return infer_punctuation_tag(word.get_closed_class());
      return is_pronoun(word.get_form()) ? infer_pronoun_tag(word, next == ud_noun || next == noun_or_name) : Tag::fw;
    case ud_noun:
    case noun_or_name: return ends_like_plural(word) ? Tag::nns : Tag::nn;
    case ud_propn: return Tag::nnp;
    case ud_adj: return Tag::jj;
    case ud_num: return Tag::cd;
    case ud_det:
    case ud_pron: return infer_pronoun_tag(word, next >= ud_noun && next <= ud_num);
    case ud_verb:
    case ud_aux: return word.ending >> 8U == ing ? Tag::vbg : Tag::vbd;
    case ud_adp:
    case ud_sconj: return Tag::in;
    case ud_cconj: return Tag::cc;
    case ud_adv: return Tag::rb;
    case ud_part: return infer_particle_tag(word.get_closed_class(), Tag::rb);
    case nltk_particle: return infer_particle_tag(word.get_closed_class(), Tag::rp);
    case white_space: return Tag::nfp;
    case ud_intj: return Tag::uh;
    case ud_punct: return infer_punctuation_tag(word.get_closed_class());
    case ud_x: return Tag::fw;
    default: return static_cast<Tag>(word.given_tag);
  }
}

/// Sets each word's form and tag.
inline void tag_by_rules(Sentence& sentence) {
  for (std::size_t index = 0; index < sentence.words.size(); ++index) {
    Word& word = sentence.words[index];
    word.lexeme.word_class = find_word_class(word.hash);
    // Past a sentence's first word, a capital makes a name.
    if (word.given_tag == noun_or_name && index > 0) word.given_tag = ud_propn;
    word.tag = infer_penn_tag(word, sentence.get_word(index + 1).given_tag);
  }
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
