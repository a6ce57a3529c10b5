// Makes the small model's mentions of one sentence, with whole spans, and a record for each.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/default_value.hpp"
#include "whom/coref/phrase_mentions.hpp"
#include "whom/models/feature/clusters/networks.hpp"
#include "whom/models/feature/clusters/spans.hpp"
#include "whom/models/feature/clusters/stated_identity.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

class MentionDetector {
 public:
  MentionDetector(const ClusterNetworks& networks, coref::Document& document, MentionRecords& records,
                  DocumentStyle& style)
      : networks_(networks), document_(document), sentence_(*document.sentence), records_(records), style_(style) {}

  void detect_mentions() {
    for (const syntax::Phrase& phrase : sentence_.phrases) prefetch_head_row(sentence_.words[phrase.head]);
    // A span may include that of the next phrase, so the last is classified first.
    for (std::size_t index = sentence_.phrases.size(); index-- > 0;) classify_phrase(index);
    const coref::WordSpan& label = document_.turn_label;
    const bool has_label = label.first != syntax::invalid_index;
    if (has_label) {
      document_.add_mention(coref::make_label_mention(sentence_, label));
      create_record(document_.first_mention).kind = EntityKind::person;
    }
    for (std::size_t index = 0; index < sentence_.phrases.size(); ++index) {
      const syntax::Phrase& phrase = sentence_.phrases[index];
      if (phrase.has_flag(syntax::Phrase::finite) && sentence_.words[phrase.first].tag != Tag::md)
        style_.record_finite_verb(sentence_.words[phrase.first].tag == Tag::vbd);
      if (phrase.kind != PhraseKind::verb && !(has_label && phrase.head <= label.head)) add_phrase(index);
    }
    for (std::uint32_t number = document_.first_mention; number != document_.mentions.get_end(); ++number)
      records_[number].set_flag(MentionRecord::may_speak, may_speak(records_[number]));
  }

 private:
  struct PhraseClass {
    syntax::Index last_word;
    EntityKind kind;
    std::uint8_t anaphoricity;
    std::uint16_t complement_hash;
  };

  static bool is_company_suffix(const syntax::Word& word) {
    return static_cast<coref::Suffix>(coref::suffixes.find_group(word.hash)) == coref::Suffix::company;
  }

  static bool may_speak(const MentionRecord& mention) {
    const bool is_animate = any_of(mention.type == MentionKind::name, mention.category == syntax::Category::animal);
    return select_value(mention.type == MentionKind::pronoun, mention.pronoun != PronounClass::it,
                        any_of(mention.kind == EntityKind::person, mention.has_flag(MentionRecord::reports_speech),
                               all_of(mention.role == syntax::Role::subject, is_animate)));
  }

  void classify_phrase(std::size_t index) {
    const syntax::Phrase& phrase = sentence_.phrases[index];
    PhraseClass& result = classes_[index] = {phrase.last, EntityKind::unknown, 0, 0};
    if (!phrase.is_noun_phrase()) return;
    const std::size_t next_index = find_next_phrase(sentence_, index);
    const syntax::Phrase& next = sentence_.get_phrase(next_index);
    const Postmodifier postmodifier = classify_postmodifier(sentence_, phrase, next);
    bool is_extended = postmodifier == Postmodifier::of_phrase || postmodifier == Postmodifier::relative_clause;
    if (networks_.are_loaded())
      is_extended = run_network(
          {sentence_, phrase, sentence_.words[phrase.head], sentence_.get_word_after(phrase), next, postmodifier},
          result);
    if (phrase.is_named() && is_company_suffix(sentence_.words[phrase.head])) result.kind = EntityKind::organization;
    if (phrase.opening >= syntax::Opening::name && phrase.category == syntax::Category::person &&
        syntax::get_cue_strength(phrase.gender) >= 2 && result.kind == EntityKind::thing)
      result.kind = EntityKind::person;  // A first name or the user's own word outweighs the context.
    if (postmodifier == Postmodifier::of_phrase) {
      result.complement_hash = static_cast<std::uint16_t>(next.key | 1U);
      is_extended = is_extended || phrase.extent.end() > next.extent.start;  // "The Bank of Spain" is one name.
    }
    if (!is_extended || postmodifier == Postmodifier::none) return;
    const bool is_finite = postmodifier != Postmodifier::participle && postmodifier != Postmodifier::infinitive;
    result.last_word = postmodifier <= Postmodifier::prepositional_phrase
                           ? classes_[next_index].last_word
                           : static_cast<syntax::Index>(find_clause_end(
                                 sentence_, next.first, is_finite ? 1 : 0,
                                 phrase.role == syntax::Role::subject && !phrase.has_flag(syntax::Phrase::after_verb)));
  }

  /// The table of head words is too large to stay in the cache.
  void prefetch_head_row(const syntax::Word& head) const {
    constexpr std::size_t feature = nn::find_feature_index(phrase_features, "head");
    if (networks_.are_loaded())
      MentionNetwork(networks_.mentions).prefetch_row<phrase_features, feature>(get_head_bucket(head));
  }

