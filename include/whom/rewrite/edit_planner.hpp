// Plans the edit that gives a mention its entity's full name: a replacement where that is grammatical and loses no
// information, and otherwise the name in square brackets after the mention.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/rewrite/exclusions.hpp"
#include "whom/rewrite/full_names.hpp"
#include "whom/rewrite/replacement_site.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// What an edit does to the bytes from `start` to `end`.
struct EditPlan {
  enum class Action : std::uint8_t { none, replace, annotate };

  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::string_view verb;  ///< What a contraction in the replaced bytes represents.
  Action action = Action::none;
  bool is_possessive = false;
  bool omits_article = false;
  bool omits_title = false;
  bool starts_sentence = false;
};

/// "The United Nations'", but "James's" and "the Congress's".
inline bool takes_bare_apostrophe(const coref::NameSpelling& name) {
  const std::string_view text = name.get_text();
  const bool looks_plural = name.has_article && text.size() > 1 && (text[text.size() - 2] | 0x20) != 's';
  return text.back() == 's' && (name.is_plural || looks_plural);
}

/// False if the buffer overflows.
inline bool write_edit(const EditPlan& plan, const coref::FullName& name, const Excerpt& document,
                       std::string_view apostrophe, ReplacementBuffer& buffer) {
  const bool annotates = plan.action == EditPlan::Action::annotate;
  buffer.start_replacement(false);
  if (annotates) {
    buffer.append_copied(document.between(plan.start, plan.end));
    buffer.append_literal(" [");
  }
  if (name.has_article && !plan.omits_article) buffer.append_literal("the ");
  buffer.append_copied(plan.omits_title ? name.get_untitled_text() : name.get_text());
  if (plan.is_possessive) {
    buffer.append_literal(apostrophe);
    if (!takes_bare_apostrophe(name)) buffer.append_literal("s");
  }
  buffer.append_literal(annotates ? "]" : plan.verb);
  if (plan.starts_sentence && !annotates) buffer.set_capital(0, true);
  return !buffer.has_overflowed();
}

class EditPlanner {
 public:
  EditPlanner(const syntax::Sentence& sentence, const Excerpt& document, const Exclusions& exclusions)
      : sentence_(sentence), document_(document), exclusions_(exclusions) {}

  /// `link` has the name as its antecedent's traits. With `keeps_words`, it plans no replacement.
  EditPlan plan_pronoun(std::size_t phrase, const Link& link, bool keeps_words) const {
    const ReplacementSite site(sentence_, phrase, link, document_);
    const std::size_t index = sentence_.phrases[phrase].head;
    if (is_reflexive(link.form) || !site.allows_annotation()) return {};
    if (keeps_words || !is_replaceable(index, index) || !site.allows_noun_phrase())
      return plan_annotation(index, site.is_possessive() && site.has_unambiguous_case());
    EditPlan plan = {link.pronoun.start, site.get_end_offset(), site.expand_contraction(), EditPlan::Action::replace,
                     site.is_possessive()};
    plan.starts_sentence = is_capital(document_.at(plan.start));
    return plan;
  }

  /// I, you and we always stay, since their verbs agree with them.
  EditPlan plan_participant(std::size_t index, Form form) const {
    using text::hash_word;
    const std::uint32_t next = get_word(index + 1).hash;
    const bool is_filler = (form == Form::you && (next == hash_word("know") || next == hash_word("see"))) ||
                           (form == Form::i && next == hash_word("mean"));
    if (is_filler && get_word(index + 2).shape == text::Shape::punctuation) return {};
    if (is_one_of(form, Form::myself, Form::ourselves, Form::yourself, Form::yourselves)) return {};
    const bool is_possessive = is_one_of(form, Form::my, Form::mine, Form::our, Form::ours, Form::your, Form::yours);
    // "My dear", "My God" and "Your Honour" are fixed forms of address.
    if (form == Form::my && next == hash_word("dear")) return {};
    if (is_possessive && syntax::is_capitalised(get_word(index + 1)) && get_word(index + 1).lexeme.is_common_noun())
      return {};
    return plan_annotation(index, is_possessive);
  }

