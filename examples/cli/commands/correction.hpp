// Makes a lesson of the engine's latest link, and saves it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "../memory_file.hpp"
#include "../output/console.hpp"
#include "../output/report.hpp"
#include "../system/system.hpp"
#include "whom/resolve/resolver.hpp"

namespace cli {

using Offsets = std::vector<std::uint64_t>;

/// Up to `bytes` bytes on one side of `offset`, truncated at a space where there is one.
inline std::string_view get_words_before(const Passage& passage, std::uint64_t offset, std::uint64_t bytes) {
  const std::string_view text = passage.get_excerpt().between(offset - std::min(offset, bytes), offset);
  return offset <= bytes ? text : text.substr(std::min(text.find_first_of(" \n\r"), text.size() - 1) + 1);
}
inline std::string_view get_words_after(const Passage& passage, std::uint64_t offset, std::uint64_t bytes) {
  const std::string_view text =
      passage.get_excerpt().between(offset, std::min(offset + bytes, passage.get_excerpt().end()));
  return text.substr(0, text.size() < bytes ? text.find_last_not_of(" \n\r") + 1 : text.find_last_of(" \n\r"));
}

inline void write_in_context(Buffer& out, const Passage& passage, const whom::Extent& pronoun, std::uint64_t before,
                             std::uint64_t after) {
  out << Line{get_words_before(passage, pronoun.start, before)} << '[' << Line{passage.get_text(pronoun)} << ']'
      << Line{get_words_after(passage, pronoun.end(), after)};
}

/// A file's name without its directories, which may be private. A long name keeps its end.
inline std::string shorten_file_name(const std::string& file) {
  constexpr std::size_t max_size = 40;
  std::size_t start = os::find_base_name(file);
  if (file.size() - start <= max_size) return file.substr(start);
  const auto continues_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; };
  for (start = file.size() - max_size; start < file.size() && continues_character(file[start]);) ++start;
  return "..." + file.substr(start);
}

/// What `whom memory` will show: "story.txt:3:18: who -> 3:12". With the text, "story.txt:3:18: the nurse [who] came
/// -> nurse". Without the text, a `label` that is not empty replaces the corrected word.
inline std::string format_note(const Passage& passage, const whom::Link& link, bool keep_text,
                               std::string_view label = {}) {
  constexpr std::size_t capacity = whom::Lesson::max_note_bytes;
  constexpr std::string_view more = " + ...";
  Buffer note;
  note << shorten_file_name(passage.file) << ':' << passage.get_line_column(link.pronoun.start) << ": ";
  const std::size_t used_bytes = note.size() + link.pronoun.length + std::string_view("[]").size();
  Buffer answer;
  answer << " -> " << (link.antecedents.empty() ? "(none)" : "");
  for (const whom::Extent& phrase : link.antecedents) {
    const bool first = &phrase == link.antecedents.begin();
    Buffer conjunct;
    conjunct << (first ? "" : " + ");
    keep_text ? conjunct << Line{phrase.head(passage.get_excerpt().bytes)}
              : conjunct << passage.get_line_column(phrase.head_start());
    const bool fits = first || used_bytes + answer.size() + conjunct.size() + more.size() <= capacity;
    answer << (fits ? conjunct.get_view() : more);
    if (!fits) break;
  }
  const std::size_t remaining = capacity - std::min(capacity - 3, used_bytes + answer.size());
  if (keep_text) {
    write_in_context(note, passage, link.pronoun, remaining - remaining / 3, remaining / 3);
  } else {
    note << Line{label.empty() ? passage.get_text(link.pronoun) : label};
  }
  return std::string((note << answer.get_view()).get_view());
}

/// Corrects the engine's latest link. Null if the offsets are not in noun phrases within its range.
inline std::unique_ptr<Correction> correct_link(whom::Engine& engine, const Passage& passage, const whom::Link& link,
                                                const Offsets& antecedents, const Options& options) {
  const whom::Slice<const std::uint64_t> offsets(antecedents.data(), antecedents.size());
  auto correction = std::make_unique<Correction>();
  if (engine.teach(*correction, offsets) != whom::Status::ok) return nullptr;
  // The note describes the corrected link, so it goes in with a second call.
  check_status(engine.teach(*correction, offsets, format_note(passage, link, options.keep_text)), passage.file);
  return correction;
}

/// A mention's or a speaker's correction in the form of a link, to print it.
inline whom::Link convert_to_link(const whom::MentionCorrection& correction) {
  whom::Link link;
  link.pronoun = correction.get_subject();
  link.source = whom::Source::taught;
  link.confidence = 1;
  if (correction.get_antecedent().length != 0) link.antecedents.add(correction.get_antecedent());
  return link;
}

/// The engine must have read the document with `pending`. Throws `CommandError` if its offsets are not valid there.
inline std::unique_ptr<Correction> correct_mention(const whom::MentionCorrection& pending, const Passage& passage,
                                                   const Options& options) {
  const std::string_view label = pending.get_kind() == whom::LessonKind::speaker ? "speaker" : "mention";
  const std::string note = format_note(passage, convert_to_link(pending), options.keep_text, label);
  auto correction = std::make_unique<Correction>();
  check_status(pending.add_to(*correction, note), passage.file);
  return correction;
}

/// Adds to the file as it is now, which another process may have changed.
inline void save_correction(const std::string& file, const Correction& correction) {
  AtomicFileWriter writer(file);
  GrowingMemory memory(file);
  memory.add_correction(correction);
  writer.commit_memory(memory.get_cases());
}

inline void print_link(const Passage& passage, const whom::Link& link) {
  Buffer out;
  TextReporter(uses_colour()).write_report(out, {passage, link});
  write_stdout(out.get_view());
}

}  // namespace cli
