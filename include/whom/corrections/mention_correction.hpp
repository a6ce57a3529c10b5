// Turns offsets into a lesson for a mention or for a quotation's speaker, while an engine reads the document.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/document.hpp"
#include "whom/corrections/memory.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// The mention of the current sentence whose head is this word, or else the shortest noun phrase that contains it.
/// With `is_group`, the coordination whose last conjunct that is. `invalid_mention` if there is none.
inline std::uint32_t find_word_mention(const coref::Document& document, std::size_t word, bool is_group = false) {
  const coref::MentionHistory& mentions = document.mentions;
  const auto is_coordination = [&](std::uint32_t number) {
    return mentions[number].kind != MentionKind::pronoun && mentions[number].attributes.phrases.conjunct_count != 0;
  };
  std::uint32_t found = coref::invalid_mention;
  std::size_t min_length = SIZE_MAX;
  for (std::uint32_t number = document.first_mention; number != mentions.get_end(); ++number) {
    const coref::MentionAttributes& attributes = mentions[number].attributes;
    const bool is_head = attributes.head_word == word;
    const bool is_inside = mentions[number].kind != MentionKind::pronoun &&
                           attributes.phrases.first.contains(document.sentence->words[word].extent.start);
    const std::size_t length = is_head ? 0 : attributes.phrases.first.length;
    if (is_coordination(number) || !(is_head || is_inside) || length >= min_length) continue;
    found = number;
    min_length = length;
  }
  if (!is_group || found == coref::invalid_mention) return found;
  for (std::uint32_t number = found + 1; number != mentions.get_end(); ++number) {
    if (is_coordination(number) && mentions[number].attributes.head_word == mentions[found].attributes.head_word)
      return number;
  }
  return coref::invalid_mention;
}

class MentionCorrectionStage;

}  // namespace detail::corrections

/// Pass it to `Engine::set_pending_correction`, read the document until `is_complete`, and call `add_to`.
class MentionCorrection {
 public:
  /// `offset` is any byte of a mention's head or of a quotation's mark. `antecedents` has the head of another mention,
  /// earlier or later, or of each conjunct of a coordination; or nothing for a new entity or an unknown speaker.
  MentionCorrection(std::uint64_t offset, Slice<const std::uint64_t> antecedents)
      : offset_(offset), conjunct_count_(antecedents.size()) {
    for (const std::uint64_t antecedent : antecedents) {
      first_antecedent_ = antecedent < first_antecedent_ ? antecedent : first_antecedent_;
      last_antecedent_ = antecedent > last_antecedent_ ? antecedent : last_antecedent_;
    }
  }

  /// Whether the rest of the document can change nothing.
  bool is_complete() const { return read_end_ > offset_ && (subject_.length == 0 || read_end_ > last_antecedent_); }
  /// Whether it corrects a mention or a quotation's speaker.
  LessonKind get_kind() const { return kind_; }
  /// The mention's head, or the quotation's opening mark. Empty if `offset` has neither.
  const Extent& get_subject() const { return subject_; }
  /// The antecedent's short phrase. Empty for none.
  const Extent& get_antecedent() const { return antecedent_; }

  /// `no_pronoun` if `offset` has no mention or mark, and `not_a_candidate` if the antecedent is no other mention.
  WHOM_OUT_OF_LINE Status add_to(CaseMemory& memory, std::string_view note = {}) const {
    using detail::corrections::TargetOrder;
    if (subject_.length == 0) return Status::no_pronoun;
    if (conjunct_count_ != 0 && (antecedent_.length == 0 || target_head_ == subject_.start))
      return Status::not_a_candidate;
    Lesson lesson;
    lesson.kind = kind_;
    lesson.note = detail::corrections::truncate_note(note);
    lesson.sentence_key = anchor_.sentence_key;
    lesson.document_prefix_hash = anchor_.document_prefix_hash;
    lesson.has_passage = true;
    lesson.passage = anchor_.passage;
    lesson.target = target_;
    // A speaker's lesson applies at the start of its sentence, before any mention there has a cluster.
    const std::uint64_t applied_at = kind_ == LessonKind::speaker ? anchor_.sentence_start : subject_.start;
    if (conjunct_count_ != 0)
      lesson.target.order = target_head_ < applied_at ? TargetOrder::before : TargetOrder::after;
    return memory.add(lesson, [](std::size_t /*number*/) { return detail::corrections::Conjunct{}; });
  }

 private:
  friend class detail::corrections::MentionCorrectionStage;
  using Document = detail::coref::Document;
  using DocumentKeys = detail::corrections::DocumentKeys;
  using PendingQuote = detail::coref::PendingQuote;

  /// What identifies one word in a later reading.
  struct Anchor {
    detail::corrections::Passage passage;
    std::uint64_t sentence_start = 0;
    std::uint32_t sentence_key = 0;
    std::uint32_t document_prefix_hash = 0;
    std::uint16_t word_length = 0;
  };
  struct PastSentence {
    std::uint64_t end = 0;
    std::uint32_t key = 0;
  };
  static constexpr std::size_t max_quote_depth = 4;
  static constexpr std::size_t past_sentence_capacity = 32;

