// Makes a sentence's mentions from the predictions of the mention, span, name and type heads.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/document.hpp"
#include "whom/coref/phrase_mentions.hpp"
#include "whom/models/transformer/read_ahead.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

/// A token's mention, by token number. Only the latest are kept.
class TokenMentions {
 public:
  void reset() { end_ = 0; }
  std::uint64_t get_end() const { return end_; }

  void add_tokens(std::size_t count) {
    for (; count > 0; --count) mentions_[end_++ % capacity] = coref::invalid_mention;
  }
  void set_mention(std::uint64_t token, std::uint32_t mention) { mentions_[token % capacity] = mention; }
  /// The mention that it heads, or else the smallest in which it precedes the head. Or `invalid_mention`.
  std::uint32_t find_mention(std::uint64_t token) const {
    return token < end_ && end_ - token <= capacity ? mentions_[token % capacity] : coref::invalid_mention;
  }

 private:
  static constexpr std::size_t capacity = 2048;

  std::uint64_t end_ = 0;
  std::uint32_t mentions_[capacity];
};

class MentionDetector {
 public:
  MentionDetector(const models::TransformerTables& tables, const ReadAhead& predictions, coref::Document& document,
                  TokenMentions& tokens)
      : tables_(tables),
        predictions_(predictions),
        document_(document),
        sentence_(*document.sentence),
        tokens_(tokens),
        first_token_(tokens.get_end()) {}

  void detect_mentions() {
    tokens_.add_tokens(sentence_.words.size());
    if (tables_.detects_mentions()) {
      add_predicted_mentions();
    } else {
      coref::add_phrase_mentions(document_);
    }
    map_tokens();
  }

  /// The token whose prediction holds a mention's antecedents: its head, or a coordination's conjunction.
  static std::size_t find_query_word(const syntax::Sentence& sentence, const Mention& mention) {
    std::size_t word = mention.attributes.head_word;
    if (mention.attributes.phrases.conjunct_count == 0 || mention.kind == MentionKind::pronoun) return word;
    while (word > mention.attributes.first_word && !syntax::is_conjunction(sentence.words[word].get_closed_class()))
      --word;
    return word;
  }

 private:
  const TokenPrediction& get_prediction(std::size_t word) const {
    return predictions_.get_prediction(first_token_ + word);
  }

  std::size_t clamp_to_sentence(std::size_t word, std::int16_t offset) const {
    return static_cast<std::size_t>(nn::clamp_i32(static_cast<std::int32_t>(word) + offset, 0,
                                                  static_cast<std::int32_t>(sentence_.words.size() - 1)));
  }

  coref::WordSpan get_span(std::size_t head) const {
    const TokenPrediction& prediction = get_prediction(head);
    const std::size_t first = clamp_to_sentence(head, prediction.span_start);
    const std::size_t last = clamp_to_sentence(head, prediction.span_end);
    return {first < head ? first : head, head, last > head ? last : head};
  }

  /// The entity types are GUM's, whose first three are these.
  static EntityKind get_entity_kind(const TokenPrediction& prediction) {
    constexpr EntityKind kinds[] = {EntityKind::person, EntityKind::place, EntityKind::organization};
    const bool is_ace = prediction.ace >= probability_scale / 2;
    return is_ace ? kinds[prediction.ace_type] : EntityKind::thing;
  }

  void add_predicted_mentions() {
    std::size_t conjunctions[syntax::max_sentence_words];  // By the head of their last conjunct.
    for (std::size_t word = 0; word < sentence_.words.size(); ++word) conjunctions[word] = syntax::invalid_index;
    for (std::size_t word = 0; word < sentence_.words.size(); ++word) {
      const TokenPrediction& prediction = get_prediction(word);
      if (!syntax::is_conjunction(sentence_.words[word].get_closed_class())) {
        add_word_mention(word);
      } else if (prediction.conjunct_count > 1 && prediction.conjuncts[prediction.conjunct_count - 1] > 0) {
        conjunctions[clamp_to_sentence(word, prediction.conjuncts[prediction.conjunct_count - 1])] = word;
      }
      if (conjunctions[word] != syntax::invalid_index) add_coordination(conjunctions[word], word);
    }
  }

  bool is_name(std::size_t word) const {
    return get_prediction(word).has_key && get_prediction(word).name >= probability_scale / 2;
  }
  bool is_personal_name(std::size_t word) const {
    return is_name(word) && get_entity_kind(get_prediction(word)) == EntityKind::person;
  }

  /// "Emma" is no mention of its own in "Emma Hale", nor is "Mrs." in "Mrs. Hale", nor "New" in "New Zealand".
  bool is_inside_name(std::size_t word) const {
    const syntax::Word& own = sentence_.words[word];
    const std::size_t next = word + 1;
    const bool is_honorific = !is_one_of(coref::classify_title(own), coref::Title::none, coref::Title::other);
    if (is_honorific && sentence_.get_word(next).shape == text::Shape::capitalised) return true;
    if (next >= sentence_.words.size() || get_prediction(next).mention < tables_.min_mention || !is_name(next) ||
        get_span(next).first > word)
      return false;
    if (!is_personal_name(next)) return is_name(word) && own.lexeme.is_listed() && own.lexeme.get_name_frequency() < 3;
    return is_personal_name(word) || syntax::is_first_name(own) || get_prediction(word).mention < tables_.min_mention;
  }

