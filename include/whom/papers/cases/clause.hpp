// Cardie's description of the clause before a relative pronoun. It reads only flat phrases, so it needs no model.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/papers/cases/case.hpp"
#include "whom/papers/cases/legend.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::cases {

/// The paper has only "who", so `pronoun` is missing for who, whom and whose. Saved cases rely on every word of this.
inline constexpr Legend paper_legend{
    "np1 np2 np3 np4 np5 np6 np7 np8 pp1 pp2 pp3 pp4 pp5 pp6 pp7 pp8 s cd-form="
    "verb human proper-name location entity physical-target organization weapon\n"
    "v=nil t\n"
    "part-of-speech=other nothing noun comma preposition verb conjunction punctuation\n"
    "pronoun=which that where\n"
    "antecedent=none cd-form s np2 np3 np4 np5 np6 np7 np8 pp2 pp3 pp4 pp5 pp6 pp7 pp8 two-phrases more-phrases\n"};

struct PaperAttribute {
  enum : std::uint8_t {
    np1,
    pp1 = max_position,
    s = 2 * max_position,
    last_phrase,  ///< The paper's cd-form.
    v,
    part_of_speech,
    pronoun,
    antecedent
  };
  static constexpr std::size_t count = antecedent + 1;
};
static_assert(paper_legend.attributes() == PaperAttribute::count);
inline constexpr SchemaOf<PaperAttribute::count> paper_schema{paper_legend};

/// Whether a phrase can be a constituent. A possessor is part of the phrase that it opens.
constexpr bool is_constituent(const syntax::Phrase& phrase) {
  return phrase.kind != PhraseKind::relative && phrase.role != syntax::Role::possessor;
}

/// The paper's baseline: the noun or prepositional phrase nearest the pronoun, or `syntax::invalid_index`.
inline std::size_t find_most_recent_phrase(const syntax::Sentence& sentence, std::size_t pronoun) {
  while (pronoun-- > 0) {
    if (sentence.phrases[pronoun].is_nominal() && is_constituent(sentence.phrases[pronoun])) return pronoun;
  }
  return syntax::invalid_index;
}

class Clause {
 public:
  Clause() = default;
  Clause(const syntax::Sentence& sentence, std::size_t pronoun) { read_clause(sentence, pronoun); }

  /// `pronoun` counts phrases. The sentence is borrowed.
  void read_clause(const syntax::Sentence& sentence, std::size_t pronoun) {
    sentence_ = &sentence;
    pronoun_ = pronoun;
    present_ = 0;
    probe_.clear();
    const syntax::Phrase& is_interrogative = sentence.phrases[pronoun];
    const Bounds bounds = find_bounds();
    std::size_t position = 0;
    for (std::size_t index = pronoun; index-- > bounds.first;) {
      if (is_constituent(sentence.phrases[index])) record_phrase(index, ++position, index == bounds.subject);
    }
    probe_.values[PaperAttribute::v] = bounds.has_verb ? 1 : 0;
    probe_.values[PaperAttribute::part_of_speech] =
        encode_part_of_speech(sentence.get_word_before(is_interrogative).tag);
    if (is_interrogative.form >= Form::which) {
      probe_.values[PaperAttribute::pronoun] =
          static_cast<cobweb::Value>(static_cast<unsigned>(is_interrogative.form) - static_cast<unsigned>(Form::which));
    }
  }

  /// The case without its antecedent, until `set_antecedent` adds one.
  const Case& get_case() const { return probe_; }
  const syntax::Sentence& get_sentence() const { return *sentence_; }
  Constituents get_present_constituents() const { return present_; }

  /// Calls `visit` with each of these constituents' phrases, in the order of the text.
  template <class Visit>
  void for_each_phrase(Constituents chosen, Visit visit) const {
    for (std::size_t index = 0; index < pronoun_; ++index) {
      if ((get_constituents(index) & chosen) != 0) visit(sentence_->phrases[index]);
    }
  }

  /// Makes the phrases that contain these offsets the antecedent. False if one is no constituent of the clause.
  bool set_antecedent(Slice<const std::uint64_t> offsets) {
    Options options;
    std::size_t first = pronoun_;
    std::size_t last = 0;
    for (const std::uint64_t offset : offsets) {
      const std::size_t index = find_phrase(offset);
      if (index == syntax::invalid_index) return false;
      options.phrases |= get_preferred_constituent(index);
      first = index < first ? index : first;
      last = index > last ? index : last;
    }
    if (!offsets.empty()) options.appositive = find_appositive(first, last);
    probe_.antecedent = options;
    probe_.values[PaperAttribute::antecedent] = encode_option(options.phrases);
    return true;
  }

 private:
  struct Bounds {
    std::size_t first = 0;
    std::size_t subject = syntax::invalid_index;
    bool has_verb = false;
  };

