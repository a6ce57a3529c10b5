// Applies a memory's lessons for mentions and speakers, as a step of the linker.
//
// A lesson joins two words of the text: its subject and its target. Whichever the linker reaches first stores a cluster
// under the lesson's key, and the other joins that cluster, so their distance is not limited.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/correction_stage.hpp"
#include "whom/corrections/mention_correction.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

class MentionCorrectionStage : public coref::CorrectionStage {
 public:
  /// Borrows `keys`, which must describe the linker's current sentence.
  explicit MentionCorrectionStage(const DocumentKeys& keys) : keys_(&keys) {}

  /// Both are borrowed. Null for none.
  void set_memory(const MemoryView* memory) {
    memory_ = memory;
    enable_steps();
  }
  void set_pending_correction(MentionCorrection* correction) {
    pending_ = correction;
    enable_steps();
  }

 private:
  using KeyKind = MemoryView::KeyKind;
  using ClusterRef = coref::ClusterRef;
  using Document = coref::Document;

  void enable_steps() {
    static constexpr Steps steps = {start_sentence, correct_mention, record_targets};
    set_steps(&steps);
  }

  bool has_lessons() const { return memory_ != nullptr && memory_->get_mention_lesson_count() != 0; }

  static void start_sentence(const CorrectionStage& stage, Document& document) {
    const auto& self = static_cast<const MentionCorrectionStage&>(stage);
    if (self.pending_ != nullptr) self.pending_->read_sentence(document, *self.keys_);
    if (!self.has_lessons()) return;
    for (coref::PendingQuote& quote : document.quotes.get_pending()) {
      if (quote.is_dropped || quote.first_sentence != document.position.sentence) continue;
      const std::size_t mark = quote.first_word - document.position.first_word;
      const std::size_t lesson = self.find_lesson(*document.sentence, mark, LessonKind::speaker);
      if (lesson == no_lesson) continue;
      const bool has_speaker = self.memory_->get_record(lesson).get_target().order != TargetOrder::none;
      if (has_speaker)
        quote.first_person.cluster = quote.corrected_speaker = self.require_target_cluster(document, lesson);
      quote.is_corrected = !has_speaker || quote.corrected_speaker;
    }
  }

  static ClusterRef correct_mention(const CorrectionStage& stage, Document& document, std::uint32_t number) {
    const auto& self = static_cast<const MentionCorrectionStage&>(stage);
    if (!self.has_lessons()) return {};
    std::size_t lesson = no_lesson;
    visit_words(document, number, [&](std::size_t word) {
      const std::size_t found = self.find_lesson(*document.sentence, word, LessonKind::mention);
      if (found != no_lesson && find_word_mention(document, word) == number) lesson = found;
    });
    return lesson != no_lesson ? self.require_target_cluster(document, lesson) : ClusterRef{};
  }

  static void record_targets(const CorrectionStage& stage, Document& document, std::uint32_t number) {
    const auto& self = static_cast<const MentionCorrectionStage&>(stage);
    if (!self.has_lessons() || !document.find_cluster(number)) return;
    visit_words(document, number, [&](std::size_t word) {
      const Passage passage = self.keys_->make_passage(*document.sentence, word);
      self.memory_->look_up_lessons(KeyKind::passage, passage.compute_key(), [&](std::size_t lesson) {
        const LessonRecord record = self.memory_->get_record(lesson);
        const Target target = record.get_target();
        if (target.order != TargetOrder::none && target.head_hash == document.sentence->words[word].hash &&
            target.get_passage().recurs_in(passage) && find_word_mention(document, word, target.is_group) == number)
          join_target(document, lesson, target.order, number);
        return false;
      });
    });
  }

