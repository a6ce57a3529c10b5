// Finds the words of a mention that are its proper name: "Ana Ruiz" in "the Chilean senator Ana Ruiz, who left".
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/mention_builder.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// Word indices in a sentence, with `title <= first <= last`.
struct NameSpan {
  std::size_t title = 0;  ///< `first` if no title precedes the name.
  std::size_t first = 0;
  std::size_t last = 0;
  bool is_name = false;  ///< False for an office, a date or a common noun.
  bool is_person = false;

  constexpr bool contains(std::size_t index) const { return is_name && title <= index && index <= last; }
};

/// Whether the word is spelled as part of a name. The capital of a sentence's first word is no evidence.
inline bool is_name_word(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Word& word = sentence.get_word(index);
  if (word.has_mark(syntax::Word::code_span) || !text::is_letter(word.initial & 0x80 ? 'x' : word.initial))
    return false;
  if (word.shape == text::Shape::lower) return false;
  if (!word.lexeme.word_class.is_open() && !syntax::is_name(word.tag)) return false;
  const bool is_initial_position = index == 0 || sentence.get_word(index - 1).tag == Tag::opening_quote;
  if (is_initial_position || !is_one_of(word.shape, text::Shape::capitalised, text::Shape::upper))
    return syntax::is_name(word.tag) || coref::is_likely_acronym(word) || syntax::is_first_name(word) ||
           (!word.lexeme.is_listed() && syntax::is_capitalised(word) && !word.ends_with("ly") &&
            !word.ends_with("ing"));
  return true;
}

class NameSpanFinder {
 public:
  NameSpanFinder(const syntax::Sentence& sentence, const Mention& mention, EntityKind cluster_kind)
      : sentence_(sentence), mention_(mention), cluster_kind_(cluster_kind) {}

  NameSpan find_span() const {
    const coref::MentionAttributes& attributes = mention_.attributes;
    const std::size_t head = attributes.head_word;
    NameSpan span = {head, head, head};
    const bool has_name_head = is_name_word(sentence_, head) || (head == 0 && syntax::is_capitalised(get_word(0))) ||
                               (get_word(head).shape == text::Shape::number && is_name_word(sentence_, head - 1));
    if (!has_name_head || get_word(head).has_mark(syntax::Word::code_span)) return span;
    const coref::Name name = coref::read_mention_name(sentence_, attributes);
    span.is_person = is_person(name);
    extend_left(span);
    extend_right(span, name.common_head && !span.is_person);
    skip_repetition(span);
    const bool is_date = coref::is_date_word(get_word(head)) && !span.is_person;
    const bool is_title_alone = span.is_person && span.first == span.last && span.title == span.first &&
                                coref::classify_title(get_word(head)) != coref::Title::none;
    // "Control of Lagos passed to the army" has only the sentence's capital.
    const bool is_common_noun = head == 0 && name.common_head && get_word(1).is_any_of(syntax::Closed::of);
    // Only part of "Ban Ki-moon" is capitalised.
    const bool is_cut =
        is_inner_hyphen(span.last + 1) && !syntax::is_participle(get_word(span.last + 2).tag) && span.last > span.first;
    span.is_name = !is_cut && !name.is_office && !is_date && !is_title_alone && !is_common_noun;
    return span;
  }

 private:
  const syntax::Word& get_word(std::size_t index) const { return sentence_.get_word(index); }
  bool is_in_mention(std::size_t index) const {
    return index < sentence_.words.size() && mention_.extent.contains(get_word(index).extent.start);
  }
  bool is_inner_hyphen(std::size_t index) const {
    return get_word(index).hash == text::hyphen && !get_word(index).has_mark(syntax::Word::spaced) &&
           !get_word(index + 1).has_mark(syntax::Word::spaced);
  }
  bool is_joiner(std::size_t index) const {
    return is_inner_hyphen(index) || get_word(index).is_any_of(syntax::Closed::particle) ||
           get_word(index).initial == '&';
  }

