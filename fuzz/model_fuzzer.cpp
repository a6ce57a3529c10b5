// Bytes offered as a model: as they come, and as edits to the default model with its checksums repaired.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/items.hpp"
#include "support/setup.hpp"

namespace {

using fuzz::require;
using whom::Status;
using whom::detail::nn::Sections;

std::size_t get_directory_end() {
  return Sections::header_bytes +
         Sections(whom::default_model().bytes().data()).get_section_count() * Sections::entry_bytes;
}

void repair_checksums(std::vector<unsigned char>& bytes) {
  using whom::detail::compute_checksum;
  const std::size_t end = get_directory_end();
  for (std::size_t position = Sections::header_bytes; position < end; position += Sections::entry_bytes) {
    const std::uint64_t offset = whom::detail::load_u32(&bytes[position + Sections::entry_start_offset]);
    const std::uint32_t size = whom::detail::load_u32(&bytes[position + Sections::entry_size_offset]);
    if (offset + size <= bytes.size())
      whom::detail::store_u32(&bytes[position + Sections::entry_checksum_offset],
                              compute_checksum(bytes.data() + offset, size));
  }
  whom::detail::store_u32(&bytes[Sections::checksum_offset],
                          compute_checksum(&bytes[Sections::count_offset], end - Sections::count_offset));
}

void try_load(const std::vector<unsigned char>& bytes, std::string_view text, const fuzz::Setup& setup) {
  whom::Model model;
  if (whom::Model::load(bytes.data(), bytes.size(), model) != Status::ok) {
    require(!model.loaded(), "a failed call changes nothing");
    return;
  }
  require(model.bytes().data() == bytes.data() && model.bytes().size() == bytes.size(), "a model is used in place");
  fuzz::HeapResolver resolver(setup, model);
  fuzz::resolve_whole(resolver.engine, text);
}

/// Each edit is six bytes: a section or the directory, an offset in it, the logarithm of a length, a stride and a
/// value.
void apply_edit(std::vector<unsigned char>& bytes, const unsigned char* edit) {
  const unsigned char* file = whom::default_model().bytes().data();
  const Sections sections(file);
  const std::size_t number = edit[0] % (sections.get_section_count() + 1);
  const whom::Slice<const unsigned char> directory(file, get_directory_end());
  const auto part =
      number < sections.get_section_count() ? sections.find_section(sections.get_name(number)) : directory;
  const auto start = static_cast<std::size_t>(part.data() - file);
  const std::size_t end = start + part.size();
  const std::size_t stride = 1 + edit[4] % 8U;
  std::size_t offset = start + part.size() * whom::detail::load_u16(edit + 1) / 65536;
  for (std::size_t count = std::size_t{1} << (edit[3] % 18U); count > 0 && offset < end; --count, offset += stride) {
    bytes[offset] = edit[5];
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t edit_bytes = 6;
  constexpr std::size_t max_edits = 8;
  fuzz::RandomGenerator rng(data, size);
  const fuzz::Setup setup(rng);
  std::string_view edits = fuzz::to_text(data, size);
  const std::string_view text = fuzz::consume_field(edits, '\n');
  try_load({data, data + size}, text, setup);

  const auto original = whom::default_model().bytes();
  std::vector<unsigned char> bytes(original.begin(), original.end());
  for (std::size_t number = 0; number < std::min(max_edits, edits.size() / edit_bytes); ++number) {
    apply_edit(bytes, data + (size - edits.size()) + number * edit_bytes);
  }
  repair_checksums(bytes);
  try_load(bytes, text, setup);
  try_load({bytes.data(), bytes.data() + rng.generate_index(rng.generate_index(2) == 0 ? 64 : bytes.size())}, text,
           setup);
  return 0;
}
