// Whether the grammar around a pronoun allows a noun phrase to replace it, and what else must then change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/link.hpp"
#include "whom/rewrite/excerpt.hpp"
#include "whom/rewrite/idioms.hpp"
#include "whom/syntax/clause_subject.hpp"
#include "whom/syntax/phrase_extent.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// WordNet's files of verbs, as the lexicon numbers them.
enum VerbClass : unsigned { communication = 4, creation = 8, emotion, motion, perception, possession, social };

/// Verbs of these classes may take two objects: "gave her money", "told her stories", "wished her joy".
constexpr bool may_be_ditransitive(const syntax::Word& verb) {
  const unsigned found = verb.lexeme.get_verb_class();
  return syntax::is_verb(verb.tag) && (found == communication || (found >= creation && found <= possession));
}

/// Verbs of these classes may take an object and then a bare verb: "helped her walk", "saw her smile".
constexpr bool may_be_causative(const syntax::Word& verb) {
  const unsigned found = verb.lexeme.get_verb_class();
  return syntax::is_verb(verb.tag) && found >= perception && found <= social;
}

/// "Sister" and "hat" cannot stand without a determiner, as "money" and "hats" can.
constexpr bool needs_determiner(const syntax::Word& noun) {
  const syntax::Category category = noun.lexeme.get_category();
  return noun.tag == Tag::nn && category >= syntax::Category::person && category <= syntax::Category::body;
}

class ReplacementSite {
 public:
  ReplacementSite(const syntax::Sentence& sentence, std::size_t phrase, const Link& link, const Excerpt& document)
      : sentence_(&sentence),
        phrase_(phrase),
        word_(sentence.get_phrase(phrase).head),
        link_(&link),
        document_(&document) {}

  bool is_possessive() const {
    const Form form = link_->form;
    if (form == Form::her) return link_->possessive;
    return form == Form::his || form == Form::hers || form == Form::its || form == Form::their || form == Form::theirs;
  }

  /// Whether the pronoun is a word of its own that unambiguously refers, so that a name in brackets may follow it.
  bool allows_annotation() const {
    return !get_word_after(0).has_mark(syntax::Word::verbatim) && is_standalone_word() && !is_idiom() &&
           !is_possessive_idiom() && !is_listed_idiom() && !is_used_as_noun() && !refers_to_speaker_label() &&
           !may_refer_to_subject() && !repeats_topic() && !tests_for_result();
  }

  bool allows_noun_phrase() const {
    return allows_annotation() && has_unambiguous_case() && agrees_with_antecedent() &&
           (!is_contracted() || get_word_after(1).hash == short_is || !expand_contraction().empty());
  }

  /// Whether emphasis that opened in this sentence is still open at the pronoun.
  bool is_emphasised() const {
    const syntax::UnpairedEmphasis unpaired = syntax::count_unpaired_emphasis(*sentence_, 0, word_);
    return unpaired.openers != 0 || sentence_->get_word(0).get_opening_emphasis() > unpaired.closers;
  }

  /// What a contraction after the pronoun represents. Empty if there is none, or if it could be either of two verbs.
  std::string_view expand_contraction() const {
    if (!is_contracted()) return {};
    std::size_t distance = 2;
    while (syntax::is_adverb(get_word_after(distance).tag) &&
           get_word_after(distance).hash != text::hash_word("better"))
      ++distance;
    const syntax::Word& next = get_word_after(distance);
    const bool perfect = next.tag == Tag::vbn || next.tag == Tag::vbd;
    switch (get_word_after(1).hash) {
      case text::hash_word("'re"): return " are";
      case text::hash_word("'ve"): return " have";
      case text::hash_word("'ll"): return " will";
      case short_is:
        if (next.hash == text::hash_word("been") || next.hash == text::hash_word("got")) return " has";
        return perfect || next.tag == Tag::vb ? "" : " is";
      case text::hash_word("'d"):
        if (perfect || next.hash == text::hash_word("better")) return " had";
        return next.tag == Tag::vb && next.has_mark(syntax::Word::no_participle) ? " would" : "";
      default: return {};
    }
  }

  /// The end of the bytes that are replaced.
  std::uint64_t get_end_offset() const {
    return expand_contraction().empty() ? link_->pronoun.end() : get_word_after(1).extent.end();
  }

  /// "Gave her money" has two readings, and "its a pity" is a misspelling of "it's".
  bool has_unambiguous_case() const {
    const Tag next = get_word_after(1).tag;
    const bool noun_follows = syntax::is_between(next, Tag::nn, Tag::cd);
    if (link_->form == Form::her && !link_->possessive) return !noun_follows;
    if (link_->form == Form::her && (lacks_noun() || may_be_object())) return false;
    if (link_->form != Form::her && link_->form != Form::its && link_->form != Form::their) return true;
    return noun_follows || syntax::is_participle(next) || next == Tag::opening_quote || next == Tag::currency ||
           (syntax::is_adverb(next) && syntax::is_adjective(get_word_after(2).tag));
  }

