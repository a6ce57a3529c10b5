// Groups tagged words into flat noun, prepositional and verb phrases. It needs no model.
#pragma once

#include <cstddef>
#include <cstring>

#include "whom/syntax/noun_phrase.hpp"
#include "whom/syntax/phrase_attributes.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

class Chunker {
 public:
  explicit Chunker(Sentence& sentence) : sentence_(sentence) {}

  void chunk_words() {
    if (sentence_.get_word(0).has_mark(Word::starts_paragraph)) sentence_.in_quote = false;
    set_flag(Phrase::quoted, sentence_.in_quote);
    sentence_.last_quote = invalid_index;
    for (std::size_t position = 0; position < sentence_.words.size();) position = read_phrase(position);
    sentence_.in_quote = (flags_ & Phrase::quoted) != 0;
    sentence_.phrases = {sentence_.phrases.data(), count_};
    Phrase* phrases = sentence_.phrases.data();
    Index next_verb = invalid_index;
    for (std::size_t index = count_; index-- > 0;) {
      phrases[index].next_verb = next_verb;
      next_verb = select_value(phrases[index].kind == PhraseKind::verb, static_cast<Index>(index), next_verb);
    }
  }

 private:
  static constexpr TagSet nominal_starts =
      make_tag_range(Tag::nn, Tag::pdt) | make_tag_set(Tag::add, Tag::afx, Tag::currency);

  void set_flag(unsigned flags, bool on) { flags_ = static_cast<std::uint8_t>(on ? flags_ | flags : flags_ & ~flags); }

  /// Each reader returns the index of the next unread word.
  WHOM_HOT_INLINE std::size_t read_phrase(std::size_t index) {
    const Word& word = sentence_.words[index];
    if (any_of(is_pronoun(word.get_form()), is_one_of(word.tag, Tag::prp, Tag::prp_possessive, Tag::wp, Tag::ex)))
      return is_relative(word.get_form()) ? read_relative(index) : read_pronoun(index);
    if (word.given_kind == PhraseKind::verb || (is_verb(word.tag) && !modifies_noun(index))) return read_verbs(index);
    if (word.given_kind != PhraseKind::none) {
      add_nominal(index, index, index, index).kind = word.given_kind;
      return index + 1;
    }
    if (is_in_tag_set(word.tag, nominal_starts) || is_verb(word.tag)) {
      if (const std::size_t next = read_nominal(index, index); next != index) return next;
    }
    record_function_word(word, index);
    return index + 1;
  }

  /// "Of stolen cars", "by armed men".
  bool modifies_noun(std::size_t index) const {
    return all_of(sentence_.words[index].tag == Tag::vbn, preposition_ + 1U == index) &&
           is_noun(sentence_.get_word(index + 1).tag);
  }

  WHOM_HOT_INLINE void record_function_word(const Word& word, std::size_t index) {
    if (word.is_any_of(Closed::subordinator) || word.tag == Tag::wrb) return open_clause();
    if (word.tag >= Tag::opening_quote) {
      const bool opens = is_one_of(word.tag, Tag::opening_quote, Tag::opening_bracket);
      if (word.tag <= Tag::closing_quote) sentence_.last_quote = static_cast<Index>(index);
      return set_flag(word.tag <= Tag::closing_quote ? Phrase::quoted : Phrase::bracketed, opens);
    }
    const bool governs = is_one_of(word.tag, Tag::in, Tag::to);
    const bool breaks =
        !is_one_of(word.tag, Tag::in, Tag::to, Tag::jj, Tag::jjr, Tag::jjs, Tag::rb, Tag::rbr, Tag::rbs);
    preposition_ = select_value(governs, static_cast<Index>(index), select_value(breaks, invalid_index, preposition_));
    commas_ = static_cast<Index>(commas_ + all_of(breaks, word.is_any_of(Closed::comma, Closed::dash)));
    const bool ends_subordinate = all_of(breaks, word.is_any_of(Closed::comma), (flags_ & Phrase::after_verb) != 0);
    set_flag(Phrase::subordinate * unsigned{ends_subordinate}, false);
    if (all_of(breaks, word.is_any_of(Closed::semicolon, Closed::colon, Closed::but)))
      set_flag(Phrase::subordinate | Phrase::after_verb, false);
  }

  void open_clause() {
    preposition_ = invalid_index;
    set_flag(Phrase::subordinate, true);
    set_flag(Phrase::after_verb, false);
  }

  WHOM_HOT_INLINE Phrase& add_phrase(PhraseKind kind, std::size_t first, std::size_t head, std::size_t last) {
    Phrase& phrase = sentence_.phrases.data()[count_++];
    std::memcpy(&phrase, &no_phrase, sizeof phrase);  // Assigning would go through the stack, and stall.
    phrase.kind = kind;
    phrase.first = static_cast<Index>(first);
    phrase.head = static_cast<Index>(head);
    phrase.last = static_cast<Index>(last);
    phrase.extent = sentence_.words[head].extent;
    phrase.key = sentence_.words[head].hash;
    phrase.form = sentence_.words[head].get_form();
    phrase.closed_class = sentence_.words[head].get_closed_class();
    phrase.preposition = preposition_;
    phrase.previous_verb = previous_verb_;
    phrase.finite_verbs_before = finite_verbs_;
    phrase.commas_before = commas_;
    phrase.flags = flags_;
    return phrase;
  }