  /// Returns whether the span includes the postmodifier.
  bool run_network(const PhraseContext& context, PhraseClass& result) const {
    constexpr std::int32_t anaphoricity_step = nn::row_unit * nn::output_unit / 2;
    constexpr std::int32_t even_odds_level = 10;
    if (networks_.observer != nullptr) networks_.observer->observe_phrase(context);
    const MentionNetwork network(networks_.mentions);
    const MentionNetwork::Hidden hidden = MentionNetwork::apply_relu(network.sum_features<phrase_features>(context));
    result.kind = static_cast<EntityKind>(1 + network.find_best_output(hidden, (1U << MentionOutput::kind_count) - 1));
    const std::int64_t log_odds = std::int64_t{network.compute_score(hidden, MentionOutput::later_mention)} -
                                  network.compute_score(hidden, MentionOutput::first_mention);
    const std::int64_t level = (log_odds + std::int64_t{even_odds_level} * anaphoricity_step) / anaphoricity_step;
    result.anaphoricity = static_cast<std::uint8_t>(level < 0                    ? 0
                                                    : level < anaphoricity_count ? level
                                                                                 : anaphoricity_count - 1);
    return context.postmodifier != Postmodifier::none && network.compute_score(hidden, MentionOutput::extended_span) >
                                                             network.compute_score(hidden, MentionOutput::flat_span);
  }

  MentionRecord& create_record(std::uint32_t number) {
    const Mention& mention = document_.mentions[number];
    const coref::MentionAttributes& attributes = mention.attributes;
    const coref::PendingQuote* quote = document_.quotes.find_enclosing(mention.extent.head_start());
    MentionRecord& record = records_[number] = get_default<MentionRecord>();
    record.head_hash = attributes.head_hash;
    record.word = document_.position.first_word + attributes.head_word;
    record.head_offset = static_cast<std::uint32_t>(mention.extent.head_start());
    record.sentence = static_cast<std::uint16_t>(document_.position.sentence);
    record.paragraph = static_cast<std::uint16_t>(document_.position.paragraph);
    record.quote = static_cast<std::uint16_t>(quote != nullptr ? quote->number : 0);
    record.type = mention.kind;
    record.kind = attributes.kind;
    record.pronoun = attributes.pronoun;
    record.number = attributes.number;
    record.category = attributes.category;
    record.gender = attributes.gender;
    record.noun_class =
        static_cast<std::uint8_t>(sentence_.words[attributes.head_word].lexeme.get_word_sense().get_noun_class());
    style_.record_mention(record);
    return record;
  }

  void add_phrase(std::size_t index) {
    const syntax::Phrase& phrase = sentence_.phrases[index];
    const syntax::Word& head = sentence_.words[phrase.head];
    const bool is_noun = syntax::is_noun(head.tag) && !is_pronoun(phrase.form);
    if (is_one_of(head.tag, Tag::ex, Tag::wp) && !is_personal(phrase.form)) return;
    std::uint32_t number = document_.mentions.get_end();
    if (is_noun && phrase.head > phrase.first) add_modifier_mentions(phrase);
    coref::add_phrase_mention(document_, index, classes_[index].last_word);
    for (; number != document_.mentions.get_end(); ++number) {
      MentionRecord& record = create_record(number);
      if (document_.mentions[number].attributes.phrase_index == index) {
        describe_phrase(index, record);
      } else {
        record.set_flag(MentionRecord::modifier);
        record.opening = record.type == MentionKind::name ? syntax::Opening::name : syntax::Opening::bare;
        record.modifier_bits = compute_modifier_bits(document_.mentions[number].attributes);
      }
    }
    if (phrase.has_flag(syntax::Phrase::ends_list)) add_coordination(index);
  }

  /// The mentions before a phrase's head that `add_phrase_mention` does not add: "UK" in "the UK Government", and
  /// "iodine" in "iodine deficiency".
  void add_modifier_mentions(const syntax::Phrase& phrase) {
    if (phrase.is_named()) {
      const std::size_t nickname = find_nickname(sentence_, phrase);
      if (nickname != syntax::invalid_index) return coref::add_inner_name(document_, {nickname, nickname + 1});
      return coref::add_opening_name(document_, phrase);
    }
    const std::size_t word = phrase.head - 1U;
    if (is_one_of(sentence_.words[word].tag, Tag::nn, Tag::nns) && sentence_.words[word].shape != text::Shape::upper &&
        networks_.are_loaded())
      document_.add_mention(
          coref::make_noun_mention(sentence_, {word, word, word}, coref::make_phrase(sentence_, word, word), false));
  }