 private:
  static constexpr std::uint32_t short_is = text::hash_word("'s");

  const syntax::Word& get_word_before(std::size_t distance) const { return sentence_->get_word(word_ - distance); }
  const syntax::Word& get_word_after(std::size_t distance) const { return sentence_->get_word(word_ + distance); }

  bool is_contracted() const {
    const std::string_view next = document_->of(get_word_after(1).extent);
    return get_word_after(1).extent.start == link_->pronoun.end() &&
           get_word_after(1).shape != text::Shape::punctuation && !next.empty() &&
           read_first_character(next).is_punctuation('\'');
  }

  /// Not "IT", "she-wolf", "his/her", or a name in program code.
  bool is_standalone_word() const {
    const auto is_joining_mark = [](char mark, char beyond) {
      return is_in_set(mark, "`/\\=@#$<>") || (is_in_set(mark, "-_.") && is_alphanumeric(beyond));
    };
    const Extent& pronoun = link_->pronoun;
    const char previous = document_->at(pronoun.start - 1);
    const char next = document_->at(pronoun.end());
    const bool is_member_access = (next == '.' && text::is_letter(document_->at(pronoun.end() + 1))) ||
                                  (previous == '.' && text::is_lower_case(document_->at(pronoun.start)) &&
                                   document_->at(pronoun.start - 2) != '.');
    const bool has_sigil =
        is_in_set(previous, "%&^+|:") || is_in_set(next, "^+|{") || (next == '_' && !is_emphasised());
    const bool is_data_field = is_in_set(previous, ",\t") && is_alphanumeric(document_->at(pronoun.start - 2));
    const bool is_in_compound =
        (get_word_before(1).hash == text::hyphen && !get_word_before(1).has_mark(syntax::Word::spaced)) ||
        get_word_after(1).hash == text::hyphen;
    return !is_member_access && !is_in_compound && !has_sigil && !is_data_field &&
           !(get_word_after(0).shape == text::Shape::upper && link_->form == Form::it) &&
           syntax::find_form(get_word_after(0).hash) == link_->form &&
           (is_in_set(previous, ".>") || !is_joining_mark(previous, document_->at(pronoun.start - 2))) &&
           (is_in_set(next, ".<") || !is_joining_mark(next, document_->at(pronoun.end() + 1)));
  }

  /// "He or she", "he who hesitates", "isn't she?", and the word alone, as in a table's cell.
  bool is_idiom() const {
    if (sentence_->words.size() == 1) return true;
    if (get_word_after(1).get_closed_class() == syntax::Closed::or_word && is_personal(get_word_after(2).get_form()))
      return true;
    if (get_word_before(1).get_closed_class() == syntax::Closed::or_word && is_personal(get_word_before(2).get_form()))
      return true;
    if (is_who(get_word_after(1).get_form()) && !syntax::is_copula(get_word_before(1).get_closed_class())) return true;
    const std::size_t verb = get_word_before(1).hash == text::hash_word("n't") ? 2 : 1;
    const bool ends_question =
        get_word_after(get_word_after(1).hash == text::hash_word("not") ? 2 : 1).hash == text::question_mark;
    return ends_question && syntax::is_finite(get_word_before(verb).tag) &&
           get_word_before(verb + 1).shape == text::Shape::punctuation;
  }

  /// The head of the phrase that a possessive opens, or else the word after its adjectives.
  const syntax::Word& get_noun_after() const {
    std::size_t distance = 1;
    while (syntax::is_adjective(get_word_after(distance).tag) || syntax::is_noun(get_word_after(distance + 1).tag))
      ++distance;
    return get_word_after(distance);
  }

  /// "On her own", "did his best" and "took their leave" allow only a pronoun.
  bool is_possessive_idiom() const {
    using text::hash_word;
    if (!is_possessive()) return false;
    const bool ends_phrase =
        !syntax::is_between(get_word_after(2).tag, Tag::nn, Tag::cd) && !syntax::is_participle(get_word_after(2).tag);
    const std::uint32_t previous = get_word_before(1).hash;
    switch (get_word_after(1).hash) {
      case hash_word("own"):
        return ends_phrase || previous == hash_word("on") || get_word_after(2).hash == hash_word("accord") ||
               get_word_after(2).hash == hash_word("right");
      case hash_word("way"):
      case hash_word("leave"): return syntax::is_verb(get_word_before(1).tag);
      case hash_word("most"):
      case hash_word("least"): return previous == hash_word("at") || !syntax::is_noun(get_noun_after_adverb().tag);
      case hash_word("very"): return get_word_after(2).tag == Tag::jjs && !syntax::is_noun(get_word_after(3).tag);
      default: return ends_phrase && get_word_after(1).tag == Tag::jjs;
    }
  }

