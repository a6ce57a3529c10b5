// Finds a verb's subject, where the syntax is nearly unambiguous.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/joins.hpp"
#include "whom/text/character.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// The index of the word before a phrase and any adverbs.
inline std::size_t find_word_before_adverbs(const Sentence& sentence, const Phrase& phrase) {
  std::size_t index = phrase.first - std::size_t{1};
  while (is_adverb(sentence.get_word(index).tag)) --index;
  return index;
}

inline std::size_t find_previous_finite_verb(const Sentence& sentence, std::size_t verb) {
  do {
    verb = sentence.phrases[verb].previous_verb;
  } while (verb != invalid_index && !sentence.phrases[verb].has_flag(Phrase::finite));
  return verb;
}

/// The subject or relative pronoun before a finite verb, with no other verb between.
WHOM_RARE inline std::size_t find_stated_subject(const Sentence& sentence, std::size_t verb) {
  for (std::size_t index = verb; index-- > 0 && sentence.phrases[index].kind != PhraseKind::verb;) {
    const Phrase& phrase = sentence.phrases[index];
    if (phrase.kind == PhraseKind::relative)
      return index + 1 == verb && phrase.form != Form::whose ? index : invalid_index;
    if (phrase.role == Role::subject) return index;
  }
  // "Ana, feeling ill, left": no finite verb has taken the first subject.
  if (sentence.phrases[verb].has_flag(Phrase::finite) && find_previous_finite_verb(sentence, verb) == invalid_index &&
      sentence.phrases[0].role == Role::subject && sentence.get_word_before(sentence.phrases[verb]).tag == Tag::comma)
    return 0;
  const Phrase& before = sentence.get_phrase(verb - 1);
  const bool alone =
      sentence.phrases[verb].previous_verb == invalid_index && before.kind == PhraseKind::noun && before.first == 0;
  return alone ? verb - 1 : invalid_index;
}

/// Whether a subject opens a main clause, unlike Bo in "Ana knew Bo was ill".
inline bool opens_main_clause(const Sentence& sentence, const Phrase& subject) {
  const Tag before = sentence.get_word_before(subject).tag;
  return subject.is_nominal() && !subject.has_flag(Phrase::subordinate) &&
         (subject.previous_verb == invalid_index || before == Tag::cc || before == Tag::colon);
}

/// A finite verb may share the subject of the one before: "Ana turned and left", "the man who came left".
WHOM_RARE inline std::size_t find_finite_subject(const Sentence& sentence, std::size_t verb) {
  if (const std::size_t stated = find_stated_subject(sentence, verb); stated != invalid_index) return stated;
  std::size_t subject = invalid_index;
  std::size_t earlier = verb;
  while (subject == invalid_index) {
    earlier = find_previous_finite_verb(sentence, earlier);
    if (earlier == invalid_index ||
        sentence.phrases[earlier].has_flag(Phrase::quoted) != sentence.phrases[verb].has_flag(Phrase::quoted))
      return invalid_index;
    subject = find_stated_subject(sentence, earlier);
  }
  const Tag lead = sentence.get_word(find_word_before_adverbs(sentence, sentence.phrases[verb])).tag;
  const Phrase& found = sentence.phrases[subject];
  if (found.kind == PhraseKind::relative && found.previous_verb == invalid_index && lead != Tag::cc)
    return find_stated_subject(sentence, subject);
  for (std::size_t index = earlier; index < verb; ++index) {
    if (sentence.phrases[index].kind == PhraseKind::relative) return invalid_index;
  }
  const bool same_tense =
      sentence.words[sentence.phrases[earlier].first].tag == sentence.words[sentence.phrases[verb].first].tag;
  const bool coordinated = lead == Tag::cc || (lead == Tag::comma && same_tense);
  return coordinated && opens_main_clause(sentence, found) ? subject : invalid_index;
}

constexpr bool may_act(const Phrase& phrase) {
  return phrase.is_nominal() && phrase.role != Role::possessor &&
         (phrase.category <= Category::organization || phrase.category == Category::animal ||
          phrase.category == Category::group);
}

/// The one common verb whose subject, and not its object, does what follows.
constexpr bool is_promise(const Word& verb) {
  return verb.hash == constant_hash<text::hash_word("promised")> ||
         verb.hash == constant_hash<text::hash_word("promises")> ||
         verb.hash == constant_hash<text::hash_word("promise")>;
}

/// Whether it is a verb of speaking, competing, moving, perceiving or dealing with people, which a tool does not do.
constexpr bool takes_an_agent(const Word& verb) {
  constexpr unsigned competition = 5;
  constexpr unsigned motion = 10;
  constexpr unsigned perception = 11;
  constexpr unsigned social = 13;
  const unsigned kind = verb.lexeme.get_verb_class();
  return kind == speech_verb_class || kind == competition || kind == motion || kind == perception || kind == social;
}

/// The implicit subject of a verb that has no subject of its own.
struct Controller {
  std::size_t phrase = invalid_index;
  bool is_verb = false;  ///< It is whoever does that verb.
};

/// Ana in "To help, Ana sold the car", or `invalid_index`.
inline std::size_t find_subject_after_fronted(const Sentence& sentence, std::size_t verb, std::size_t to) {
  if (to != 0 && !(to == 2 && sentence.get_word(1).hash == constant_hash<text::hash_word("order")>))
    return invalid_index;
  std::size_t main = verb;
  while (main != invalid_index && !sentence.phrases[main].has_flag(Phrase::finite))
    main = sentence.phrases[main].next_verb;
  if (main == invalid_index) return invalid_index;
  const std::size_t subject = find_stated_subject(sentence, main);
  return sentence.get_phrase(subject).commas_before > 0 && !sentence.phrases[main].has_flag(Phrase::passive)
             ? subject
             : invalid_index;
}

