// A mutable memory of lessons, in fixed storage. The index and the trees are derived from the lessons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>

#include "whom/cobweb/tree.hpp"
#include "whom/corrections/memory_view.hpp"
#include "whom/papers/cases/case_base.hpp"

WHOM_BEGIN_NAMESPACE

/// Works in a caller's buffer, which needs no alignment and must outlive it. `Engine::teach` adds to it.
class CaseMemory : public MemoryView {
 public:
  static constexpr std::size_t max_capacity = 1000000;  ///< In lessons.

  CaseMemory() = default;
  CaseMemory(const CaseMemory&) = delete;
  CaseMemory(CaseMemory&&) = delete;
  CaseMemory& operator=(const CaseMemory&) = delete;
  CaseMemory& operator=(CaseMemory&&) = delete;
  ~CaseMemory() = default;

  /// The buffer for `capacity` lessons, or 0 if there can be no such memory. Many long lists with long notes fill it
  /// sooner.
  static constexpr std::size_t bytes_needed(std::size_t capacity) {
    if (capacity == 0 || capacity > max_capacity) return 0;
    return capacity * (Record::bytes + index_entry_bytes) + get_pool_capacity(capacity) + get_tree_capacity(capacity);
  }
  /// The minimum capacity that holds these lessons.
  static std::size_t capacity_for(const MemoryView& source) {
    const std::size_t by_pool = (source.pool_size_ + pool_bytes_per_lesson - 1) / pool_bytes_per_lesson;
    const std::size_t minimum = source.pool_size_ > get_pool_capacity(source.size_) ? by_pool : source.size_;
    return minimum == 0 ? 1 : minimum;
  }

  /// Only a plain view reads saved bytes in place. A memory copies them with `load`.
  Status open(const unsigned char* bytes, std::size_t length) = delete;

  /// Starts an empty memory.
  Status init(void* buffer, std::size_t length, std::size_t capacity) {
    return init(buffer, length, MemoryView(), capacity);
  }

  /// Starts as a copy of `source`. To grow into a new buffer, pass the memory itself.
  Status init(void* buffer, std::size_t length, const MemoryView& source, std::size_t capacity) {
    const std::size_t needed = bytes_needed(capacity);
    if (buffer == nullptr) return Status::null_pointer;
    if (needed == 0 || source.overlaps_buffer(buffer, needed)) return Status::invalid_argument;
    if (length < needed) return Status::short_buffer;
    if (source.size_ > capacity || source.pool_size_ > get_pool_capacity(capacity)) return Status::full;
    buffer_ = static_cast<unsigned char*>(buffer);
    capacity_ = capacity;
    source.copy_lessons(buffer_, get_pool());
    for (const KeyKind key_kind : {KeyKind::sentence, KeyKind::passage})
      source.copy_column(key_kind, get_column(key_kind), number_bytes);
    size_ = source.size_;
    pool_end_ = pool_size_ = source.pool_size_;
    without_passage_ = source.without_passage_;
    mention_lesson_count_ = source.mention_lesson_count_;
    storage_ = {buffer_, needed};
    records_ = buffer_;
    columns_[0] = get_column(KeyKind::sentence);
    columns_[1] = get_column(KeyKind::passage);
    pool_ = get_pool();
    rebuild_trees();
    return Status::ok;
  }

  /// Validates saved bytes as `MemoryView::open` does, and becomes a copy of them.
  Status load(const unsigned char* bytes, std::size_t length) {
    MemoryView saved;
    const Status status = saved.open(bytes, length);
    return status == Status::ok ? init(buffer_, storage_.size(), saved, capacity_) : status;
  }

  std::size_t capacity() const { return capacity_; }

  /// Adds a lesson. It replaces any earlier one for the same pronoun of the same document, and keeps its index.
  /// `get_conjunct(number)` returns each `detail::corrections::Conjunct`.
  template <class ConjunctAt>
  Status add(const Lesson& taught, ConjunctAt get_conjunct) {
    if (taught.conjuncts > max_conjuncts || taught.note.size() > Lesson::max_note_bytes)
      return Status::invalid_argument;
    unsigned char written[Record::bytes];
    Record::write_record(taught, 0, written);
    const Record added(written);
    if (!added.is_valid(detail::corrections::ContextAttribute::count)) return Status::invalid_argument;

    unsigned char pooled[max_pool_bytes];  // A copy, since the lesson may come from this very pool.
    for (std::size_t number = 0; number < taught.conjuncts; ++number) {
      if (!get_conjunct(number).is_valid()) return Status::invalid_argument;
      get_conjunct(number).write_record(pooled + number * Conjunct::bytes);
    }
    if (taught.has_passage) taught.passage.write_record(pooled + added.get_passage_offset());
    unsigned char* note = pooled + added.get_pool_bytes() - taught.note.size();
    for (const char byte : taught.note) *note++ = static_cast<unsigned char>(byte);

    const std::size_t earlier = find_lesson(taught.sentence_key, taught.document_prefix_hash);
    return earlier != no_lesson ? replace_record(earlier, added, pooled) : append_record(added, pooled);
  }