  /// The word after the modifiers in "her most loyal friend".
  const syntax::Word& get_noun_after_adverb() const {
    std::size_t distance = 2;
    while (syntax::is_adjective(get_word_after(distance).tag) || syntax::is_participle(get_word_after(distance).tag))
      ++distance;
    return get_word_after(distance);
  }

  bool is_listed_idiom() const {
    if (!is_possessive() && link_->form != Form::it) return false;
    const IdiomKind kind = is_possessive() ? IdiomKind::possessive : IdiomKind::it;
    const bool ends_clause = get_word_after(1).shape == text::Shape::punctuation || get_word_after(1).tag == Tag::none;
    const std::string_view next = ends_clause ? "." : document_->of(get_word_after(1).extent);
    return find_idiom(document_->of(get_word_before(1).extent), next) == kind || find_idiom("*", next) == kind;
  }

  /// "A His tag", "the it girl", "the word her". A capital inside a sentence also marks a term or a title.
  bool is_used_as_noun() const {
    const bool follows_word = get_word_before(1).shape == text::Shape::lower;
    const bool is_cited =
        get_word_before(2).is_any_of(syntax::Closed::the) && !syntax::is_noun(get_word_after(1).tag) &&
        link_->form != Form::it &&
        (get_word_before(1).hash == text::hash_word("word") || get_word_before(1).hash == text::hash_word("pronoun"));
    return is_cited || (follows_word && get_word_after(0).shape == text::Shape::capitalised) ||
           (get_word_before(1).is_any_of(syntax::Closed::a, syntax::Closed::the) && (follows_word || word_ == 1));
  }

  /// In a transcript, "he" and "she" rarely refer to the speakers, who call each other "I" and "you".
  bool refers_to_speaker_label() const {
    constexpr std::uint64_t max_affix_bytes = 32;
    const Extent& name = link_->antecedents[0];
    if (link_->source == Source::taught) return false;
    text::LookaheadView suffix =
        text::LookaheadView(document_->between(name.end(), link_->pronoun.start)).take_first(max_affix_bytes);
    suffix = suffix.drop_first(suffix.count_leading("*_"));
    if (suffix.starts_with(" (") || suffix.starts_with(" ["))
      suffix = suffix.drop_first(suffix.find(suffix[1] == '(' ? ")" : "]") + 1);
    if (suffix.starts_with("</")) suffix = suffix.drop_first(suffix.find(">") + 1);
    if (suffix[0] != ':' && !(suffix[0] == '>' && document_->at(name.start - 1) == '<')) return false;
    for (std::uint64_t distance = 1; distance <= max_affix_bytes; ++distance) {
      const char byte = document_->at(name.start - distance);
      if (byte == '\0' || text::is_line_end(byte) || byte == '>') return true;
      if (text::is_lower_case(byte)) return false;
    }
    return false;
  }

  /// In "my uncle saw the temp and wants his money", the coordinated verb's subject is the more probable possessor.
  bool may_refer_to_subject() const {
    const Extent& antecedent = link_->antecedents[0];
    const std::size_t verb = sentence_->get_phrase(phrase_).previous_verb;
    if (!is_possessive() || !is_he_or_she(link_->form) || antecedent.has(Extent::named) ||
        verb == syntax::invalid_index || link_->source == Source::taught ||
        sentence_->get_word_before(sentence_->get_phrase(verb)).tag != Tag::cc) {
      return false;
    }
    const syntax::Phrase& subject = sentence_->get_phrase(syntax::find_subject(*sentence_, verb));
    const Gender other_gender = link_->form > Form::himself ? Gender::masculine : Gender::feminine;
    return subject.is_noun_phrase() && syntax::is_person(subject.category) && subject.number != Number::plural &&
           syntax::get_cue_gender(subject.gender) != other_gender && subject.extent.end() < antecedent.start;
  }

  /// "Your bicycle, it is in the shed."
  bool repeats_topic() const {
    const Extent& topic = link_->antecedents[link_->antecedents.size() - 1];
    const bool follows_topic = get_word_before(1).tag == Tag::comma && get_word_before(2).extent.end() == topic.end();
    return follows_topic && !is_possessive() && link_->antecedents[0].start <= sentence_->get_word(1).extent.start &&
           sentence_->get_word(0).tag != Tag::in && !syntax::is_verb(sentence_->get_word(0).tag);
  }

