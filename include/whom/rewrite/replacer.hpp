// Decides, link by link, whether a pronoun is replaced and by which words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/resolve/resolver.hpp"
#include "whom/rewrite/chains.hpp"
#include "whom/rewrite/generic.hpp"
#include "whom/rewrite/options.hpp"
#include "whom/rewrite/prose_filter.hpp"
#include "whom/rewrite/replacement_builder.hpp"
#include "whom/rewrite/replacement_site.hpp"
#include "whom/rewrite/scope_context.hpp"

WHOM_BEGIN_NAMESPACE

namespace detail::rewrite {

class MentionEditor;

/// Where the sentence or the paragraph of the latest link starts. For `all`, the document.
inline std::uint64_t get_scope_start(RewriteScope scope, const Engine& engine) {
  if (scope == RewriteScope::paragraph) return EntityAccess::get_paragraph_start(engine);
  return scope == RewriteScope::sentence ? SentenceAccess::get_sentence(engine).get_word(0).extent.start : 0;
}

}  // namespace detail::rewrite

/// `text` replaces the bytes from `start` to `end`: the pronoun, and any contraction that is expanded.
struct Replacement {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::string_view text;
  float confidence = 0;  ///< The value that was compared with the threshold: the minimum in the link's chain.
};

/// For a caller who applies the edits. Give it every link of a document in order, and `reset` it for the next.
class Replacer {
 public:
  explicit Replacer(RewriteOptions options = {}) : options_(options) {}

  void reset() { *this = Replacer(options_); }

  /// False if the pronoun stays. `link` is the engine's latest. `document` holds `Excerpt::reach` bytes before the
  /// pronoun, and all that the engine was given after it. The replacement's text is valid until the next call.
  bool replace(const Engine& engine, const Link& link, const Excerpt& document, Replacement& replacement) {
    prose_filter_.scan_sentence(detail::SentenceAccess::get_sentence(engine), link.pronoun.start, document,
                                engine.markup());
    if (!is_personal(link.form) || link.antecedents.empty() || !build_replacement(engine, link, document, replacement))
      return false;
    if (options_.scope == RewriteScope::all) return true;
    return detail::rewrite::find_cataphoric_name_end(engine, link, document) == detail::rewrite::no_offset &&
           context_.introduce_entity(link, detail::rewrite::get_scope_start(options_.scope, engine));
  }

 private:
  friend class detail::rewrite::MentionEditor;

  bool build_replacement(const Engine& engine, const Link& link, const Excerpt& document, Replacement& replacement) {
    const Antecedents& antecedents = link.antecedents;
    const std::string_view pronoun = document.of(link.pronoun);
    const float minimum = options_.threshold >= 0 ? options_.threshold : engine.model().rewrite_threshold(link.form);
    const float confidence = compute_chain_confidence(engine, link);
    // "When she arrived, Helen sat" reads worse with the name twice, and as two people.
    if (antecedents[antecedents.size() - 1].start > link.pronoun.start) return false;
    if (is_too_distant(link) || had_conflicting_title(engine, link)) return false;
    if (confidence < minimum || is_reflexive(link.form) || antecedents.truncated() || pronoun.empty()) return false;
    const detail::syntax::Sentence& sentence = detail::SentenceAccess::get_sentence(engine);
    const std::size_t pronoun_phrase = detail::SentenceAccess::get_pronoun_phrase(engine);
    const detail::rewrite::ReplacementSite site(sentence, pronoun_phrase, link, document);
    if (!site.allows_noun_phrase()) return false;
    if (detail::rewrite::GenericDetector(sentence, pronoun_phrase, link, document).is_generic_or_bound()) return false;
    const Extent phrase = choose_phrase(engine, link);
    const bool in_capitals =
        detail::text::is_capital(pronoun.back()) && detail::text::is_capital(document.at(phrase.head_end() - 1));
    builder_.start_replacement(link.pronoun, document, engine.markup(), in_capitals);
    const Extent last = is_he_or_she(link.form) ? detail::text::get_name_extent(phrase) : phrase;
    const bool plural = last.has(Extent::plural) || (is_they(link.form) && antecedents.size() == 1);
    if (last.has(Extent::named) && has_conflicting_title(link.form, document.of(last))) return false;
    if (!is_in_prose(link, last) || !add_antecedent(link, last)) return false;
    if (site.is_possessive() && !builder_.add_possessive_mark(plural)) return false;
    detail::rewrite::ReplacementBuffer& draft = builder_.get_buffer();
    draft.append_literal(site.expand_contraction());
    if (draft.has_overflowed()) return false;
    // A phrase of plain text keeps its emphasis marks, which cannot be nested.
    const bool has_marks = draft.get_view().find_first_of("*_`") != std::string_view::npos;
    const bool is_plain = engine.markup() == Markup::none || engine.markup() == Markup::transcript;
    if (has_marks && is_plain && site.is_emphasised()) return false;
    if (detail::text::is_capital(pronoun.front())) draft.set_capital(0, true);
    if (site.is_possessive() && antecedents.size() == 1 && !last.has(Extent::possessed)) {
      builder_.record_possessor(link.pronoun.start, last);
    }
    replacement = {link.pronoun.start, site.get_end_offset(), draft.get_view(), confidence};
    return true;
  }