  /// With a finite verb, the clause opens at the noun phrase before it. Without one, it opens after the last verb or
  /// wh-word of the clause before, and its first noun phrase is the subject.
  Bounds find_bounds() const {
    Bounds bounds;
    const bool verb_expected = sentence_->phrases[pronoun_].has_flag(syntax::Phrase::after_verb);
    for (bounds.first = pronoun_; bounds.first > 0; --bounds.first) {
      const syntax::Phrase& phrase = sentence_->phrases[bounds.first - 1];
      const bool finite = phrase.has_flag(syntax::Phrase::finite);
      const bool has_phrases = bounds.first < pronoun_;
      if (!verb_expected && has_phrases && (finite || phrase.kind == PhraseKind::relative)) break;
      bounds.has_verb = bounds.has_verb || finite;
      if (phrase.kind != PhraseKind::noun || !is_constituent(phrase) || (verb_expected && !bounds.has_verb)) continue;
      bounds.subject = bounds.first - 1;
      if (bounds.has_verb) return {bounds.subject, bounds.subject, true};
    }
    return bounds;
  }

  void record_phrase(std::size_t index, std::size_t position, bool is_subject) {
    const syntax::Phrase& phrase = sentence_->phrases[index];
    const bool prepositional = phrase.kind == PhraseKind::prepositional;
    const auto value = static_cast<cobweb::Value>(phrase.semantic);  // A verb has none, and 0 is "verb".
    if (position == 1) probe_.values[PaperAttribute::last_phrase] = value;
    if (!phrase.is_nominal()) return;
    if (position == 1) record_constituent(0, index);
    if (is_subject) {
      probe_.values[PaperAttribute::s] = value;
      record_constituent(1, index);
    } else if (position <= max_position) {
      probe_.values[(prepositional ? max_position : 0) + position - 1] = value;
      record_constituent(get_constituent_index(position, prepositional), index);
    }
  }

  void record_constituent(unsigned constituent, std::size_t index) {
    present_ |= make_constituent(constituent);
    phrase_indices_[constituent] = static_cast<syntax::Index>(index);
  }

  Constituents get_constituents(std::size_t index) const {
    Constituents names = 0;
    for (std::size_t number = 0; number < constituent_count; ++number) {
      if (phrase_indices_[number] == index) names |= make_constituent(number);
    }
    return names & present_;
  }

  /// A subject next to the pronoun is labelled with the more general cd-form.
  Constituents get_preferred_constituent(std::size_t index) const {
    const Constituents names = get_constituents(index);
    return (names & cd_form) != 0 ? cd_form : names;
  }

  /// A name may run on over later phrases, so the last phrase that fits is the narrowest.
  std::size_t find_phrase(std::uint64_t offset) const {
    for (std::size_t index = pronoun_; index-- > 0;) {
      if (sentence_->phrases[index].extent.contains(offset) && get_constituents(index) != 0) return index;
    }
    return syntax::invalid_index;
  }

  /// A description and a name with only a comma between them.
  bool is_apposition(const syntax::Phrase& left, const syntax::Phrase& right) const {
    const auto is_description = [](const syntax::Phrase& phrase) { return phrase.semantic == Semantic::human; };
    const auto is_proper_name = [](const syntax::Phrase& phrase) { return phrase.semantic == Semantic::proper_name; };
    return left.last + 2 == right.first && sentence_->get_word_after(left).tag == Tag::comma &&
           ((is_description(left) && is_proper_name(right)) || (is_proper_name(left) && is_description(right)));
  }

  Constituents find_appositive(std::size_t first, std::size_t last) const {
    if (is_apposition(sentence_->get_phrase(first - 1), sentence_->phrases[first]))
      return get_preferred_constituent(first - 1);
    const bool renamed = first == last && is_apposition(sentence_->phrases[last], sentence_->get_phrase(last + 1));
    return renamed ? get_preferred_constituent(last + 1) : Constituents{0};
  }

  /// The first option as one nominal value, for the tree to cluster by. The leaf's tag keeps all options in full.
  static cobweb::Value encode_option(Constituents option) {
    std::size_t count = 0;
    std::size_t value = 0;
    for (std::size_t number = 0; number < constituent_count; ++number) {
      if ((option & make_constituent(number)) == 0) continue;
      ++count;
      value = number + 1;
    }
    return static_cast<cobweb::Value>(count < 2 ? value : constituent_count + (count == 2 ? 1 : 2));
  }

  static cobweb::Value encode_part_of_speech(Tag tag) {
    if (tag == Tag::none) return 1;
    if (syntax::is_between(tag, Tag::nn, Tag::prp)) return 2;
    if (tag == Tag::comma) return 3;
    if (tag == Tag::in || tag == Tag::to) return 4;
    if (syntax::is_verb(tag)) return 5;
    return tag == Tag::cc ? 6 : tag >= Tag::nfp ? 7 : 0;
  }

  const syntax::Sentence* sentence_ = nullptr;
  std::size_t pronoun_ = 0;
  Case probe_;
  Constituents present_ = 0;
  syntax::Index phrase_indices_[constituent_count] = {};
};

}  // namespace detail::cases
WHOM_END_NAMESPACE