  EditPlan plan_short_name(const NameSpan& span, const coref::FullName& name, NameRelation relation) const {
    const syntax::Word& previous = get_word(span.title - 1);
    const bool modifies = is_modifier(sentence_, span);
    // It is part of another name, as in "Nobel Prize", or represents a family, as in "the Ruiz sisters".
    const std::size_t before_article = span.title - (previous.is_any_of(syntax::Closed::the) ? 2 : 1);
    const bool ends_title = get_word(before_article).is_any_of(syntax::Closed::of) && !span.is_person &&
                            relation != NameRelation::acronym && is_name_word(sentence_, before_article - 1);
    if (is_name_word(sentence_, span.last + 1) || (!span.is_person && is_name_word(sentence_, span.title - 1)) ||
        ends_title)
      return {};
    // At a sentence's start, the "Big" of "Big Brown" is not read as part of the name, but is written already.
    std::string_view name_words = name.get_text();
    if (previous.hash == hash_written_word(consume_word(name_words))) return {};
    if (name.is_person && (previous.is_any_of(syntax::Closed::the, syntax::Closed::a) || modifies)) return {};
    // A name with a complement cannot stand before a noun: "the Bank of Spain meeting".
    if (modifies && relation != NameRelation::acronym && name.get_text().find(" of ") != std::string_view::npos)
      return {};
    if (is_cited(span.title) || !is_whole_word(span.first, span.last) || !has_verb()) return {};
    const bool has_determiner = is_one_of(previous.tag, Tag::dt, Tag::pos, Tag::prp_possessive) ||
                                syntax::is_adjective(previous.tag) || (modifies && syntax::is_noun(previous.tag));
    const bool changes_number = !modifies && name.is_plural != syntax::is_plural(get_word(span.last).tag) &&
                                !name.is_person && relation != NameRelation::acronym;
    const bool loses_article = previous.is_any_of(syntax::Closed::the) && !modifies && !name.has_article;
    const bool may_need_article = name.may_lack_article && !has_determiner && !modifies && !name.has_designator;
    const bool is_in_capitals = relation != NameRelation::acronym && name.is_provisional;
    if (!is_replaceable(span.first, span.last) || previous.is_any_of(syntax::Closed::a) || changes_number ||
        loses_article || may_need_article || is_in_capitals) {
      EditPlan plan = plan_annotation(span.last, false);
      plan.omits_article = true;
      return plan;
    }
    EditPlan plan = plan_replacement(span.first, span.last, name);
    plan.omits_title = true;
    plan.omits_article = has_determiner || modifies;
    plan.starts_sentence = is_sentence_start(span.first);
    return plan;
  }

  /// For a name that shares no word with the entity's, such as a nickname.
  EditPlan plan_other_name(const NameSpan& span) const {
    const bool is_plain = !is_modifier(sentence_, span) && !is_cited(span.title);
    return is_plain ? plan_annotation(span.last, false) : EditPlan{};
  }

  EditPlan plan_description(const Mention& mention, const coref::FullName& name, bool keeps_words) const {
    const std::size_t first = mention.attributes.first_word;
    const std::size_t head = mention.attributes.head_word;
    const syntax::Word& opening = get_word(first);
    const syntax::Word& next = get_word(head + 1);
    const syntax::Role role = sentence_.get_phrase(mention.attributes.phrase_index).role;
    const bool is_definite =
        opening.is_any_of(syntax::Closed::the, syntax::Closed::demonstrative, syntax::Closed::those) ||
        opening.get_form() == Form::that;
    if (first == head || !syntax::is_noun(get_word(head).tag) || !(is_definite || has_possessor(first, head)) ||
        is_one_of(role, syntax::Role::predicate, syntax::Role::appositive, syntax::Role::vocative))
      return {};
    // Its phrase continues, so a name after its head would split it.
    const bool has_complement = next.is_any_of(syntax::Closed::of) || syntax::is_noun(next.tag) ||
                                (mention.extent.end() > next.extent.end() && next.tag != Tag::comma &&
                                 next.extent.length != 0 && next.tag != Tag::pos);
    if (has_complement || is_cited(first) || !is_whole_word(head, head)) return {};
    const bool is_plural = syntax::is_plural(get_word(head).tag);
    if (is_plural && !name.is_plural) return {};
    const bool is_bare = is_definite && first + 1 == head && !syntax::is_capitalised(get_word(head));
    const bool follows_determiner = is_one_of(get_word(first - 1).tag, Tag::pdt, Tag::dt);
    // The modifiers of "the retired surgeon" state facts that the name does not.
    if (keeps_words || !is_bare || follows_determiner || is_plural != name.is_plural || !is_replaceable(first, head))
      return plan_annotation(head, false);
    EditPlan plan = plan_replacement(first, head, name);
    plan.starts_sentence = is_capital(document_.at(plan.start));
    return plan;
  }

 private:
  const syntax::Word& get_word(std::size_t index) const { return sentence_.get_word(index); }
  WordAccess get_access(std::size_t index) const { return exclusions_.get_access(get_word(index).extent.start); }
  bool is_attached(std::size_t index) const {
    return get_word(index).extent.length != 0 && get_word(index).extent.start == get_word(index - 1).extent.end();
  }
  bool is_sentence_start(std::size_t index) const {
    return index == 0 || (index == 1 && get_word(0).shape == text::Shape::punctuation);
  }

