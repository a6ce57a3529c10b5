// One correction, and its record in a memory. docs/memory-format.md specifies the bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "whom/core/bytes.hpp"
#include "whom/corrections/context.hpp"
#include "whom/corrections/passage.hpp"
#include "whom/corrections/target.hpp"
#include "whom/papers/cases/clause.hpp"
#include "whom/syntax/antecedents.hpp"

WHOM_BEGIN_NAMESPACE

/// The index that stands for no lesson.
inline constexpr std::size_t no_lesson = ~std::size_t{0};

using detail::cases::paper_legend;         ///< Names the attributes of Cardie's cases.
using detail::corrections::lesson_legend;  ///< Names the attributes of a pronoun's context.

/// A user's correction of one pronoun, mention or speaker. The keys and the heads are based on token hashes, which are
/// independent of the model.
struct Lesson {
  static constexpr std::size_t max_note_bytes = 80;  ///< A longer note is truncated.
  /// The `overruled` position of an answer that lies beyond the context.
  static constexpr std::uint8_t distant_position = detail::corrections::ContextAttribute::positions + 1;

  LessonKind kind = LessonKind::pronoun;
  Form form = Form::open;       ///< Only for `LessonKind::pronoun`, as are the conjuncts and the cases.
  std::size_t conjuncts = 0;    ///< 0 for "none".
  std::string_view note;        ///< The user's own bytes, valid until the memory next changes.
  detail::cases::Case close;    ///< By `lesson_legend`. Its antecedent is empty if it is far back.
  detail::cases::Case paper;    ///< By `paper_legend`.
  bool has_paper_case = false;  ///< The pronoun is relative, and the antecedent is in its clause.
  std::uint8_t attributes = detail::corrections::ContextAttribute::count;  ///< How many the release that wrote it knew.
  std::uint8_t overruled = 0;              ///< The position of the engine's own answer, or 0 for "none".
  std::uint32_t sentence_key = 0;          ///< A hash of the sentence's words, and of the pronoun's index among them.
  std::uint32_t document_prefix_hash = 0;  ///< The document up to the end of that sentence.
  bool agreed = false;                     ///< The engine gave the same answer.
  bool has_passage = false;                ///< False for a lesson of format 1.
  detail::corrections::Passage passage;
  detail::corrections::Target target;  ///< For the other kinds.

  /// Where the pronoun starts in its document, if the lesson has a passage.
  std::uint64_t offset() const { return passage.offset; }
};

namespace detail::corrections {

/// The first `Lesson::max_note_bytes` of `note`, split between characters.
inline std::string_view truncate_note(std::string_view note) {
  if (note.size() <= Lesson::max_note_bytes) return note;
  std::size_t size = Lesson::max_note_bytes;
  while (size > 0 && (static_cast<unsigned char>(note[size]) & 0xC0U) == 0x80) --size;
  return {note.data(), size};
}

/// One phrase of a lesson's antecedent.
struct Conjunct {
  static constexpr std::size_t bytes = 16;

  std::uint32_t key = 0;                       ///< The head's hash.
  Extent extent;                               ///< Its `start` counts back from the pronoun.
  syntax::Index word = syntax::invalid_index;  ///< The head's index in the pronoun's sentence, if it is there.
  std::uint8_t phrase_distance = 0;            ///< Noun phrases back from the pronoun: 1 to 64, or 0 if unknown.
  std::uint8_t phrase_check = 0;               ///< The low byte of that noun phrase's key.

  static Conjunct read_record(const unsigned char* cursor) {
    using whom::detail::load_u16;
    using whom::detail::load_u32;
    const Extent extent = {load_u32(cursor + 4) & 0x1FFFFU, load_u16(cursor + 8), load_u16(cursor + 10),
                           load_u16(cursor + 12), cursor[14]};
    return {load_u32(cursor), extent, cursor[15], static_cast<std::uint8_t>(cursor[6] >> 1U), cursor[7]};
  }
  void write_record(unsigned char* cursor) const {
    whom::detail::store_u32(cursor, key);
    whom::detail::store_u32(cursor + 4,
                            static_cast<std::uint32_t>(extent.start) | std::uint32_t{phrase_distance} << 17U);
    cursor[7] = phrase_check;
    whom::detail::store_u16(cursor + 8, extent.length);
    whom::detail::store_u16(cursor + 10, extent.head_offset);
    whom::detail::store_u16(cursor + 12, extent.head_length);
    cursor[14] = extent.traits;
    cursor[15] = word;
  }
  bool is_valid() const {
    return extent.start <= max_reach && extent.length <= extent.start && extent.head_length != 0 &&
           extent.head_offset + extent.head_length <= extent.length;
  }
};

/// A lesson's fixed part, read in place. Its conjuncts, its passage and its note are in a pool.
class LessonRecord {
 public:
  static constexpr std::size_t bytes = 80;