  /// Each word that may have been the head under the model that was taught: those of the mention's short phrase.
  template <class Visit>
  static void visit_words(const Document& document, std::uint32_t number, Visit visit) {
    const Mention& mention = document.mentions[number];
    const syntax::Sentence& sentence = *document.sentence;
    const Extent phrase = mention.kind == MentionKind::pronoun ? Extent{} : mention.attributes.phrases.first;
    for (std::size_t word = mention.attributes.first_word;
         word < sentence.words.size() && sentence.words[word].extent.start < mention.extent.end(); ++word) {
      if (word == mention.attributes.head_word || phrase.contains(sentence.words[word].extent.start)) visit(word);
    }
  }

  /// A lesson of the same document comes first, and then the latest one whose passage recurs.
  std::size_t find_lesson(const syntax::Sentence& sentence, std::size_t word, LessonKind kind) const {
    std::size_t found = no_lesson;
    memory_->look_up_lessons(KeyKind::sentence, compute_sentence_key(sentence, word), [&](std::size_t lesson) {
      if (memory_->get_record(lesson).get_kind() != kind) return false;
      const Passage taught = memory_->get_passage(lesson);
      const Passage passage = keys_->make_passage(sentence, word);
      const bool has_same_tokens = taught.token_key == passage.token_key;
      if (has_same_tokens || (found == no_lesson && taught.recurs_in(passage) && !taught.may_follow(passage)))
        found = lesson;
      return has_same_tokens;
    });
    return found;
  }

  static std::uint32_t compute_key(std::size_t lesson) { return text::hash_block(0, lesson, 0x6C6573736F6EU); }

  /// A slot may have been freed since `cluster` was stored. Its id is then reused, so the entity stays the same.
  static ClusterRef restore_cluster(Document& document, ClusterRef cluster) {
    if (document.clusters.find_exact(cluster) != nullptr) return cluster;
    cluster = document.clusters.create_cluster(cluster.id);
    // A merge is reported only for a cluster with a mention, and a quotation may be reported with this id before that.
    document.clusters[cluster.index].mention_count = 1;
    return cluster;
  }

  /// The cluster that the lesson gives its subject. None if the text lacks a target that should have come before.
  ClusterRef require_target_cluster(Document& document, std::size_t lesson) const {
    const Target target = memory_->get_record(lesson).get_target();
    if (target.order == TargetOrder::before) {
      ClusterRef cluster = document.find_by_key(compute_key(lesson));
      if (!cluster && !target.is_group) cluster = find_by_head(document, target.head_hash);
      return cluster ? restore_cluster(document, cluster) : cluster;
    }
    const ClusterRef created = restore_cluster(document, {});
    document.clusters[created.index].is_distinct = true;
    if (target.order == TargetOrder::after) document.set_key(compute_key(lesson), created);
    return created;
  }

  /// The latest noun phrase with this head, for a target whose surrounding words have been edited.
  static ClusterRef find_by_head(const Document& document, std::uint32_t head_hash) {
    for (std::uint32_t back = 1; back <= document.mentions.get_size(); ++back) {
      const std::uint32_t number = document.mentions.get_end() - back;
      const Mention& mention = document.mentions[number];
      if (mention.kind != MentionKind::pronoun && mention.attributes.head_hash == head_hash &&
          mention.attributes.cluster)
        return document.find_cluster(number);
    }
    return {};
  }

  static void join_target(Document& document, std::size_t lesson, TargetOrder order, std::uint32_t number) {
    if (order == TargetOrder::before) return document.set_key(compute_key(lesson), document.find_cluster(number));
    const ClusterRef stored = document.find_by_key(compute_key(lesson));
    if (!stored) return;
    const ClusterRef subject = restore_cluster(document, stored);
    const ClusterRef target = document.find_cluster(number);
    const coref::Cluster* cluster = document.clusters.find_cluster(target);
    const bool is_distinct = cluster != nullptr && cluster->is_distinct && subject != target;
    const ClusterRef merged = document.merge_clusters(target, subject, document.mentions[number].extent);
    if (coref::Cluster* result = document.clusters.find_cluster(merged)) result->is_distinct = is_distinct;
  }

  const DocumentKeys* keys_;
  const MemoryView* memory_ = nullptr;
  MentionCorrection* pending_ = nullptr;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
