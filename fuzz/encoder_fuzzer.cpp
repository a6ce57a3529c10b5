// A large model with a damaged encoder, on any text: chunks and threads give the links of the whole.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>

#include "support/chunk_source.hpp"
#include "support/items.hpp"
#include "support/large.hpp"
#include "support/tiny_encoder.hpp"

namespace {

using fuzz::require;
using whom::Status;

/// Each edit is a section, an offset in two bytes, and a value. Half of them are in the settings.
train::SectionMap apply_edits(train::SectionMap sections, std::string_view edits) {
  for (; edits.size() >= 4; edits.remove_prefix(4)) {
    const auto* edit = reinterpret_cast<const unsigned char*>(edits.data());
    const auto index = static_cast<std::ptrdiff_t>(edit[0] / 2U % sections.size());
    train::Bytes& bytes = edit[0] % 2 == 0 ? sections["encoder"] : std::next(sections.begin(), index)->second;
    bytes[whom::detail::load_u16(edit + 1) % bytes.size()] = edit[3];
  }
  return sections;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  const fuzz::Setup setup(rng);
  std::string_view edits = fuzz::to_text(data, size);
  const std::string text =
      fuzz::expand_repeats(fuzz::consume_field(edits, '\0'), rng.generate_index(32) == 0 ? 40000 : 600);
  const fuzz::TinyEncoder tiny(static_cast<std::uint32_t>(1 + rng.generate_index(8)));
  train::SectionMap encoder =
      apply_edits(rng.generate_index(4) == 0 ? tiny.get_format_2_sections() : tiny.get_sections(), edits);
  if (rng.generate_index(16) == 0) encoder["encoder"].resize(rng.generate_index(encoder["encoder"].size()));
  const train::Bytes bytes = fuzz::make_large_model(encoder);
  whom::Model model;
  if (whom::Model::load(bytes.data(), bytes.size(), model) != Status::ok) return 0;

  fuzz::LargeHeapResolver one(setup, model, 1);
  fuzz::LargeHeapResolver several(setup, model, 1 + rng.generate_index(3));
  const auto markup = static_cast<whom::Markup>(rng.generate_index(4));
  require(one.engine.set_markup(markup) == Status::ok && several.engine.set_markup(markup) == Status::ok,
          "a markup is taken between documents");
  require(fuzz::resolve_chunks(several.engine, text, rng) == fuzz::resolve_whole(one.engine, text),
          "pieces and threads give the links of the whole");
  return 0;
}
