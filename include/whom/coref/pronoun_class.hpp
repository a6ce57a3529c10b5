// The classes of personal pronouns, within which every form can refer to the same entity.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

enum class PronounClass : std::uint8_t { none, he, she, it, they, i, we, you };
inline constexpr std::size_t pronoun_class_count = 8;

constexpr bool is_participant(PronounClass pronoun) { return pronoun >= PronounClass::i; }

/// `none` for a relative pronoun.
constexpr PronounClass get_pronoun_class(Form form) {
  if (whom::is_participant(form))
    return form < Form::we ? PronounClass::i : form < Form::you ? PronounClass::we : PronounClass::you;
  if (!is_personal(form)) return PronounClass::none;
  if (is_he_or_she(form)) return form < Form::she ? PronounClass::he : PronounClass::she;
  return is_it(form) ? PronounClass::it : PronounClass::they;
}

constexpr Gender get_gender(PronounClass pronoun) {
  return pronoun == PronounClass::he    ? Gender::masculine
         : pronoun == PronounClass::she ? Gender::feminine
                                        : Gender::unknown;
}

/// In the order of `Form`, from `i`.
inline constexpr std::string_view participant_spellings =
    "i|me|my|mine|myself|we|us|our|ours|ourselves|you thou thee ye|your thy|yours thine|yourself thyself|yourselves";
inline constexpr text::WordList<text::count_words(participant_spellings)> participants{participant_spellings};

/// The form of I, you or we, which a word's own `form` leaves open. `Form::open` in "a mine", "the US" or "Henry I".
inline Form find_participant_form(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Word& word = sentence.words[index];
  const unsigned group = participants.find_group(word.hash);
  if (group == 0 || word.has_mark(syntax::Word::code_span) || word.has_mark(syntax::Word::in_label)) return Form::open;
  const auto form = static_cast<Form>(static_cast<unsigned>(Form::where) + group);
  const bool is_homograph = is_one_of(form, Form::i, Form::mine, Form::us);
  return is_homograph && !is_one_of(word.tag, Tag::prp, Tag::prp_possessive) ? Form::open : form;
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