  /// Adds one lesson of another memory, such as a scratch one that was taught while this one was locked.
  Status add_from(const MemoryView& source, std::size_t index) {
    Lesson copied;
    if (const Status status = source.lesson(index, copied); status != Status::ok) return status;
    return add(copied, [&](std::size_t number) { return source.get_conjunct(index, number); });
  }

  /// Removes a lesson, as if it had never been taught. The indices of later lessons decrease by one.
  Status remove(std::size_t index) {
    if (index >= size_) return Status::not_found;
    for (const KeyKind key_kind : {KeyKind::sentence, KeyKind::passage}) {
      remove_from_index(key_kind, index);
      for (std::size_t rank = 0; rank + 1 < size_; ++rank) {
        if (get_lesson_at_rank(key_kind, rank) > index)
          set_ranked(key_kind, rank, get_lesson_at_rank(key_kind, rank) - 1);
      }
    }
    release_pooled_bytes(index);
    std::memmove(get_record_bytes(index), get_record_bytes(index + 1), (size_ - 1 - index) * Record::bytes);
    --size_;
    rebuild_trees();
    return Status::ok;
  }

  void clear() {
    size_ = pool_size_ = pool_end_ = without_passage_ = mention_lesson_count_ = 0;
    if (capacity_ != 0) rebuild_trees();
  }

 private:
  using Conjunct = detail::corrections::Conjunct;
  using Passage = detail::corrections::Passage;
  using Record = detail::corrections::LessonRecord;

  /// The pool bytes per lesson: its passage, a full note and one and a half conjuncts.
  static constexpr std::size_t pool_bytes_per_lesson =
      Passage::bytes + Lesson::max_note_bytes + 3 * Conjunct::bytes / 2;
  static constexpr std::size_t max_pool_bytes =
      Passage::bytes + Lesson::max_note_bytes + max_conjuncts * Conjunct::bytes;
  static constexpr std::size_t get_pool_capacity(std::size_t capacity) {
    return capacity * pool_bytes_per_lesson + max_conjuncts * Conjunct::bytes;
  }
  /// `compact_pool` reuses this buffer for a copy of the pool.
  static constexpr std::size_t get_tree_capacity(std::size_t capacity) {
    const std::size_t trees = cobweb::bytes_needed(detail::cases::paper_schema, capacity) +
                              cobweb::bytes_needed(detail::corrections::context_schema, capacity);
    return trees > get_pool_capacity(capacity) ? trees : get_pool_capacity(capacity);
  }

  unsigned char* get_record_bytes(std::size_t index) const { return buffer_ + index * Record::bytes; }
  unsigned char* get_column(KeyKind key_kind) const {
    return get_record_bytes(capacity_) + static_cast<std::size_t>(key_kind) * capacity_ * number_bytes;
  }
  unsigned char* get_pool() const { return get_record_bytes(capacity_) + capacity_ * index_entry_bytes; }
  unsigned char* get_tree_bytes() const { return get_pool() + get_pool_capacity(capacity_); }

  Status append_record(const Record& added, const unsigned char* pooled) {
    if (size_ == capacity_ || pool_size_ + added.get_pool_bytes() > get_pool_capacity(capacity_)) return Status::full;
    if (pool_end_ + added.get_pool_bytes() > get_pool_capacity(capacity_)) {
      compact_pool();
      rebuild_trees();
    }
    store_record(size_, added, pooled);
    for (const KeyKind key_kind : {KeyKind::sentence, KeyKind::passage}) insert_into_index(key_kind, size_, size_);
    insert_into_trees(size_++);
    return Status::ok;
  }

  /// The other lessons stay where they are, so that teaching a whole file again takes linear time.
  Status replace_record(std::size_t index, const Record& added, const unsigned char* pooled) {
    if (pool_size_ - get_record(index).get_pool_bytes() + added.get_pool_bytes() > get_pool_capacity(capacity_))
      return Status::full;
    const bool same_key =
        get_record(index).is_for_pronoun() && added.is_for_pronoun() && get_record(index).has_passage() &&
        added.has_passage() &&
        get_passage(index).compute_key() == Passage::read_record(pooled + added.get_passage_offset()).compute_key();
    const bool same_cases = get_record(index).has_cases_of(added);
    const bool needs_compaction = pool_end_ + added.get_pool_bytes() > get_pool_capacity(capacity_);
    if (!same_key) remove_from_index(KeyKind::passage, index);
    if (!same_cases) remove_from_trees(index);
    release_pooled_bytes(index);
    if (needs_compaction) compact_pool();
    store_record(index, added, pooled);
    if (!same_key) insert_into_index(KeyKind::passage, index, size_ - 1);
    if (needs_compaction) {
      rebuild_trees();
    } else if (!same_cases) {
      insert_into_trees(index);
    }
    return Status::ok;
  }