  explicit LessonRecord(const unsigned char* start) : bytes_(start) {}

  const unsigned char* data() const { return bytes_; }
  std::uint32_t get_sentence_key() const { return whom::detail::load_u32(bytes_); }
  std::uint32_t get_document_prefix_hash() const { return whom::detail::load_u32(bytes_ + prefix_hash_offset); }
  std::size_t get_pool_start() const { return whom::detail::load_u32(bytes_ + pool_start_offset); }
  std::size_t get_conjunct_count() const { return bytes_[conjuncts_offset]; }
  std::size_t get_note_bytes() const { return bytes_[note_bytes_offset]; }
  std::size_t get_pool_bytes() const {
    return get_passage_offset() + (has_passage() ? Passage::bytes : 0) + get_note_bytes();
  }
  /// Counted from `pool_start`.
  std::size_t get_passage_offset() const { return get_conjunct_count() * Conjunct::bytes; }
  bool has_passage() const { return (bytes_[flags_offset] & passage_flag) != 0; }
  LessonKind get_kind() const { return static_cast<LessonKind>(bytes_[flags_offset] >> kind_shift); }
  bool is_for_pronoun() const { return get_kind() == LessonKind::pronoun; }
  /// It is stored instead of the paper row, so a pronoun's lesson has none.
  Target get_target() const { return is_for_pronoun() ? Target{} : Target::read_record(bytes_ + paper_row_offset); }
  bool is_confirmation() const { return (bytes_[flags_offset] & agreed_flag) != 0; }
  std::uint8_t get_overruled_position() const { return bytes_[overruled_offset]; }
  /// How many attributes the release that wrote it knew.
  std::size_t get_attribute_count() const { return bytes_[attributes_offset]; }
  bool has_paper_case() const { return bytes_[has_paper_case_offset] != 0; }
  cases::Constituents get_constituents() const { return whom::detail::load_u16(bytes_ + constituents_offset); }
  /// One value by `lesson_legend`.
  cobweb::Value get_value(std::size_t attribute) const { return decode_value(bytes_[context_row_offset + attribute]); }
  Form get_form() const { return static_cast<Form>(get_value(ContextAttribute::pronoun) + 1); }

  cases::Case get_context_case() const {
    return read_case(context_row_offset, ContextAttribute::count, get_constituents());
  }
  cases::Case get_paper_case() const {
    if (!is_for_pronoun()) return {};
    return read_case(paper_row_offset, cases::PaperAttribute::count,
                     whom::detail::load_u32(bytes_ + paper_options_offset));
  }

  /// Whether both give the trees the same rows and tags.
  bool has_cases_of(const LessonRecord& other) const {
    return has_paper_case() == other.has_paper_case() &&
           load_u32(bytes_ + paper_options_offset) == load_u32(other.bytes_ + paper_options_offset) &&
           std::memcmp(bytes_ + paper_row_offset, other.bytes_ + paper_row_offset, bytes - paper_row_offset) == 0;
  }

  /// `legend_attribute_count` is the number of attributes in the memory's legend. The rest must be missing.
  bool is_valid(std::size_t legend_attribute_count) const {
    if (!is_for_pronoun()) {
      return get_kind() <= LessonKind::speaker && has_passage() && !is_confirmation() && get_conjunct_count() == 0 &&
             !has_paper_case() && get_note_bytes() <= Lesson::max_note_bytes &&
             Target::is_valid(bytes_ + paper_row_offset) && is_row_valid(context_row_offset, bytes, {});
    }
    return get_conjunct_count() <= max_conjuncts && get_note_bytes() <= Lesson::max_note_bytes &&
           get_overruled_position() <= Lesson::distant_position && bytes_[has_paper_case_offset] <= 1 &&
           (bytes_[flags_offset] == 0 || (bytes_[flags_offset] & ~agreed_flag) == passage_flag) &&
           get_attribute_count() <= legend_attribute_count && get_value(ContextAttribute::pronoun) != cobweb::missing &&
           is_row_valid(paper_row_offset, context_row_offset, cases::paper_schema) &&
           is_row_valid(context_row_offset, bytes, {cobweb::Schema(context_schema).data(), get_attribute_count()});
  }