  void add_word_mention(std::size_t word) {
    const TokenPrediction& prediction = get_prediction(word);
    const coref::WordSpan& label = document_.turn_label;
    const bool is_certain = prediction.mention >= tables_.min_mention;
    const Form own_form = sentence_.words[word].get_form();
    const Form form = is_pronoun(own_form) ? own_form : coref::find_participant_form(sentence_, word);
    if (label.first != syntax::invalid_index && word >= label.first && word <= label.head) {
      if (word == label.head) document_.add_mention(coref::make_label_mention(sentence_, label));
    } else if (is_pronoun(form)) {
      // A demonstrative "that" is a mention, and a relative pronoun is not.
      if (is_relative(form) && !(form == Form::that && is_certain)) return;
      Mention mention = coref::make_pronoun_mention(sentence_, word, form);
      mention.attributes.is_tentative = !is_certain && !is_he_or_she(form);
      if (!is_he_or_she(form)) mention.attributes.kind = get_entity_kind(prediction);
      document_.add_mention(mention);
    } else if (prediction.has_key && sentence_.words[word].tag != Tag::opening_quote &&
               sentence_.words[word].tag != Tag::closing_quote && !is_inside_name(word)) {
      add_noun_mention(get_span(word), is_certain);
    }
  }

  /// The name head also accepts forms of address, such as "sir" and "old man", which mean someone else in each scene.
  bool is_common_phrase(coref::WordSpan span) const {
    const syntax::Word& head = sentence_.words[span.head];
    if (span.first == span.head && head.hash == syntax::constant_hash<text::hash_word("sir")>) return true;
    if (head.shape != text::Shape::lower || !(head.lexeme.is_common_noun() || syntax::is_title(head))) return false;
    for (const syntax::Word& word : coref::Words(sentence_.words.data() + span.first, span.head - span.first)) {
      if (syntax::is_capitalised(word) && coref::is_tagged_as_name(word)) return false;
    }
    return true;
  }

  void add_noun_mention(coref::WordSpan span, bool is_certain) {
    const TokenPrediction& prediction = get_prediction(span.head);
    const bool is_named = is_certain && is_name(span.head) && !is_common_phrase(span);
    Mention mention = coref::make_noun_mention(
        sentence_, span, coref::fit_headed_phrase(sentence_, span.first, span.head, is_named), is_named);
    mention.attributes.kind = get_entity_kind(prediction);
    mention.attributes.is_tentative = !is_certain;
    document_.add_mention(mention);
  }

  /// Its conjuncts are the last mentions that were added.
  void add_coordination(std::size_t conjunction, std::size_t last_head) {
    const TokenPrediction& prediction = get_prediction(conjunction);
    coref::WordSpan span = {syntax::invalid_index, syntax::invalid_index, last_head};
    Antecedents conjuncts;
    for (const std::int16_t offset : Slice<const std::int16_t>(prediction.conjuncts, prediction.conjunct_count)) {
      const std::size_t head = clamp_to_sentence(conjunction, offset);
      const coref::WordSpan own = get_span(head);
      const Extent& word = sentence_.words[head].extent;
      const coref::HeadedPhrase phrase =
          coref::fit_headed_phrase(sentence_, own.first, head, get_prediction(head).name >= probability_scale / 2);
      const bool is_repeat =
          !conjuncts.empty() && conjuncts[conjuncts.size() - 1].head_start() >= phrase.extent.head_start();
      // The pointer also finds the conjuncts of "hot and dry", or of "she answered and laughed".
      const bool is_nominal = get_prediction(head).has_key || syntax::is_noun(sentence_.words[head].tag);
      if (is_repeat || !is_nominal || sentence_.words[head].shape == text::Shape::punctuation) continue;
      if (conjuncts.empty()) span = {own.first, head, last_head};
      conjuncts.add(phrase.extent.length != 0 ? phrase.extent : word);
    }
    if (conjuncts.size() < 2) return;
    const coref::WordSpan whole = prediction.has_key ? get_span(conjunction) : span;
    span = {whole.first < span.first ? whole.first : span.first, span.head,
            whole.last > last_head ? whole.last : last_head};
    Mention mention =
        coref::make_coordination_mention(sentence_, span, last_head, document_.mentions.store_phrases(conjuncts));
    mention.attributes.kind = get_entity_kind(prediction.has_key ? prediction : get_prediction(last_head));
    mention.attributes.is_tentative = prediction.mention < tables_.min_mention;
    document_.add_mention(mention);
  }

  /// A pointer may choose any word of a name.
  void map_tokens() {
    for (std::uint32_t number = document_.first_mention; number != document_.mentions.get_end(); ++number) {
      const Mention& mention = document_.mentions[number];
      const std::size_t head = find_query_word(sentence_, mention);
      tokens_.set_mention(first_token_ + head, number);
      for (std::size_t word = mention.attributes.first_word; head == mention.attributes.head_word && word < head;
           ++word) {
        if (tokens_.find_mention(first_token_ + word) == coref::invalid_mention)
          tokens_.set_mention(first_token_ + word, number);
      }
    }
  }

  const models::TransformerTables& tables_;
  const ReadAhead& predictions_;
  coref::Document& document_;
  const syntax::Sentence& sentence_;
  TokenMentions& tokens_;
  std::uint64_t first_token_;
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