/// "Ana wanted to go", "told Bo to go", "waited for Bo to go" and "went to town to see".
WHOM_RARE inline Controller find_infinitive_controller(const Sentence& sentence, std::size_t verb, std::size_t to) {
  const std::size_t main = sentence.phrases[verb].previous_verb;
  const Phrase& before = sentence.get_phrase(verb - 1);
  const bool adjacent = before.last + 1U == to;
  if (main == invalid_index) return {find_subject_after_fronted(sentence, verb, to)};
  // "Enough to feed him" and "so clean as to dazzle him" are result clauses.
  const std::uint32_t lead = sentence.get_word(to - 1).hash;
  if (lead == constant_hash<text::hash_word("enough")> ||
      (lead == constant_hash<text::hash_word("as")> &&
       sentence.get_word(to - 2).hash != constant_hash<text::hash_word("so")>))
    return {};
  if (adjacent && (before.key == constant_hash<text::hash_word("order")> &&
                   sentence.get_word_before(before).hash == constant_hash<text::hash_word("in")>))
    return {main, true};
  const bool person =
      (before.category >= Category::name && before.category <= Category::people) || before.opening == Opening::pronoun;
  if (adjacent && person) {
    const bool object =
        main + 2 == verb && before.kind == PhraseKind::noun && !is_copula(sentence.phrases[main].closed_class);
    if (object && is_promise(sentence.get_head(main))) return {};
    return object || sentence.get_word_before(before).hash == constant_hash<text::hash_word("for")>
               ? Controller{verb - 1}
               : Controller{};
  }
  const bool describes =
      is_copula(sentence.phrases[main].closed_class) && main + 1 < verb;  // "Was the target of a plot to".
  if (describes || sentence.phrases[main].commas_before != sentence.phrases[verb].commas_before) return {};
  for (std::size_t index = main + 1; index < verb; ++index) {
    const Phrase& between = sentence.phrases[index];
    if (between.kind == PhraseKind::relative || (may_act(between) && between.kind == PhraseKind::noun)) return {};
    // In "Ana needs a stick to steady her", the object does it.
    const bool object = between.kind == PhraseKind::noun && between.role != Role::possessor;
    const bool concrete = between.category >= Category::place && between.category <= Category::nature;
    if (object && !(concrete && takes_an_agent(sentence.get_head(verb)))) return {};
  }
  return {main, true};
}

/// "Ana kept talking", "left without talking" and "left, talking".
inline Controller find_participle_controller(const Sentence& sentence, std::size_t verb, std::size_t lead) {
  const std::size_t main = sentence.phrases[verb].previous_verb;
  if (main == invalid_index) return {};
  const Word& word = sentence.get_word(lead);
  const bool follows_verb = lead == sentence.phrases[main].last && !is_copula(word.get_closed_class());
  const bool adjunct =
      word.get_closed_class() == Closed::temporal || word.hash == constant_hash<text::hash_word("without")> ||
      word.hash == constant_hash<text::hash_word("by")> || (word.tag == Tag::comma && main + 1 == verb);
  return follows_verb || (adjunct && sentence.phrases[main].has_flag(Phrase::finite) &&
                          !sentence.phrases[main].has_flag(Phrase::passive))
             ? Controller{main, true}
             : Controller{};
}

/// "Did Ana go?", "let Ana go" and "wanted to turn and go".
inline Controller find_bare_verb_controller(const Sentence& sentence, std::size_t verb, std::size_t lead) {
  const Phrase& phrase = sentence.phrases[verb];
  const Phrase& before = sentence.get_phrase(verb - 1);
  if (before.kind == PhraseKind::verb && sentence.get_word(lead).tag == Tag::cc) return {verb - 1, true};
  const bool follows_object =
      before.kind == PhraseKind::noun && before.last == lead && phrase.previous_verb + 2U == verb;
  return follows_object && !phrase.has_flag(Phrase::passive) ? Controller{verb - 1} : Controller{};
}

/// A past tense such as "hit" is often tagged as a participle or a base form, but its position identifies it.
inline bool acts_as_finite(const Sentence& sentence, const Phrase& verb) {
  const Tag lead = sentence.get_word(find_word_before_adverbs(sentence, verb)).tag;
  if (verb.has_flag(Phrase::finite)) return true;
  if (lead == Tag::to || sentence.words[verb.first].tag == Tag::vbg) return false;
  return verb.previous_verb == invalid_index ||
         ((lead == Tag::cc || lead == Tag::comma) && sentence.phrases[verb.previous_verb].has_flag(Phrase::finite));
}

/// The phrase that is a verb's subject, stated or understood, or `invalid_index`.
WHOM_RARE inline std::size_t find_subject(const Sentence& sentence, std::size_t verb) {
  while (!acts_as_finite(sentence, sentence.phrases[verb])) {
    const std::size_t lead = find_word_before_adverbs(sentence, sentence.phrases[verb]);
    const bool participle = sentence.words[sentence.phrases[verb].first].tag == Tag::vbg;
    const Controller controller = sentence.get_word(lead).tag == Tag::to
                                      ? find_infinitive_controller(sentence, verb, lead)
                                  : participle ? find_participle_controller(sentence, verb, lead)
                                               : find_bare_verb_controller(sentence, verb, lead);
    if (!controller.is_verb) return controller.phrase;
    verb = controller.phrase;
  }
  return find_finite_subject(sentence, verb);
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