  void read_sentence(Document& document, const DocumentKeys& keys) {
    const detail::syntax::Sentence& sentence = *document.sentence;
    record_opening_marks(document, keys);
    for (std::size_t word = 0; word < sentence.words.size(); ++word) {
      if (sentence.words[word].extent.contains(offset_)) find_subject(document, keys, word);
      if (conjunct_count_ != 0 && sentence.words[word].extent.contains(last_antecedent_))
        find_target(document, keys, word);
    }
    read_end_ = sentence.words.back().extent.end();
    past_sentences_[sentence_count_++ % past_sentence_capacity] = {
        read_end_, detail::corrections::compute_sentence_key(sentence, 0)};
  }

  /// `offset_` may be a later mark of a quotation, whose lesson is still stored under its opening mark.
  void record_opening_marks(Document& document, const DocumentKeys& keys) {
    std::size_t depth = 0;
    for (const PendingQuote& quote : document.quotes.get_pending()) {
      if (!contains_offset(quote)) continue;
      if (quote.first_sentence == document.position.sentence) {
        const std::size_t word = quote.first_word - document.position.first_word;
        opening_marks_[depth % max_quote_depth] = make_anchor(*document.sentence, keys, word);
      }
      ++depth;
    }
  }

  bool contains_offset(const PendingQuote& quote) const {
    return !quote.is_dropped && quote.start <= offset_ && (quote.is_open() || offset_ < quote.end);
  }

  void find_subject(Document& document, const DocumentKeys& keys, std::size_t word) {
    const detail::syntax::Sentence& sentence = *document.sentence;
    if (detail::is_one_of(sentence.words[word].tag, Tag::opening_quote, Tag::closing_quote)) {
      std::uint64_t innermost_start = UINT64_MAX;
      for (const PendingQuote& quote : document.quotes.get_pending())
        innermost_start = contains_offset(quote) ? quote.start : innermost_start;
      for (const Anchor& mark : opening_marks_) {
        if (mark.passage.offset == innermost_start) set_subject(LessonKind::speaker, mark);
      }
    } else if (const std::uint32_t number = detail::corrections::find_word_mention(document, word);
               number != detail::coref::invalid_mention) {
      const std::size_t head = document.mentions[number].attributes.head_word;
      // Such a pronoun has a link, which takes a lesson of its own kind.
      if (!is_pronoun(sentence.words[head].get_form()))
        set_subject(LessonKind::mention, make_anchor(sentence, keys, head));
    }
  }

  void set_subject(LessonKind kind, const Anchor& anchor) {
    if (anchor.word_length == 0) return;
    kind_ = kind;
    anchor_ = anchor;
    subject_ = {anchor.passage.offset, anchor.word_length, 0, anchor.word_length};
  }

  void find_target(const Document& document, const DocumentKeys& keys, std::size_t word) {
    const bool is_group = conjunct_count_ > 1;
    const std::uint32_t number = detail::corrections::find_word_mention(document, word, is_group);
    if (number == detail::coref::invalid_mention) return;
    const Mention& mention = document.mentions[number];
    if (is_group &&
        (mention.attributes.phrases.conjunct_count != conjunct_count_ || !mention.extent.contains(first_antecedent_)))
      return;
    const std::size_t head = mention.attributes.head_word;
    const detail::corrections::Passage passage = keys.make_passage(*document.sentence, head);
    target_ = {passage.before, passage.after, document.sentence->words[head].hash, {}, is_group};
    target_head_ = passage.offset;
    antecedent_ = is_group || mention.kind == MentionKind::pronoun ? mention.extent : mention.attributes.phrases.first;
  }

  Anchor make_anchor(const detail::syntax::Sentence& sentence, const DocumentKeys& keys, std::size_t word) const {
    Anchor anchor = {keys.make_passage(sentence, word), sentence.words[0].extent.start,
                     detail::corrections::compute_sentence_key(sentence, word), keys.get_document_prefix_hash(),
                     sentence.words[word].extent.length};
    // The text from `unique_start` on is known to have no copy of this sentence.
    std::uint64_t unique_start = past_sentences_[sentence_count_ % past_sentence_capacity].end;
    const std::uint32_t key = detail::corrections::compute_sentence_key(sentence, 0);
    for (const PastSentence& past : past_sentences_) {
      if (past.key == key && past.end > unique_start) unique_start = past.end;
    }
    const std::uint64_t distance = anchor.passage.offset - unique_start;
    anchor.passage.unique_for = static_cast<std::uint32_t>(distance < max_reach ? distance : max_reach);
    return anchor;
  }

  std::uint64_t offset_;
  std::size_t conjunct_count_;
  std::uint64_t first_antecedent_ = UINT64_MAX;
  std::uint64_t last_antecedent_ = 0;
  std::uint64_t read_end_ = 0;
  LessonKind kind_ = LessonKind::mention;
  Anchor anchor_;
  Extent subject_;
  detail::corrections::Target target_;
  std::uint64_t target_head_ = 0;
  Extent antecedent_;
  Anchor opening_marks_[max_quote_depth];  // Of the quotations around `offset_`, by nesting depth.
  PastSentence past_sentences_[past_sentence_capacity];
  std::size_t sentence_count_ = 0;
};

WHOM_END_NAMESPACE