  Phrase& add_nominal(std::size_t first, std::size_t own_first, std::size_t head, std::size_t last) {
    Phrase& phrase = add_phrase(PhraseKind::noun, first, head, last);
    describe_nominal(sentence_, own_first, phrase);
    const bool possesses =
        any_of(sentence_.words[head].tag == Tag::prp_possessive, sentence_.get_word(last + 1).tag == Tag::pos);
    phrase.role = select_value(possesses, Role::possessor, Role::other);
    phrase.kind =
        select_value(all_of(!possesses, preposition_ != invalid_index), PhraseKind::prepositional, PhraseKind::noun);
    preposition_ = select_value(possesses, preposition_, invalid_index);
    return phrase;
  }

  /// Reads a noun phrase at `index`, and the phrases that it possesses. Words from `first` on determine it.
  std::size_t read_nominal(std::size_t first, std::size_t index) {
    for (;;) {
      const NounPhraseReader reader(sentence_, index, index > first);
      if (!reader.has_head()) return index;
      const bool possesses = add_nominal(first, index, reader.get_head(), reader.get_last()).role == Role::possessor;
      index = reader.get_last() + 1;
      if (!possesses || is_pronoun(sentence_.get_word(index).get_form())) return index;
      ++index;
    }
  }

  std::size_t read_pronoun(std::size_t index) {
    const bool possesses = add_nominal(index, index, index, index).role == Role::possessor;
    return possesses ? read_nominal(index, index + 1) : index + 1;
  }

  std::size_t read_relative(std::size_t index) {
    add_phrase(PhraseKind::relative, index, index, index);
    const Tag tag = sentence_.words[index].tag;
    if (tag != Tag::dt) open_clause();
    const bool determines = tag == Tag::dt && !starts_personal_name(sentence_, index + 1);
    const std::size_t next = determines || tag == Tag::wp_possessive ? read_nominal(index, index + 1) : index + 1;
    preposition_ = invalid_index;
    return next;
  }

  /// Contractions and past forms are left to the tag and the ending.
  static bool is_auxiliary(const Word& word) {
    const bool listed =
        word.is_any_of(Closed::is, Closed::are, Closed::be, Closed::has, Closed::have, Closed::possessive);
    const bool contracted = any_of((word.ending >> 16U & 0xFFU) == '\'', (word.ending >> 8U & 0xFFU) == '\'');
    return any_of(listed, contracted, word.tag == Tag::md, word.hash == constant_hash<text::hash_word("had")>,
                  word.hash == constant_hash<text::hash_word("did")>,
                  word.hash == constant_hash<text::hash_word("having")>);
  }

  /// A run of auxiliaries and adverbs, up to the main verb.
  std::size_t read_verbs(std::size_t first) {
    std::size_t head = first;
    bool passive = false;
    for (std::size_t position = first + 1; sentence_.words[first].given_kind == PhraseKind::none; ++position) {
      const Word& word = sentence_.get_word(position);
      const bool may_continue = is_one_of(word.tag, Tag::rb, Tag::rbr, Tag::rbs, Tag::vb, Tag::vbg, Tag::vbn);
      if (!may_continue || is_pronoun(word.get_form()) || word.given_kind != PhraseKind::none) break;
      if (is_adverb(word.tag)) continue;
      if (!is_auxiliary(sentence_.words[head])) break;
      passive = all_of(word.tag == Tag::vbn, is_copula(sentence_.words[head].get_closed_class()));
      head = position;
    }
    const Word& opener = sentence_.words[first];
    const auto index = static_cast<Index>(count_);
    Phrase& phrase = add_phrase(PhraseKind::verb, first, head, head);
    if (head > first) phrase.extent = get_quotable_extent(sentence_, first, head, head);
    const bool singular = any_of(opener.tag == Tag::vbz, opener.is_any_of(Closed::is));
    const bool plural = any_of(opener.tag == Tag::vbp, opener.is_any_of(Closed::are));
    phrase.number = select_value(plural, Number::plural, select_value(singular, Number::singular, Number::unknown));
    if (opener.given.number != Number::unknown) phrase.number = opener.given.number;
    const unsigned finite = make_opaque(unsigned{is_finite(opener.tag)});
    phrase.set_flag(Phrase::passive * unsigned{any_of(passive, opener.tag == Tag::vbn)} | Phrase::finite * finite);
    set_flag(Phrase::after_verb * finite, true);
    finite_verbs_ = static_cast<Index>(finite_verbs_ + finite);
    previous_verb_ = index;
    preposition_ = invalid_index;
    return head + 1;
  }

  Sentence& sentence_;
  std::size_t count_ = 0;
  Index preposition_ = invalid_index;
  Index previous_verb_ = invalid_index;
  Index finite_verbs_ = 0;
  Index commas_ = 0;
  std::uint8_t flags_ = 0;
};

/// Fills `sentence.phrases`, which has capacity for one phrase per word.
inline void chunk_sentence(Sentence& sentence) { Chunker(sentence).chunk_words(); }

}  // namespace detail::syntax
WHOM_END_NAMESPACE