  static void write_record(const Lesson& lesson, std::size_t pool_start, unsigned char* cursor) {
    std::memset(cursor, 0, bytes);
    whom::detail::store_u32(cursor, lesson.sentence_key);
    whom::detail::store_u32(cursor + prefix_hash_offset, lesson.document_prefix_hash);
    set_pool_start(cursor, pool_start);
    whom::detail::store_u32(cursor + paper_options_offset, lesson.paper.antecedent.tag());
    whom::detail::store_u16(cursor + constituents_offset, lesson.close.antecedent.phrases);
    cursor[attributes_offset] = lesson.attributes;
    cursor[overruled_offset] = lesson.overruled;
    cursor[conjuncts_offset] = static_cast<unsigned char>(lesson.conjuncts);
    cursor[note_bytes_offset] = static_cast<unsigned char>(lesson.note.size());
    cursor[has_paper_case_offset] = lesson.has_paper_case ? 1 : 0;
    if (lesson.has_passage) cursor[flags_offset] = lesson.agreed ? passage_flag | agreed_flag : passage_flag;
    for (std::size_t index = paper_row_offset; index < bytes; ++index) {
      cursor[index] =
          static_cast<unsigned char>(index < context_row_offset ? lesson.paper.values[index - paper_row_offset]
                                                                : lesson.close.values[index - context_row_offset]);
    }
    if (lesson.kind == LessonKind::pronoun) return;
    cursor[flags_offset] =
        static_cast<unsigned char>(cursor[flags_offset] | static_cast<unsigned>(lesson.kind) << kind_shift);
    lesson.target.write_record(cursor + paper_row_offset);
  }
  /// Makes the record own no bytes of the pool.
  static void clear_pooled(unsigned char* cursor) {
    cursor[conjuncts_offset] = cursor[note_bytes_offset] = cursor[flags_offset] = 0;
  }
  static void set_pool_start(unsigned char* cursor, std::size_t start) {
    whom::detail::store_u32(cursor + pool_start_offset, static_cast<std::uint32_t>(start));
  }

 private:
  static constexpr std::size_t prefix_hash_offset = 4;
  static constexpr std::size_t pool_start_offset = 8;
  static constexpr std::size_t paper_options_offset = 12;
  static constexpr std::size_t constituents_offset = 16;
  static constexpr std::size_t overruled_offset = 18;
  static constexpr std::size_t conjuncts_offset = 19;
  static constexpr std::size_t note_bytes_offset = 20;
  static constexpr std::size_t has_paper_case_offset = 21;
  static constexpr std::size_t attributes_offset = 22;
  static constexpr std::size_t flags_offset = 23;
  static constexpr std::size_t paper_row_offset = 24;
  static constexpr std::size_t context_row_offset = 48;
  static constexpr unsigned passage_flag = 1;
  static constexpr unsigned agreed_flag = 2;
  static constexpr unsigned kind_shift = 2;
  static_assert(paper_row_offset + Target::bytes == context_row_offset);
  static_assert(context_row_offset + cases::Case::max_attributes == bytes);

  static cobweb::Value decode_value(unsigned char value) {
    return value == 0xFF ? cobweb::missing : cobweb::Value{value};
  }

  cases::Case read_case(std::size_t row, std::size_t attributes, std::uint32_t options) const {
    cases::Case found;
    for (std::size_t attribute = 0; attribute < attributes; ++attribute) {
      found.values[attribute] = decode_value(bytes_[row + attribute]);
    }
    found.antecedent = cases::Options::from_tag(options);
    return found;
  }

  bool is_row_valid(std::size_t row, std::size_t end, cobweb::Schema schema) const {
    for (std::size_t attribute = 0; row + attribute < end; ++attribute) {
      const cobweb::Value found = decode_value(bytes_[row + attribute]);
      if (found != cobweb::missing && (attribute >= schema.size() || found >= schema[attribute])) return false;
    }
    return true;
  }

  const unsigned char* bytes_;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
