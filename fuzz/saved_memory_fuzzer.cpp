// Saved memories. Checksums are repaired first, so that mutations reach the checks behind them.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <vector>

#include "whom/resolve/tracker.hpp"

namespace {

using Bytes = std::vector<unsigned char>;

void require(bool condition) {
  if (!condition) std::abort();
}

void write_checksum(unsigned char* bytes, std::size_t size) {
  if (size >= 4) whom::detail::store_u32(bytes + size - 4, whom::detail::compute_checksum(bytes, size - 4));
}

/// The last two of the seven parts are trees, with checksums of their own.
void repair_checksums(Bytes& bytes) {
  constexpr std::size_t sizes_offset = 12;
  constexpr std::size_t parts = 7;
  std::size_t offset = sizes_offset + 4 * parts;
  for (std::size_t part = 0; part < parts && offset <= bytes.size(); ++part) {
    const std::size_t size = whom::detail::load_u32(&bytes[sizes_offset + 4 * part]);
    if (size > bytes.size() - offset) break;
    if (part >= parts - 2) write_checksum(bytes.data() + offset, size);
    offset += size;
  }
  write_checksum(bytes.data(), bytes.size());
}

Bytes save_memory(const whom::MemoryView& memory) {
  Bytes bytes(memory.saved_size());
  require(memory.save(bytes.data(), bytes.size()) == whom::Status::ok);
  require(whom::MemoryView().open(bytes.data(), bytes.size()) == whom::Status::ok);
  return bytes;
}

/// The seed's own sentences and a similar one, so that every kind of match is tried.
void resolve_with(const whom::MemoryView& memory) {
  static const auto resolver = std::make_unique<whom::Resolver>();
  static const auto tracker = std::make_unique<whom::SizedEntityTracker<64>>();
  require(whom::track_entities(*resolver, tracker.get()) == whom::Status::ok);
  resolver->set_memory(&memory);
  require(resolver->set_lesson_reach(whom::LessonReach::similar) == whom::Status::ok);
  for (const whom::RelativeMethod method :
       {whom::RelativeMethod::ranked, whom::RelativeMethod::cases, whom::RelativeMethod::cobweb}) {
    require(resolver->set_methods({method}) == whom::Status::ok);
    for (const std::string_view text :
         {"We thanked the aunt of the girl who sang.", "Anna met Beth. She smiled.",
          "Anna met Beth. \"Go home,\" said Tom.",
          "So. The cooks fed a dog and a cat. They slept. I paid the son of a man who ran."}) {
      for (const whom::Link& link : resolver->resolve(text)) {
        whom::Explanation explanation;
        require(resolver->explain(explanation) == whom::Status::ok);
        for (const whom::Extent& phrase : link.antecedents) {
          require(phrase.start < link.pronoun.start && phrase.end() <= link.pronoun.start);
          require(phrase.head_length != 0 && phrase.head_end() <= phrase.end());
        }
      }
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Bytes bytes(data, data + size);
  repair_checksums(bytes);
  whom::MemoryView view;
  if (view.open(bytes.data(), bytes.size()) != whom::Status::ok) return 0;
  require(save_memory(view) == bytes);
  resolve_with(view);

  const std::size_t capacity = whom::CaseMemory::capacity_for(view);
  Bytes buffer(whom::CaseMemory::bytes_needed(capacity));
  whom::CaseMemory memory;
  require(memory.init(buffer.data(), buffer.size(), view, capacity) == whom::Status::ok);
  for (std::size_t index = view.size(); index-- > 0;) {
    save_memory(memory);
    require(memory.remove(index / 2) == whom::Status::ok);
  }
  for (std::size_t index = 0; index < view.size(); ++index) require(memory.add_from(view, index) == whom::Status::ok);
  // The second time, each lesson replaces itself.
  for (std::size_t index = 0; index < view.size(); ++index) require(memory.add_from(view, index) == whom::Status::ok);
  save_memory(memory);
  return 0;
}