  void store_record(std::size_t index, const Record& added, const unsigned char* pooled) {
    std::memcpy(get_record_bytes(index), added.data(), Record::bytes);
    Record::set_pool_start(get_record_bytes(index), pool_end_);
    std::memcpy(get_pool() + pool_end_, pooled, added.get_pool_bytes());
    pool_end_ += added.get_pool_bytes();
    pool_size_ += added.get_pool_bytes();
    mention_lesson_count_ += added.is_for_pronoun() ? 0 : 1;
    without_passage_ += added.has_passage() ? 0 : 1;
  }

  /// Leaves a gap in the pool where a lesson's bytes were.
  void release_pooled_bytes(std::size_t index) {
    pool_size_ -= get_record(index).get_pool_bytes();
    without_passage_ -= get_record(index).has_passage() ? 0 : 1;
    mention_lesson_count_ -= get_record(index).is_for_pronoun() ? 0 : 1;
    Record::clear_pooled(get_record_bytes(index));
  }

  /// It overwrites the trees.
  void compact_pool() {
    copy_lessons(buffer_, get_tree_bytes());
    std::memcpy(get_pool(), get_tree_bytes(), pool_size_);
    pool_end_ = pool_size_;
  }

  void set_ranked(KeyKind key_kind, std::size_t rank, std::size_t index) {
    detail::store_u32(get_column(key_kind) + rank * number_bytes, static_cast<std::uint32_t>(index));
  }

  /// Inserts a lesson into an index column that has `entry_count` entries.
  void insert_into_index(KeyKind key_kind, std::size_t index, std::size_t entry_count) {
    const std::size_t position = find_lower_bound(key_kind, get_sort_key(key_kind, index), entry_count);
    unsigned char* cursor = get_column(key_kind) + position * number_bytes;
    std::memmove(cursor + number_bytes, cursor, (entry_count - position) * number_bytes);
    set_ranked(key_kind, position, index);
  }

  void remove_from_index(KeyKind key_kind, std::size_t index) {
    const std::size_t position = find_lower_bound(key_kind, get_sort_key(key_kind, index), size_);
    unsigned char* cursor = get_column(key_kind) + position * number_bytes;
    std::memmove(cursor, cursor + number_bytes, (size_ - 1 - position) * number_bytes);
  }

  /// No call below can fail: the rows are valid, and each tree has capacity for every lesson.
  void insert_into_trees(std::size_t index) {
    const Record stored = get_record(index);
    if (!stored.is_for_pronoun()) return;
    if (stored.has_paper_case()) static_cast<void>(detail::cases::add_case(papers_, stored.get_paper_case()));
    const auto tag = static_cast<std::uint32_t>(index);
    cobweb::Concept leaf;
    static_cast<void>(
        lessons_.insert(stored.get_context_case().row(detail::corrections::ContextAttribute::count), tag, &leaf));
    static_cast<void>(lessons_.set_tag(leaf, tag));
  }

  void remove_from_trees(std::size_t index) {
    const Record stored = get_record(index);
    if (!stored.is_for_pronoun()) return;
    if (stored.has_paper_case())
      static_cast<void>(papers_.remove(stored.get_paper_case().row(detail::cases::PaperAttribute::count)));
    static_cast<void>(lessons_.remove(stored.get_context_case().row(detail::corrections::ContextAttribute::count)));
  }

  void rebuild_trees() {
    const std::size_t paper_bytes = cobweb::bytes_needed(detail::cases::paper_schema, capacity_);
    const std::size_t lesson_bytes = cobweb::bytes_needed(detail::corrections::context_schema, capacity_);
    static_cast<void>(papers_.init(get_tree_bytes(), paper_bytes, detail::cases::paper_schema, capacity_));
    static_cast<void>(
        lessons_.init(get_tree_bytes() + paper_bytes, lesson_bytes, detail::corrections::context_schema, capacity_));
    paper_tree_ = static_cast<const cobweb::View&>(papers_);
    lesson_tree_ = static_cast<const cobweb::View&>(lessons_);
    for (std::size_t index = 0; index < size_; ++index) insert_into_trees(index);
  }

  unsigned char* buffer_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t pool_end_ = 0;
  cobweb::Tree papers_;
  cobweb::Tree lessons_;
};

/// A memory that holds its own buffer.
template <std::size_t Capacity>
class FixedCaseMemory : public CaseMemory {
 public:
  FixedCaseMemory() { static_cast<void>(init(bytes_, sizeof bytes_, Capacity)); }

 private:
  static_assert(bytes_needed(Capacity) != 0, "the capacity is past the memory's limits");
  unsigned char bytes_[bytes_needed(Capacity)];
};

WHOM_END_NAMESPACE
