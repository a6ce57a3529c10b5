// Reads, saves and validates a memory of lessons. docs/memory-format.md specifies the bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "whom/cobweb/view.hpp"
#include "whom/core/checksum.hpp"
#include "whom/core/status.hpp"
#include "whom/corrections/lesson.hpp"

WHOM_BEGIN_NAMESPACE

/// The version of the saved memory that this release writes. It reads every version from 1 up to this.
inline constexpr std::uint32_t memory_format_version = 3;

/// A read-only memory: saved bytes used in place, or the reading side of a `CaseMemory`. Threads may share one.
class MemoryView {
 public:
  /// Validates saved bytes in full and uses them in place. They need no alignment, and must outlive the view.
  /// Attributes or values that this release does not know give `unsupported_version`.
  Status open(const unsigned char* bytes, std::size_t length) {
    if (bytes == nullptr && length != 0) return Status::null_pointer;
    MemoryView opened;
    Parts parts;
    Status status = split_parts(bytes, length, parts);
    if (status == Status::ok) status = opened.attach_parts(parts);
    if (status == Status::ok) *this = opened;
    return status;
  }

  /// How many lessons it holds.
  std::size_t size() const { return size_; }
  /// How many of them are for a mention or a speaker, and so in neither tree.
  std::size_t get_mention_lesson_count() const { return mention_lesson_count_; }

  /// Lessons count from 0 in the order that their positions were first taught.
  Status lesson(std::size_t index, Lesson& found) const {
    if (index >= size_) return Status::not_found;
    const detail::corrections::LessonRecord stored = get_record(index);
    const unsigned char* note = pool_ + stored.get_pool_start() + stored.get_pool_bytes() - stored.get_note_bytes();
    found.kind = stored.get_kind();
    found.target = stored.get_target();
    found.form = stored.get_form();
    found.conjuncts = stored.get_conjunct_count();
    found.note = {reinterpret_cast<const char*>(note), stored.get_note_bytes()};
    found.close = stored.get_context_case();
    found.paper = stored.get_paper_case();
    found.has_paper_case = stored.has_paper_case();
    found.attributes = static_cast<std::uint8_t>(stored.get_attribute_count());
    found.overruled = stored.get_overruled_position();
    found.sentence_key = stored.get_sentence_key();
    found.document_prefix_hash = stored.get_document_prefix_hash();
    found.agreed = stored.is_confirmation();
    found.has_passage = stored.has_passage();
    found.passage = stored.has_passage() ? get_passage(index) : detail::corrections::Passage{};
    return Status::ok;
  }

  /// The relative pronouns' cases, by `paper_legend`. A leaf's tag is its `detail::cases::Options`.
  const cobweb::View& paper_tree() const { return paper_tree_; }
  /// The pronouns' lessons, by `lesson_legend`. A leaf's tag is the index of its latest lesson.
  const cobweb::View& lesson_tree() const { return lesson_tree_; }

  /// How many bytes `save` writes. It is 0 before the memory is opened or initialised.
  std::size_t saved_size() const {
    std::size_t total = header_bytes + checksum_bytes;
    for (std::size_t part = 0; part < part_count; ++part) total += get_part_size(part);
    return lesson_tree_.attributes() == 0 ? 0 : total;
  }

  /// Writes `saved_size()` bytes, which depend on neither the platform nor the capacity.
  Status save(unsigned char* bytes, std::size_t capacity) const {
    if (bytes == nullptr) return Status::null_pointer;
    const std::size_t total = saved_size();
    if (capacity < total) return Status::short_buffer;
    if (total == 0 || overlaps_buffer(bytes, total)) return Status::invalid_argument;
    std::memcpy(bytes, magic, sizeof magic);
    detail::store_u32(bytes + version_offset, version_);
    unsigned char* starts[part_count] = {};
    unsigned char* cursor = bytes + header_bytes;
    for (std::size_t part = 0; part < part_count; cursor += get_part_size(part++)) {
      starts[part] = cursor;
      detail::store_u32(bytes + sizes_offset + 4 * part, static_cast<std::uint32_t>(get_part_size(part)));
    }
    std::memcpy(starts[paper_legend_part], paper_legend.text().data(), get_part_size(paper_legend_part));
    std::memcpy(starts[lesson_legend_part], legend_.data(), legend_.size());
    copy_lessons(starts[records_part], starts[pool_part]);
    copy_column(KeyKind::sentence, starts[index_part], index_entry_bytes);
    copy_column(KeyKind::passage, starts[index_part] + number_bytes, index_entry_bytes);
    static_cast<void>(paper_tree_.save(starts[paper_tree_part], get_part_size(paper_tree_part)));
    static_cast<void>(lesson_tree_.save(starts[lesson_tree_part], get_part_size(lesson_tree_part)));
    detail::store_u32(cursor, detail::compute_checksum(bytes, total - checksum_bytes));
    return Status::ok;
  }

