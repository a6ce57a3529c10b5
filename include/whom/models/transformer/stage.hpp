// The large model's part of an engine, built in the caller's buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

#include "whom/coref/linker.hpp"
#include "whom/models/large_stage.hpp"
#include "whom/models/load.hpp"
#include "whom/models/transformer/read_ahead.hpp"
#include "whom/models/transformer/transformer_model.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

/// A bump allocator over a buffer.
class Arena {
 public:
  static constexpr std::size_t alignment = alignof(nn::Row);

  template <class Item>
  static constexpr std::size_t compute_size(std::size_t count) {
    return (count * sizeof(Item) + alignment - 1) / alignment * alignment;
  }

  explicit Arena(void* buffer) : next_(static_cast<unsigned char*>(buffer)) {
    next_ += (alignment - reinterpret_cast<std::uintptr_t>(buffer) % alignment) % alignment;
  }

  template <class Item>
  void* allocate_bytes(std::size_t count) {
    next_ += compute_size<Item>(count);
    return next_ - compute_size<Item>(count);
  }

  template <class Item>
  Slice<Item> allocate_array(std::size_t count) {
    auto* items = static_cast<Item*>(allocate_bytes<Item>(count));
    for (std::size_t index = 0; index < count; ++index) new (items + index) Item;
    return {items, count};
  }

 private:
  unsigned char* next_;
};

class TransformerStage final : public models::LargeStage {
 public:
  static constexpr std::size_t compute_size(std::size_t threads) {
    const std::size_t words = ReadAhead::compute_word_capacity(threads);
    return Arena::alignment + Arena::compute_size<TransformerStage>(1) + Arena::compute_size<syntax::Word>(words) +
           Arena::compute_size<syntax::Phrase>(words) + Arena::compute_size<QueuedSentence>(words) +
           Arena::compute_size<EncodedWindow>(threads) + Arena::compute_size<TokenPrediction>(words) +
           Arena::compute_size<coref::ClusterSlot>(cluster_capacity);
  }

  /// `model` must be large, and `buffer` must have the size that `compute_size` gives for the threads.
  static TransformerStage* build_stage(void* buffer, const Model& model, nn::Encode encode, Threads threads) {
    Arena arena(buffer);
    void* address = arena.allocate_bytes<TransformerStage>(1);
    return new (address) TransformerStage(arena, model, encode, threads);
  }

  void reset() override { read_ahead_.reset(); }

  void record_token(std::string_view token) override { read_ahead_.get_stream().record_spelling(token, false); }

  const syntax::Sentence* read_sentence(syntax::Reader& reader, const Vocabulary* vocabulary) override {
    const syntax::Sentence* sentence = read_ahead_.pop_sentence();
    for (bool has_more = true; sentence == nullptr && has_more; sentence = read_ahead_.pop_sentence())
      has_more = read_ahead_sentence(reader, vocabulary);
    return sentence;
  }

  std::uint64_t get_start_or(std::uint64_t fallback) const override { return read_ahead_.get_start_or(fallback); }

  coref::LinkingStage* attach_observer(coref::DocumentObserver* observer, Slice<coref::ClusterSlot> slots) override {
    linker_.get_document().observer = observer;
    linker_.get_document().set_slots(slots.size() > slots_.size() ? slots : slots_);
    return &linker_;
  }

  bool get_recent_phrase(std::size_t back, Extent& phrase, std::uint32_t& head_hash) const override {
    const coref::MentionHistory& history = linker_.get_document().mentions;
    if (back >= history.get_size()) return false;
    const Mention& mention = history[history.get_end() - 1 - static_cast<std::uint32_t>(back)];
    const bool is_noun = mention.kind != MentionKind::pronoun && mention.attributes.phrases.conjunct_count == 0 &&
                         mention.attributes.cluster;
    phrase = is_noun ? mention.attributes.phrases.first : Extent{};
    head_hash = mention.attributes.head_hash;
    return true;
  }

 private:
  /// It is used unless a tracker has more slots.
  static constexpr std::size_t cluster_capacity = 4096;

  TransformerStage(Arena& arena, const Model& model, nn::Encode encode, Threads threads)
      : model_(model),
        tables_(read_tables(model)),
        slots_(arena.allocate_array<coref::ClusterSlot>(cluster_capacity)),
        read_ahead_(tables_, encode, threads, allocate_queue(arena, ReadAhead::compute_word_capacity(threads.count)),
                    arena.allocate_array<EncodedWindow>(threads.count).data(),
                    arena.allocate_array<TokenPrediction>(ReadAhead::compute_word_capacity(threads.count))),
        transformer_(model_, tables_, read_ahead_),
        linker_(transformer_, slots_, history_) {
    linker_.get_document().lexicon = model.get_lexicon();
    const nn::Bytes nicknames = model.section(models::section::nicknames);
    linker_.get_document().nicknames =
        coref::NicknameTable({reinterpret_cast<const char*>(nicknames.data()), nicknames.size()});
    linker_.get_document().policy = tables_.policy;
  }

  /// `Model::load` has verified them.
  static models::TransformerTables read_tables(const Model& model) {
    models::TransformerTables tables;
    models::read_transformer_tables(model.get_tables(), false, tables);
    return tables;
  }

  static SentenceQueue allocate_queue(Arena& arena, std::size_t words) {
    return {arena.allocate_array<syntax::Word>(words), arena.allocate_array<syntax::Phrase>(words).data(),
            arena.allocate_array<QueuedSentence>(words).data()};
  }

  /// False if the reader has no sentence.
  bool read_ahead_sentence(syntax::Reader& reader, const Vocabulary* vocabulary) {
    syntax::Sentence* sentence = reader.read_sentence_with_prefetch(
        model_.get_lexicon(),
        [this](std::string_view token, bool continues) { read_ahead_.get_stream().record_spelling(token, continues); });
    if (sentence != nullptr) {
      syntax::analyse_sentences(model_, vocabulary, *sentence);
      read_ahead_.add_sentence(*sentence);
    } else if (reader.is_finishing()) {
      read_ahead_.finish_document();
    } else {
      read_ahead_.advance_to(reader.get_lowest_pending_offset());
    }
    return sentence != nullptr;
  }

  Model model_;
  models::TransformerTables tables_;
  Slice<coref::ClusterSlot> slots_;
  ReadAhead read_ahead_;
  TransformerModel transformer_;
  Mention history_[TransformerModel::history_capacity];
  coref::Linker linker_;
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