  /// Without one, the words are a label, a caption or a table's cell.
  bool has_verb() const {
    for (const syntax::Word& word : sentence_.words) {
      if (syntax::is_verb(word.tag)) return true;
    }
    return false;
  }

  bool has_possessor(std::size_t first, std::size_t head) const {
    for (std::size_t index = first; index < head; ++index) {
      if (is_one_of(get_word(index).tag, Tag::pos, Tag::prp_possessive)) return true;
    }
    return false;
  }

  /// "Known as Ruiz", "the name Ruiz" and "(UN)" speak of the words themselves.
  bool is_cited(std::size_t first) const {
    using text::hash_word;
    std::size_t index = first - 1;
    if (get_word(index).tag == Tag::opening_bracket) return true;
    if (get_word(index).tag == Tag::opening_quote || get_word(index).is_any_of(syntax::Closed::the)) --index;
    if (get_word(index).hash == hash_word("as") || is_personal(get_word(index).get_form())) --index;
    constexpr std::string_view spellings =
        "known called named nicknamed renamed dubbed name surname nickname word term simply abbreviated call calls";
    static constexpr text::WordList<text::count_words(spellings)> naming_words{spellings};
    return naming_words.find_group(get_word(index).hash) != 0;
  }

  /// Not "Ruiz-led", "@Ruiz" or "Ruiz/Hale".
  bool is_whole_word(std::size_t first, std::size_t last) const {
    const std::uint64_t start = get_word(first).extent.start;
    const std::uint64_t end = get_word(last).extent.end();
    const auto is_joined = [](char mark, char beyond) {
      return is_alphanumeric(mark) || is_in_set(mark, "/\\=@#$%&+|^`") ||
             (is_in_set(mark, "-_.") && is_alphanumeric(beyond));
    };
    return !is_joined(document_.at(start - 1), document_.at(start - 2)) &&
           !is_joined(document_.at(end), document_.at(end + 1));
  }

  /// The words are prose outside quotations, and only spaces separate them.
  bool is_replaceable(std::size_t first, std::size_t last) const {
    for (std::size_t index = first; index <= last; ++index) {
      if (get_access(index) != WordAccess::editable || get_word(index).has_mark(syntax::Word::verbatim)) return false;
    }
    const std::string_view bytes = document_.between(get_word(first).extent.start, get_word(last).extent.end());
    return bytes.find_first_of("\r\n*_`<>[]\\") == std::string_view::npos;
  }

  /// It includes any "'s" or "'", whose spelling depends on the name.
  EditPlan plan_replacement(std::size_t first, std::size_t last, const coref::FullName& name) const {
    EditPlan plan = {get_word(first).extent.start, get_word(last).extent.end(), {}, EditPlan::Action::replace};
    const syntax::Word& next = get_word(last + 1);
    const bool ends_in_s = (name.get_text().back() | 0x20) == 's';
    const bool changes_mark = next.hash == text::apostrophe ? !ends_in_s : takes_bare_apostrophe(name);
    if (next.tag == Tag::pos && is_attached(last + 1) && changes_mark) {
      plan.end = next.extent.end();
      plan.is_possessive = true;
    }
    // The full stop of "U.S." may also end the sentence.
    const bool ends_sentence = last + 1 == sentence_.words.size() && document_.at(plan.end - 1) == '.';
    if (ends_sentence) --plan.end;
    if (name.get_text().back() == '.' && document_.at(plan.end) == '.') {
      ++plan.end;
    }
    return plan;
  }

  /// The name follows the word at `index` and any contraction or possessive mark that is attached to it.
  EditPlan plan_annotation(std::size_t index, bool is_possessive) const {
    const syntax::Word& word = get_word(index);
    const syntax::Word& next = get_word(index + 1);
    if (get_access(index) == WordAccess::excluded || word.has_mark(syntax::Word::verbatim) ||
        !is_whole_word(index, index))
      return {};
    const bool has_suffix = is_attached(index + 1) && (next.tag == Tag::pos || next.shape != text::Shape::punctuation);
    const std::uint64_t end = has_suffix ? next.extent.end() : word.extent.end();
    const std::string_view bytes = document_.between(word.extent.start, end);
    // A bracket or a colon would make a Markdown link of the name, and " [" may be an annotation already.
    const bool precedes_bracket = is_in_set(document_.at(end), "([:") || document_.between(end, end + 2) == " [";
    if (precedes_bracket || bytes.find_first_of("\r\n<>") != std::string_view::npos) return {};
    return {
        word.extent.start, end, {}, EditPlan::Action::annotate, is_possessive || (has_suffix && next.tag == Tag::pos)};
  }

  const syntax::Sentence& sentence_;
  const Excerpt& document_;
  const Exclusions& exclusions_;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