  /// These read the lessons in place. An index must be below `size()`.
  detail::corrections::LessonRecord get_record(std::size_t index) const {
    return detail::corrections::LessonRecord(records_ + index * detail::corrections::LessonRecord::bytes);
  }
  detail::corrections::Conjunct get_conjunct(std::size_t index, std::size_t number) const {
    return detail::corrections::Conjunct::read_record(pool_ + get_record(index).get_pool_start() +
                                                      number * detail::corrections::Conjunct::bytes);
  }

  /// Only for a lesson that has one.
  detail::corrections::Passage get_passage(std::size_t index) const {
    return detail::corrections::Passage::read_record(pool_ + get_record(index).get_pool_start() +
                                                     get_record(index).get_passage_offset());
  }
  /// Whether any lesson came from a memory of format 1.
  bool has_lessons_without_passage() const { return without_passage_ != 0; }

  /// The lesson for one pronoun of one document, or `no_lesson`.
  std::size_t find_lesson(std::uint32_t sentence_key, std::uint32_t document_prefix_hash) const {
    std::size_t found = no_lesson;
    look_up_lessons(KeyKind::sentence, sentence_key, [&](std::size_t index) {
      if (get_record(index).get_document_prefix_hash() == document_prefix_hash) found = index;
      return found != no_lesson;
    });
    return found;
  }

  /// What lessons are looked up by: their sentence key, or the key of their passage or of their target's.
  enum class KeyKind : std::uint8_t { sentence, passage };

  /// Calls `visit` with the index of each lesson that has this key, latest first, until it returns true.
  template <class Visit>
  void look_up_lessons(KeyKind key_kind, std::uint32_t key, Visit visit) const {
    const std::uint64_t past_key = std::uint64_t{key} << 32U | size_;
    for (std::size_t rank = find_lower_bound(key_kind, past_key, size_);
         rank-- > 0 && get_key(key_kind, get_lesson_at_rank(key_kind, rank)) == key;) {
      if (visit(get_lesson_at_rank(key_kind, rank))) return;
    }
  }

 private:
  friend class CaseMemory;

  enum Part : std::uint8_t {
    paper_legend_part,
    lesson_legend_part,
    records_part,
    index_part,
    pool_part,
    paper_tree_part,
    lesson_tree_part,
    part_count
  };
  using Parts = Slice<const unsigned char>[part_count];

  static constexpr unsigned char magic[8] = {'w', 'h', 'o', 'm', 'c', 'a', 's', 'e'};
  static constexpr std::size_t version_offset = 8;
  static constexpr std::size_t sizes_offset = 12;
  static constexpr std::size_t header_bytes = sizes_offset + std::size_t{4} * part_count;
  static constexpr std::size_t checksum_bytes = 4;
  static constexpr std::size_t number_bytes = 4;
  static constexpr std::size_t index_entry_bytes = 2 * number_bytes;

  std::size_t get_part_size(std::size_t part) const {
    switch (part) {
      case paper_legend_part: return detail::cases::paper_legend.text().size();
      case lesson_legend_part: return legend_.size();
      case records_part: return size_ * detail::corrections::LessonRecord::bytes;
      case index_part: return size_ * index_entry_bytes;
      case pool_part: return pool_size_;
      default: return (part == paper_tree_part ? paper_tree_ : lesson_tree_).saved_size();
    }
  }

  bool overlaps_buffer(const void* bytes, std::size_t length) const {
    return detail::ranges_overlap(storage_.data(), storage_.size(), bytes, length);
  }

