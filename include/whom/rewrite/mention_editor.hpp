// Runs an engine that has a tracker, and reports each mention of a named entity with the edit that would name it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/rewrite/mention_reader.hpp"
#include "whom/rewrite/replacer.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

inline bool has_tracker(const Engine& engine) { return EntityAccess::get_observer(engine) != nullptr; }

/// A mention whose confidence reaches its threshold. Its views are valid only during the sink's call.
struct ResolvedMention {
  Extent extent;
  Extent edited_words;
  Extent antecedent;           ///< The latest use of `name`. Empty if it is out of reach.
  const Link* link = nullptr;  ///< Of a pronoun whose entity has no name.
  Replacement edit;            ///< Its `text` is empty if the mention takes no edit.
  std::string_view name;
  std::uint64_t scope_start = 0;
  std::uint64_t introduction_end = 0;        ///< As in `FullName`.
  std::uint64_t later_name_end = no_offset;  ///< Of a better mention to name the entity, later in the sentence.
  std::uint32_t entity = 0;
  EntityKind kind = EntityKind::unknown;
  Form form = Form::open;
  bool is_full_name = false;

  constexpr bool is_introduced_since(std::uint64_t offset) const { return introduction_end > offset; }
  /// A scope that starts the document has all the earlier text, so it needs no name.
  constexpr bool needs_name_since(std::uint64_t offset) const { return offset != 0 && !is_introduced_since(offset); }
};

class MentionEditor {
 public:
  explicit MentionEditor(RewriteOptions options) : options_(options), replacer_(options) {}

  Replacer& get_replacer() { return replacer_; }

  void reset() {
    replacer_.reset();
    queue_.clear();
    for (PendingReplacement& pending_replacement : replacements_) pending_replacement.link.pronoun = {};
    replacement_count_ = 0;
  }

  /// Reads all the engine's links. `sink(const ResolvedMention&)` returns whether its output now identifies the entity
  /// at that mention. The result does not depend on how a stream is split.
  template <class Sink>
  void read_mentions(Engine& engine, const Excerpt& text, Sink sink) {
    ReadContext read_context = {*this, engine, text, &sink, [](void* context, const ResolvedMention& mention) -> bool {
                                  return (*static_cast<Sink*>(context))(mention);
                                }};
    read_links(read_context);
  }

  std::uint64_t get_settled_offset(const Engine& engine) const {
    return queue_.is_empty() ? engine.settled() : queue_[0].sentence_start;
  }

 private:
  /// A quotation's mentions wait for its speaker over at most this many bytes of sentences.
  static constexpr std::uint64_t max_wait_bytes = 8192;
  /// A long gap between sentences discards the waiting mentions, before a stream discards their text.
  static constexpr std::uint64_t expiry_bytes = max_reach / 2;
  static constexpr std::size_t pending_capacity = 8;

  /// One call of `read_mentions`. It observes the engine's document for as long as it exists.
  struct ReadContext {
    MentionEditor& editor;
    Engine& engine;
    const Excerpt& text;
    void* sink_context;
    bool (*sink)(void* context, const ResolvedMention& mention);

    ~ReadContext() { EntityAccess::get_observer(engine)->progress_sink = nullptr; }
  };

  /// The replacement of a pronoun by a description, which only its link can give.
  struct PendingReplacement {
    Link link;
    ReplacementBuffer text;
    std::uint64_t end = 0;
    std::uint64_t later_name_end = no_offset;
    float confidence = 0;
  };

  void read_links(ReadContext& read_context) {
    coref::DocumentObserver& observer = *EntityAccess::get_observer(read_context.engine);
    observer.progress_context = &read_context;
    observer.progress_sink = [](void* context, coref::Document& document) {
      ReadContext& current = *static_cast<ReadContext*>(context);
      current.editor.read_progress(current, document);
    };
    while (const Link* link = read_context.engine.next()) prepare_replacement(read_context, *link);
    discard_expired(read_context.engine.settled());
  }