  /// In "returns `true` if it is open", the result is not what is tested.
  bool tests_for_result() const {
    const bool is_result =
        get_word_before(3).hash == text::hash_word("return") || get_word_before(3).hash == text::hash_word("returns");
    return is_result && get_word_before(1).hash == text::hash_word("if") &&
           get_word_before(2).extent.end() == link_->antecedents[0].end();
  }

  /// In "spoke to her alone", the adjective leads to no noun.
  bool lacks_noun() const {
    constexpr syntax::TagSet modifiers =
        syntax::make_tag_range(Tag::jj, Tag::jjs) | syntax::make_tag_range(Tag::rb, Tag::cc) |
        syntax::make_tag_set(Tag::vbg, Tag::vbn, Tag::comma, Tag::hyph, Tag::opening_quote);
    if (get_word_after(1).tag != Tag::jj) return false;
    std::size_t distance = 2;
    while (syntax::is_in_tag_set(get_word_after(distance).tag, modifiers)) ++distance;
    return !syntax::is_between(get_word_after(distance).tag, Tag::nn, Tag::cd);
  }

  /// The verb's own subject would be "herself" as an object, so then "her" is possessive.
  bool may_be_object() const {
    const bool may_be_verb = get_word_after(1).tag == Tag::nn && get_word_after(1).lexeme.get_verb_class() != 0;
    const bool may_be_second_object = may_be_ditransitive(get_word_before(1)) && !needs_determiner(get_noun_after());
    if (!may_be_second_object && !(may_be_causative(get_word_before(1)) && may_be_verb &&
                                   !syntax::is_person(get_word_after(1).lexeme.get_category()))) {
      return false;
    }
    std::size_t subject = 2;
    while (syntax::is_verb(get_word_before(subject).tag) || syntax::is_adverb(get_word_before(subject).tag)) ++subject;
    const syntax::Word& agent = get_word_before(subject);
    const bool is_she = agent.get_form() == Form::she || agent.get_form() == Form::who || agent.tag == Tag::cc;
    return !is_she && agent.extent.end() != link_->antecedents[0].end() && !is_verbs_subject();
  }

  /// Whether the antecedent, or "she", is the subject of the verb before: "Ana, who was late, wanted to show her work".
  bool is_verbs_subject() const {
    const std::size_t verb = sentence_->get_phrase(phrase_).previous_verb;
    if (verb == syntax::invalid_index) return false;
    const syntax::Phrase& subject = sentence_->get_phrase(syntax::find_subject(*sentence_, verb));
    return subject.form == Form::she || subject.extent.end() == link_->antecedents[0].end();
  }

  bool agrees_with_antecedent() const {
    const Extent& first = link_->antecedents[0];
    const bool several = link_->antecedents.size() > 1;
    // "The United States" is plural in form alone.
    if (!is_they(link_->form)) return !several && (!first.has(Extent::plural) || first.has(Extent::named));
    return several || first.has(Extent::plural) || !needs_plural();
  }

  /// Whether a word around "they" or "them" would disagree with a singular phrase such as "the committee".
  bool needs_plural() const {
    if (is_possessive()) return false;
    const auto is_plural_verb = [](const syntax::Word& word) {
      return word.tag == Tag::vbp || word.get_closed_class() == syntax::Closed::are ||
             word.get_closed_class() == syntax::Closed::have;
    };
    const std::uint32_t previous = get_word_before(1).hash;
    if (get_word_before(1).get_closed_class() == syntax::Closed::of || previous == text::hash_word("among") ||
        previous == text::hash_word("between") || get_word_after(1).get_closed_class() == syntax::Closed::several ||
        get_word_after(1).get_closed_class() == syntax::Closed::every) {
      return true;
    }
    const bool subject = link_->form == Form::they;
    if (subject && (is_plural_verb(get_word_before(1)) || is_plural_verb(get_word_before(2)))) return true;
    std::size_t verb = 1;
    while (syntax::is_adverb(get_word_after(verb).tag)) ++verb;
    if (subject && get_word_after(verb).tag != Tag::vbd && get_word_after(verb).tag != Tag::md) return true;
    for (std::size_t distance = 1; get_word_after(distance).tag != Tag::none; ++distance) {
      const bool after_modal = get_word_after(distance - 1).tag == Tag::md;
      if (get_word_after(distance).get_form() == Form::themselves) return true;
      if (subject && !after_modal && is_plural_verb(get_word_after(distance))) return true;
    }
    return false;
  }

  const syntax::Sentence* sentence_;
  std::size_t phrase_;
  std::size_t word_;
  const Link* link_;
  const Excerpt* document_;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