  std::uint32_t get_key(KeyKind key_kind, std::size_t index) const {
    if (key_kind == KeyKind::sentence) return get_record(index).get_sentence_key();
    if (!get_record(index).is_for_pronoun()) return get_record(index).get_target().get_passage().compute_key();
    if (get_record(index).has_passage()) return get_passage(index).compute_key();
    return get_record(index).get_conjunct_count() != 0 ? get_conjunct(index, 0).key : 0;  // As format 1 sorted them.
  }

  /// The index has a column for each key, which lists the lessons by that key and then by age.
  std::size_t get_lesson_at_rank(KeyKind key_kind, std::size_t rank) const {
    return detail::load_u32(columns_[static_cast<std::size_t>(key_kind)] + rank * column_step_);
  }
  std::uint64_t get_sort_key(KeyKind key_kind, std::size_t index) const {
    return std::uint64_t{get_key(key_kind, index)} << 32U | index;
  }
  /// Among the first `entry_count` entries of a column, the first rank whose order is not below `order`.
  std::size_t find_lower_bound(KeyKind key_kind, std::uint64_t order, std::size_t entry_count) const {
    std::size_t low = 0;
    for (std::size_t high = entry_count; low < high;) {
      const std::size_t middle = low + (high - low) / 2;
      const bool before = get_sort_key(key_kind, get_lesson_at_rank(key_kind, middle)) < order;
      low = before ? middle + 1 : low;
      high = before ? high : middle;
    }
    return low;
  }

  void copy_column(KeyKind key_kind, unsigned char* to, std::size_t step) const {
    for (std::size_t rank = 0; rank < size_; ++rank) {
      detail::store_u32(to + rank * step, static_cast<std::uint32_t>(get_lesson_at_rank(key_kind, rank)));
    }
  }

  /// Writes the pool in the lessons' order and without gaps. The records may stay where they are.
  void copy_lessons(unsigned char* records, unsigned char* pool) const {
    using detail::corrections::LessonRecord;
    for (std::size_t index = 0, pooled = 0; index < size_; pooled += get_record(index++).get_pool_bytes()) {
      std::memcpy(pool + pooled, pool_ + get_record(index).get_pool_start(), get_record(index).get_pool_bytes());
      std::memmove(records + index * LessonRecord::bytes, get_record(index).data(), LessonRecord::bytes);
      LessonRecord::set_pool_start(records + index * LessonRecord::bytes, pooled);
    }
  }

  static Status split_parts(const unsigned char* bytes, std::size_t length, Parts& parts) {
    for (std::size_t offset = 0; offset < length && offset < sizeof magic; ++offset) {
      if (bytes[offset] != magic[offset]) return Status::foreign_format;
    }
    if (length < header_bytes + checksum_bytes) return Status::truncated;
    const std::uint32_t version = detail::load_u32(bytes + version_offset);
    if (version == 0 || version > memory_format_version) return Status::unsupported_version;
    const std::size_t end = length - checksum_bytes;
    std::size_t offset = header_bytes;
    for (std::size_t part = 0; part < part_count; ++part) {
      parts[part] = {bytes + offset, detail::load_u32(bytes + sizes_offset + 4 * part)};
      if (parts[part].size() > end - offset) return Status::truncated;
      offset += parts[part].size();
    }
    return offset == end && detail::load_u32(bytes + end) == detail::compute_checksum(bytes, end) ? Status::ok
                                                                                                  : Status::corrupt;
  }

  /// Whether the saved lines are the first lines of this release's legend.
  static bool is_legend_prefix(const detail::cases::Legend& known, Slice<const unsigned char> saved) {
    return !saved.empty() && saved.size() <= known.text().size() && saved.back() == '\n' &&
           std::memcmp(saved.data(), known.text().data(), saved.size()) == 0;
  }

  static bool open_tree(Slice<const unsigned char> saved, cobweb::Schema schema, cobweb::View& tree) {
    bool fits = tree.open(saved.data(), saved.size()) == Status::ok && tree.attributes() == schema.size();
    for (std::size_t attribute = 0; attribute < schema.size(); ++attribute) {
      fits = fits && tree.values(attribute) == schema[attribute];
    }
    return fits;
  }