  void scan_prose(const ReadContext& read_context, const syntax::Sentence& sentence) {
    replacer_.prose_filter_.scan_sentence(sentence, sentence.get_word(0).extent.start, read_context.text,
                                          read_context.engine.markup());
  }

  void prepare_replacement(const ReadContext& read_context, const Link& link) {
    scan_prose(read_context, SentenceAccess::get_sentence(read_context.engine));
    Replacement replacement;
    if (!is_personal(link.form) || link.antecedents.empty() ||
        !replacer_.build_replacement(read_context.engine, link, read_context.text, replacement))
      return;
    // A replacement in this sentence is not overwritten, since the earliest mention matters most.
    PendingReplacement& pending_replacement = replacements_[replacement_count_ % pending_capacity];
    if (pending_replacement.link.pronoun.length != 0 &&
        pending_replacement.link.pronoun.start >= get_scope_start(RewriteScope::sentence, read_context.engine))
      return;
    ++replacement_count_;
    pending_replacement = {link, replacer_.builder_.get_buffer(), replacement.end,
                           find_cataphoric_name_end(read_context.engine, link, read_context.text),
                           replacement.confidence};
  }

  const PendingReplacement* find_replacement(const Extent& pronoun) const {
    for (const PendingReplacement& pending_replacement : replacements_) {
      if (pending_replacement.link.pronoun.start == pronoun.start && pending_replacement.link.pronoun.length != 0)
        return &pending_replacement;
    }
    return nullptr;
  }

  void discard_expired(std::uint64_t offset) {
    while (!queue_.is_empty() && queue_[0].sentence_start + expiry_bytes < offset) queue_.pop_front();
  }

  void read_progress(const ReadContext& read_context, coref::Document& document) {
    if (document.sentence == nullptr) {
      discard_expired(read_context.text.end());
      while (!queue_.is_empty()) report_oldest(read_context, document);
      return;
    }
    const syntax::Sentence& sentence = *document.sentence;
    const std::uint64_t sentence_start = sentence.get_word(0).extent.start;
    discard_expired(sentence_start);
    scan_prose(read_context, sentence);
    MentionReader reader(document, read_context.text, replacer_.prose_filter_.get_exclusions(),
                         read_context.engine.markup(), options_, read_context.engine.model().is_large());
    for (std::uint32_t number = document.first_mention; number != document.mentions.get_end(); ++number) {
      PendingMention pending;
      if (!reader.read_mention(number, pending)) continue;
      if (pending.use == MentionUse::unnamed && find_replacement(pending.extent) == nullptr) continue;
      pending.sentence_start = sentence_start;
      pending.scope_start = get_scope_start(options_.scope, read_context.engine);
      if (queue_.is_full()) report_oldest(read_context, document);
      queue_.push_back(pending);
    }
    while (!queue_.is_empty() && !must_wait(document, sentence_start)) report_oldest(read_context, document);
  }

  bool must_wait(coref::Document& document, std::uint64_t sentence_start) const {
    const PendingMention& oldest = queue_[0];
    return oldest.use == MentionUse::quoted_participant && sentence_start - oldest.sentence_start < max_wait_bytes &&
           awaits_speaker(document, oldest.cluster);
  }

  void report_oldest(const ReadContext& read_context, coref::Document& document) {
    const PendingMention& pending = queue_[0];
    coref::Cluster* cluster = document.clusters.find_cluster(pending.cluster);
    ResolvedMention mention;
    if (cluster != nullptr && describe_oldest(read_context, document, *cluster, mention) &&
        read_context.sink(read_context.sink_context, mention)) {
      const std::uint64_t offset = mention.edit.text.empty() ? pending.extent.head_start() : mention.edit.start;
      cluster->full_name.introduction_end = offset + 1;
    }
    queue_.pop_front();
  }