  void add_coordination(std::size_t last) {
    const std::uint32_t number = document_.mentions.get_end();
    coref::add_coordination_mention(document_, last, classes_[last].last_word);
    if (number == document_.mentions.get_end()) return;
    const std::size_t first = sentence_.phrases[last].anchor;
    MentionRecord& record = create_record(number);
    record.set_flag(MentionRecord::coordination);
    record.role = sentence_.phrases[first].role;
    record.opening = sentence_.phrases[first].opening;
    if (classes_[first].kind != EntityKind::unknown) record.kind = classes_[first].kind;
    syntax::for_each_conjunct(sentence_, last,
                              [&](std::size_t index) { record.head_hash += sentence_.phrases[index].key; });
    record.head_hash = text::hash_block(0, record.head_hash, 0);
  }

  std::uint32_t compute_modifier_bits(const coref::MentionAttributes& mention) const {
    return compute_modifier_bits(mention.first_word, mention.head_word);
  }
  std::uint32_t compute_modifier_bits(std::size_t first, std::size_t head) const {
    std::uint32_t bits = 0;
    for (std::size_t index = head; index-- > first && sentence_.words[index].tag != Tag::pos;) {
      const syntax::Word& word = sentence_.words[index];
      if (word.lexeme.word_class.is_open() || word.tag == Tag::cd) bits |= compute_modifier_bit(word.hash);
    }
    return bits;
  }

  void describe_phrase(std::size_t index, MentionRecord& record) const {
    const syntax::Phrase& phrase = sentence_.phrases[index];
    const PhraseClass& result = classes_[index];
    record.opening = phrase.opening;
    record.role = phrase.role;
    record.set_flag(MentionRecord::subordinate, phrase.has_flag(syntax::Phrase::subordinate));
    record.set_flag(MentionRecord::reports_speech, reports_speech(index));
    record.set_flag(MentionRecord::recipient,
                    phrase.kind == PhraseKind::prepositional &&
                        (sentence_.get_word(phrase.preposition).is_any_of(syntax::Closed::to) ||
                         sentence_.get_word(phrase.preposition).hash == syntax::constant_hash<text::hash_word("at")>));
    if (record.type == MentionKind::pronoun) return;
    if (result.kind != EntityKind::unknown) record.kind = result.kind;
    record.anaphoricity = result.anaphoricity;
    record.complement_hash = result.complement_hash;
    record.modifier_bits = compute_modifier_bits(phrase.first, phrase.head) |
                           (phrase.last > phrase.head ? compute_modifier_bit(sentence_.words[phrase.last].hash) : 0);
    record.set_flag(MentionRecord::postmodified, result.last_word > phrase.last);
    record.set_flag(MentionRecord::vocative, (record.kind == EntityKind::person ||
                                              (phrase.is_named() && phrase.category <= syntax::Category::person)) &&
                                                 is_vocative(phrase));
  }

  /// "Ana said" or, after punctuation, "said Ana".
  bool reports_speech(std::size_t index) const {
    const syntax::Phrase& phrase = sentence_.phrases[index];
    const auto is_speech_verb = [&](std::size_t verb) {
      return sentence_.get_head(verb).lexeme.get_verb_class() == syntax::speech_verb_class;
    };
    if (phrase.kind != PhraseKind::noun || phrase.role == syntax::Role::possessor) return false;
    const syntax::Phrase& previous = sentence_.get_phrase(phrase.previous_verb);
    const bool is_inverted = previous.kind == PhraseKind::verb && previous.last + 1U == phrase.first &&
                             sentence_.get_word_before(previous).tag >= Tag::comma;
    return is_inverted ? is_speech_verb(phrase.previous_verb)
                       : phrase.role == syntax::Role::subject && is_speech_verb(phrase.next_verb);
  }

  /// The role network has seen few vocatives, so punctuation on both sides counts too.
  bool is_vocative(const syntax::Phrase& phrase) const {
    if (phrase.role == syntax::Role::vocative) return true;
    const Tag before = sentence_.get_word_before(phrase).tag;
    const bool is_bare = phrase.opening == syntax::Opening::bare || phrase.opening >= syntax::Opening::name ||
                         sentence_.words[phrase.first].hash == syntax::constant_hash<text::hash_word("my")>;
    const bool starts_clause =
        before == Tag::none || before == Tag::uh || (before >= Tag::comma && before <= Tag::opening_quote);
    const bool is_plausible = phrase.has_flag(syntax::Phrase::quoted) ||
                              (before == Tag::none && sentence_.get_word_after(phrase).tag == Tag::comma &&
                               (syntax::is_verb(sentence_.get_word_after(phrase, 2).tag) ||
                                sentence_.get_word_after(phrase, 2).tag == Tag::uh ||
                                sentence_.get_word_after(phrase, 2).is_any_of(syntax::Closed::listener)) &&
                               phrase.is_named());
    return is_bare && starts_clause && is_plausible && sentence_.get_word_after(phrase).tag >= Tag::comma;
  }

  const ClusterNetworks& networks_;
  coref::Document& document_;
  const syntax::Sentence& sentence_;
  MentionRecords& records_;
  DocumentStyle& style_;
  PhraseClass classes_[syntax::max_sentence_words];
};

}  // namespace detail::clusters
WHOM_END_NAMESPACE
