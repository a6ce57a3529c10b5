// The discourse state: the entities, the position in the text, and the entities in focus.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "whom/models/feature/entity_table.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// The latest pronoun of a kind.
struct PronounUse {
  Slot slot = no_slot;
  Slot runner_up = no_slot;
  std::uint8_t tenths = 0;  ///< The probability of each.
  std::uint8_t runner_up_tenths = 0;
  bool seen = false;
  std::uint16_t sentence = 0;
  std::uint32_t start = 0;  ///< The low bits of its offset.
};

/// The part of the state that is reset for each document.
struct Progress {
  std::uint32_t phrases_before = 0;  ///< This sentence.
  std::uint32_t phrases_after = 0;
  std::uint32_t entity_count = 0;
  std::uint16_t sentence = 0;
  std::uint16_t paragraph = 0;
  std::uint8_t subjects = 0;  ///< In this sentence so far.
  bool has_topic = false;
  Slot subject = no_slot;
  Slot main_subject = no_slot;
  Slot previous_main_subject = no_slot;
  Slot speaker = no_slot;
  Slot quoted_speaker = no_slot;  ///< Of a quotation in an earlier sentence, which this one may continue.
  /// The first subject outside quotations, of this paragraph and of the two before it.
  Slot paragraph_subjects[3] = {no_slot, no_slot, no_slot};
  PronounUse uses[4];
};

class DiscourseState : public Progress {
 public:
  explicit DiscourseState(Slice<EntitySlot> slots) : entities(slots) {}

  void reset() {
    entities.reset();
    static_cast<Progress&>(*this) = {};
  }

  void begin_sentence(const syntax::Sentence& next) {
    phrases_before = phrases_after;
    phrases_after += static_cast<std::uint32_t>(next.phrases.size());
    ++sentence;
    if (next.get_word(0).has_mark(text::Token::starts_paragraph)) {
      ++paragraph;
      paragraph_subjects[2] = paragraph_subjects[1];
      paragraph_subjects[1] = paragraph_subjects[0];
      paragraph_subjects[0] = no_slot;
    }
    update_speaker(next);
    if (subjects > 0) previous_main_subject = main_subject;
    subject = main_subject = no_slot;
    subjects = 0;
    observed_count_ = 0;
  }

  /// Moves past the next phrase, which mentions this entity or `no_slot`.
  void record_phrase_entity(Slot slot) { phrase_entities_[observed_count_++] = slot; }
  /// The entity of an already observed phrase of this sentence, or `no_slot`.
  Slot get_phrase_entity(std::size_t phrase) const {
    return phrase < observed_count_ ? phrase_entities_[phrase] : no_slot;
  }

  WHOM_HOT_INLINE MentionContext make_mention(const syntax::Sentence& current, std::size_t index) const {
    MentionContext mention = make_mention_context(current, index, subjects == 0);
    mention.phrase = phrases_before + static_cast<std::uint32_t>(index);
    mention.sentence = sentence;
    mention.paragraph = paragraph;
    return mention;
  }

  /// Clears all references to the entity whose slot it reuses.
  Slot create_entity() {
    const bool reused = entities.is_full();
    const Slot slot = entities.allocate_slot();
    if (reused && entities[slot].last.sentence == sentence) {
      redirect_slot(slot, no_slot);
    } else if (reused) {
      redirect_focus(select_value(may_be_in_focus(entities[slot]), slot, no_slot), no_slot);
    }
    std::memcpy(&entities[slot], make_opaque(&no_entity),
                sizeof no_entity);  // Assigning would use a string instruction, which is slow to start.
    entities[slot].id = ++entity_count;
    return slot;
  }

  void redirect_slot(Slot from, Slot to) {
    redirect_focus(from, to);
    for (std::size_t index = 0; index < observed_count_; ++index)
      phrase_entities_[index] = phrase_entities_[index] == from ? to : phrase_entities_[index];
  }

  EntityTable entities;

 private:
  /// A speaker continues until the paragraph ends, or the narration has another subject.
  void update_speaker(const syntax::Sentence& next) {
    if (speaker_phrase_ != syntax::invalid_index) {
      quoted_speaker = get_phrase_entity(speaker_phrase_);
    } else if (narrated_) {
      quoted_speaker = no_slot;
    }
    if (next.get_word(0).has_mark(text::Token::starts_paragraph) || sentence == 1) quoted_speaker = no_slot;
    speaker_phrase_ = coref::find_last_speaker(next);
    narrated_ = !next.get_phrase(0).has_flag(syntax::Phrase::quoted) ||
                !next.get_phrase(next.phrases.size() - 1).has_flag(syntax::Phrase::quoted);
  }

  void redirect_focus(Slot from, Slot to) {
    const auto replace_slot = [from, to](Slot& stored) { stored = stored == from ? to : stored; };
    replace_slot(subject);
    replace_slot(main_subject);
    replace_slot(previous_main_subject);
    replace_slot(speaker);
    replace_slot(quoted_speaker);
    for (Slot& stored : paragraph_subjects) replace_slot(stored);
    for (PronounUse& use : uses) {
      replace_slot(use.slot);
      replace_slot(use.runner_up);
    }
  }

  static bool may_be_in_focus(const Entity& entity) {
    return any_of(entity.subjects > 0, entity.is_sum_valid, entity.mentions > 1);
  }

  std::size_t speaker_phrase_ = syntax::invalid_index;
  bool narrated_ = false;
  std::size_t observed_count_ = 0;
  Slot phrase_entities_[syntax::max_sentence_words] = {};
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