  /// Whether the pronoun may be changed, and no phrase that would replace it is part of code.
  bool is_in_prose(const Link& link, const Extent& name) const {
    const detail::rewrite::Exclusions& exclusions = prose_filter_.get_exclusions();
    for (const Extent& antecedent : link.antecedents) {
      if (exclusions.overlaps_code(detail::text::get_name_extent(antecedent))) return false;
    }
    return exclusions.allows_pronoun(link.pronoun.start) && !exclusions.overlaps_code(name);
  }

  /// A large model's confidence includes the earlier links. Still, "He lost Tom's keys" would read as two people.
  float compute_chain_confidence(const Engine& engine, const Link& link) {
    if (!engine.model().is_large()) return chains_.add_link(link, 0, true);
    const Form form = link.form;
    const bool may_be_subject = form == Form::he || form == Form::she || form == Form::it || form == Form::they;
    return chains_.add_link(link, detail::rewrite::get_scope_start(RewriteScope::sentence, engine), may_be_subject);
  }

  /// "It" and "they" seldom keep one referent for pages, as "he" and "she" do, however confident each link is.
  static bool is_too_distant(const Link& link) {
    constexpr std::uint64_t max_distance_bytes = 1000;
    return !is_he_or_she(link.form) && link.source != Source::taught &&
           link.pronoun.start - link.antecedents[link.antecedents.size() - 1].start > max_distance_bytes;
  }

  /// After "a Darcy", "she" must not become "Mr. Darcy", whom the surname mostly means.
  static bool has_conflicting_title(Form form, std::string_view name) {
    if (!is_he_or_she(form)) return false;
    std::size_t letters = 0;
    while (letters < name.size() && detail::text::is_letter(name[letters])) ++letters;
    using detail::coref::Title;
    const auto title = static_cast<Title>(
        detail::coref::titles.find_group(detail::rewrite::hash_written_word({name.data(), letters})));
    return title != Title::none && detail::coref::is_for_women(title) != (form > Form::himself);
  }

  /// Nor "Darcy", once the text has called him "Mr. Darcy".
  static bool had_conflicting_title(const Engine& engine, const Link& link) {
    const Gender other = link.form > Form::himself ? Gender::masculine : Gender::feminine;
    return is_he_or_she(link.form) && link.source != Source::taught &&
           detail::EntityAccess::get_known_as(engine).title == other;
  }

  /// The entity's usual name, if a tracker has one within `max_reach`. Otherwise the link's last phrase.
  static Extent choose_phrase(const Engine& engine, const Link& link) {
    const Extent& last = link.antecedents[link.antecedents.size() - 1];
    const Extent usual = detail::EntityAccess::get_known_as(engine).name;
    const bool usable = usual.length != 0 && last.has(Extent::named) && usual.end() <= link.pronoun.start &&
                        link.pronoun.start - usual.start <= max_reach && !usual.has(Extent::quantified) &&
                        usual.has(Extent::plural) == last.has(Extent::plural);
    if (usable) return usual;
    return link.source == Source::taught ? find_parsed_phrase(engine, last) : last;
  }

  /// A lesson does not record where in its phrase the name starts.
  static Extent find_parsed_phrase(const Engine& engine, const Extent& taught) {
    Extent recent;
    for (std::size_t back = 0; engine.recent_phrase(back, recent) == Status::ok; ++back) {
      if (recent.head_start() == taught.head_start() && recent.length == taught.length) return recent;
    }
    return taught;
  }

  bool add_antecedent(const Link& link, const Extent& last) {
    if (link.antecedents.size() > 1) return add_conjuncts(link.antecedents);
    if (is_they(link.form) && !last.has(Extent::plural) && builder_.is_partitive(link.antecedents[0])) return false;
    return is_he_or_she(link.form) ? builder_.add_person(last) : builder_.add_phrase(last);
  }

  bool add_conjuncts(const Antecedents& phrases) {
    for (std::size_t index = 0; index < phrases.size(); ++index) {
      if (index > 0) {
        if (builder_.is_choice(phrases[index - 1], phrases[index])) return false;
        builder_.get_buffer().append_literal(index + 1 < phrases.size() ? ", " : " and ");
      }
      const Extent& phrase = phrases[index];
      if (!builder_.add_phrase(phrase.has(Extent::plural) ? phrase : detail::text::get_name_extent(phrase)))
        return false;
    }
    return true;
  }

  RewriteOptions options_;
  detail::rewrite::PronounChains chains_;
  detail::rewrite::ScopeContext context_;
  detail::rewrite::ProseFilter prose_filter_;
  detail::rewrite::ReplacementBuilder builder_;
};

WHOM_END_NAMESPACE