  /// False if the mention turns out to have no name, or too little confidence.
  bool describe_oldest(const ReadContext& read_context, coref::Document& document, const coref::Cluster& cluster,
                       ResolvedMention& mention) {
    const PendingMention& pending = queue_[0];
    const coref::FullName& name = cluster.full_name;
    mention.extent = mention.edited_words = pending.extent;
    mention.scope_start = pending.scope_start;
    mention.introduction_end = pending.is_fuller ? 0 : name.introduction_end;
    mention.entity = cluster.id;
    mention.kind = name.is_person ? EntityKind::person : cluster.kind;
    mention.form = pending.form;
    mention.edit.confidence = pending.confidence;
    if (pending.use == MentionUse::unnamed) return describe_unnamed(mention);
    if (pending.use == MentionUse::quoted_participant) {
      const coref::Cluster* own = document.clusters.find_exact(pending.cluster);
      mention.edit.confidence = own != nullptr ? coref::convert_to_float(own->participant_probability) : 0;
      if (name.size == 0 || !agrees_with_name(coref::PronounClass::i, cluster) ||
          !reaches_threshold(mention.edit.confidence, document.policy.min_chunk_speaker, options_))
        return false;
    }
    mention.name = name.get_text();
    mention.is_full_name = pending.use == MentionUse::full_name;
    const EditPlan& plan = pending.plan;
    if (plan.action == EditPlan::Action::none) return true;
    replacer_.builder_.start_replacement({plan.start}, read_context.text, read_context.engine.markup(), false);
    if (!write_edit(plan, name, read_context.text, replacer_.builder_.get_apostrophe(), edit_text_)) return true;
    mention.edit = {plan.start, plan.end, edit_text_.get_view(), mention.edit.confidence};
    const auto edited_size = static_cast<std::uint16_t>(plan.end - plan.start);
    if (pending.form == Form::open) mention.edited_words = {plan.start, edited_size, 0, edited_size};
    if (name.extent.start + expiry_bytes >= plan.start) mention.antecedent = name.extent;
    mention.later_name_end = find_later_name_end(document);
    return true;
  }

  bool describe_unnamed(ResolvedMention& mention) const {
    const PendingReplacement* pending_replacement = find_replacement(mention.extent);
    if (pending_replacement == nullptr) return false;
    mention.link = &pending_replacement->link;
    mention.edit = {pending_replacement->link.pronoun.start, pending_replacement->end,
                    pending_replacement->text.get_view(), pending_replacement->confidence};
    mention.later_name_end = pending_replacement->later_name_end;
    const std::uint64_t antecedent_end = pending_replacement->link.antecedents[0].start + 1;
    if (antecedent_end > mention.introduction_end) mention.introduction_end = antecedent_end;
    return true;
  }

  /// In "In his speech, Ruiz said", the name is the mention to complete. A full name makes any edit needless.
  std::uint64_t find_later_name_end(const coref::Document& document) const {
    const PendingMention& oldest = queue_[0];
    const coref::ClusterRef cluster = document.clusters.find_root(oldest.cluster);
    const bool yields_to_short_name = oldest.use == MentionUse::reference;
    for (std::size_t index = 1; index < queue_.get_size() && queue_[index].sentence_start == oldest.sentence_start;
         ++index) {
      const PendingMention& later = queue_[index];
      if (document.clusters.find_root(later.cluster) != cluster) continue;
      if (later.use == MentionUse::full_name) return later.extent.head_end();
      if (yields_to_short_name && later.use == MentionUse::short_name && later.plan.action == EditPlan::Action::replace)
        return later.plan.end;
    }
    return no_offset;
  }

  RewriteOptions options_;
  Replacer replacer_;
  MentionQueue queue_;
  PendingReplacement replacements_[pending_capacity];
  std::size_t replacement_count_ = 0;
  ReplacementBuffer edit_text_;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