  Status attach_parts(const Parts& parts) {
    if (parts[paper_legend_part].size() != get_part_size(paper_legend_part) ||
        !is_legend_prefix(detail::cases::paper_legend, parts[paper_legend_part]) ||
        !is_legend_prefix(detail::corrections::lesson_legend, parts[lesson_legend_part])) {
      return Status::unsupported_version;
    }
    const unsigned char* start = parts[0].data() - header_bytes;
    storage_ = {start, static_cast<std::size_t>(parts[lesson_tree_part].end() - start) + checksum_bytes};
    legend_ = {legend_.data(), parts[lesson_legend_part].size()};
    records_ = parts[records_part].data();
    columns_[0] = parts[index_part].data();
    columns_[1] = columns_[0] + number_bytes;
    column_step_ = index_entry_bytes;
    version_ = detail::load_u32(start + version_offset);
    pool_ = parts[pool_part].data();
    pool_size_ = parts[pool_part].size();
    size_ = parts[records_part].size() / detail::corrections::LessonRecord::bytes;
    for (std::size_t index = 0; index < size_; ++index)
      mention_lesson_count_ += get_record(index).is_for_pronoun() ? 0 : 1;
    const cobweb::Schema named(cobweb::Schema(detail::corrections::context_schema).data(),
                               detail::cases::Legend(legend_).attributes());
    const bool valid = parts[records_part].size() == get_part_size(records_part) &&
                       parts[index_part].size() == get_part_size(index_part) &&
                       open_tree(parts[paper_tree_part], detail::cases::paper_schema, paper_tree_) &&
                       open_tree(parts[lesson_tree_part], named, lesson_tree_) && validate_records() &&
                       validate_index(KeyKind::sentence) && validate_index(KeyKind::passage) && validate_tags();
    for (std::size_t index = 0; index < size_; ++index) without_passage_ += get_record(index).has_passage() ? 0 : 1;
    return valid && (version_ > 1 || without_passage_ == size_) && (version_ > 2 || mention_lesson_count_ == 0)
               ? Status::ok
               : Status::corrupt;
  }

  bool validate_records() const {
    std::size_t pooled = 0;
    for (std::size_t index = 0; index < size_; ++index) {
      const detail::corrections::LessonRecord stored = get_record(index);
      if (!stored.is_valid(lesson_tree_.attributes()) || stored.get_pool_start() != pooled) return false;
      pooled += stored.get_pool_bytes();
      if (pooled > pool_size_) return false;
      for (std::size_t number = 0; number < stored.get_conjunct_count(); ++number) {
        if (!get_conjunct(index, number).is_valid()) return false;
      }
    }
    return pooled == pool_size_;
  }

  bool validate_index(KeyKind key_kind) const {
    std::uint64_t min_order = 0;
    for (std::size_t rank = 0; rank < size_; ++rank) {
      if (get_lesson_at_rank(key_kind, rank) >= size_) return false;
      const std::uint64_t order = get_sort_key(key_kind, get_lesson_at_rank(key_kind, rank));
      if (order < min_order) return false;
      min_order = order + 1;
    }
    return true;
  }

  bool validate_tags() const {
    for (cobweb::Concept leaf = lesson_tree_.first_leaf(); leaf; leaf = leaf.next_leaf()) {
      if (leaf.tag() >= size_ || !get_record(leaf.tag()).is_for_pronoun()) return false;
    }
    return lesson_tree_.cases() == size_ - mention_lesson_count_;
  }

  Slice<const unsigned char> storage_;
  std::string_view legend_ = detail::corrections::lesson_legend.text();
  const unsigned char* records_ = nullptr;
  const unsigned char* columns_[2] = {};
  std::size_t column_step_ = number_bytes;
  const unsigned char* pool_ = nullptr;
  std::size_t size_ = 0;
  std::size_t pool_size_ = 0;  // Without the gaps that replaced lessons leave in a `CaseMemory`.
  std::size_t without_passage_ = 0;
  std::size_t mention_lesson_count_ = 0;
  std::uint32_t version_ = memory_format_version;
  cobweb::View paper_tree_;
  cobweb::View lesson_tree_;
};

WHOM_END_NAMESPACE