  /// "Duke University" and "the Civic Party" open like a person's name, but are none.
  bool is_person(const coref::Name& name) const {
    const syntax::Word& head = get_word(mention_.attributes.head_word);
    const bool has_courtesy_title = !is_one_of(name.title, coref::Title::none, coref::Title::other);
    // "President Trump" is a person, where "General Hospital" is none.
    if (name.title != coref::Title::none && !name.has_article && cluster_kind_ == EntityKind::person) return true;
    if (name.common_head && !syntax::is_person(head.lexeme.get_category()) && !has_courtesy_title &&
        (name.has_article || !name.opens_with_given))
      return name.is_lone_word() && !name.has_article && cluster_kind_ == EntityKind::person;
    // "The Celtics", which the model may take for a person.
    const bool follows_article =
        get_word(mention_.attributes.head_word - name.words_before_head - 1U).is_any_of(syntax::Closed::the) &&
        name.title == coref::Title::none && !name.opens_with_given;
    if (follows_article || (syntax::is_plural(head.tag) && name.has_article)) return false;
    return name.kind == EntityKind::person ||
           (cluster_kind_ == EntityKind::person && !name.has_article && name.kind != EntityKind::place);
  }

  /// A title, a nationality or a location before a person's name is no part of it.
  bool describes_person(std::size_t index, std::size_t name_word_count) const {
    const syntax::Word& word = get_word(index);
    if (coref::classify_title(word) != coref::Title::none) return true;
    if (syntax::is_first_name(word)) return false;
    if (syntax::is_adjective(word.tag) && (word.lexeme.is_listed() || syntax::has_national_ending(word))) return true;
    if (word.lexeme.is_listed() && word.lexeme.get_name_frequency() == 0) return true;
    if (name_word_count < 2) return false;
    return word.lexeme.is_common_noun() || coref::is_likely_acronym(word) ||
           is_one_of(word.lexeme.get_name_kind(), syntax::NameKind::place, syntax::NameKind::organization);
  }

  void extend_left(NameSpan& span) const {
    while (true) {
      std::size_t previous = span.first - 1;
      while (is_joiner(previous) && is_in_mention(previous)) --previous;
      // "The Justice in Policing Act", where the mention shows that the words before "in" or "and" belong to it.
      if (!span.is_person && previous + 1 == span.first && is_one_of(get_word(previous).tag, Tag::in, Tag::cc))
        --previous;
      if (!is_in_mention(previous) || !is_name_word(sentence_, previous) || coref::is_date_word(get_word(previous)))
        break;
      if (span.is_person && describes_person(previous, span.last - span.first + 1)) break;
      span.first = previous;
    }
    while (get_word(span.first - 1).is_any_of(syntax::Closed::particle)) --span.first;
    const bool has_title = span.is_person && is_name_word(sentence_, span.first - 1) &&
                           !is_inner_hyphen(span.first - 2) &&
                           coref::classify_title(get_word(span.first - 1)) != coref::Title::none;
    span.title = has_title ? span.first - 1 : span.first;
  }

  /// A heading without a full stop runs into a sentence that opens with the same name: "Ana Ruiz Ana Maria Ruiz".
  void skip_repetition(NameSpan& span) const {
    for (std::size_t later = span.last; later > span.first; --later) {
      const bool repeats_first = get_word(later).hash == get_word(span.first).hash;
      const bool follows_last = get_word(later - 1).hash == get_word(span.last).hash;
      if ((repeats_first || follows_last) && !is_joiner(later - 1) && !is_joiner(later))
        span.title = span.first = later;
    }
  }

  /// With `takes_complement`, it includes "of Spain" in "the Bank of Spain".
  void extend_right(NameSpan& span, bool takes_complement) const {
    bool has_complement = false;
    while (true) {
      std::size_t next = span.last + 1;
      while (is_joiner(next)) ++next;
      const syntax::Word& word = get_word(next);
      const bool is_link_word = word.hash == text::hash_word("for") || word.hash == text::hash_word("on") ||
                                (has_complement && word.is_any_of(syntax::Closed::and_word));
      const bool opens_complement =
          takes_complement && (word.is_any_of(syntax::Closed::of) || (is_link_word && is_in_mention(next)));
      if (opens_complement) next += get_word(next + 1).is_any_of(syntax::Closed::the) ? 2 : 1;
      const bool is_number =
          get_word(next).shape == text::Shape::number && !span.is_person && !opens_complement && is_in_mention(next);
      if (!is_number && (!is_name_word(sentence_, next) || coref::is_date_word(get_word(next)))) return;
      if (!is_in_mention(next) && !opens_complement && !has_complement) return;
      has_complement = has_complement || opens_complement;
      span.last = next;
    }
  }

  const syntax::Sentence& sentence_;
  const Mention& mention_;
  EntityKind cluster_kind_;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
