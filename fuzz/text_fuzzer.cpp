// Any bytes as plain text, Markdown and HTML: in chunks, they give the links of the whole.
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "support/chunk_source.hpp"

using fuzz::require;
using whom::Status;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  fuzz::HeapResolver resolver{fuzz::Setup(rng)};
  // Long texts are slow, so few runs get one.
  const std::string expanded =
      fuzz::expand_repeats(fuzz::to_text(data, size), rng.generate_index(64) == 0 ? 80000 : 600);
  const std::vector<char> exact(expanded.begin(), expanded.end());
  const std::string_view text(exact.data(), exact.size());
  for (const whom::Markup markup : {whom::Markup::none, whom::Markup::markdown, whom::Markup::html}) {
    require(resolver.engine.set_markup(markup) == Status::ok, "a markup is taken between documents");
    const fuzz::Answers whole = fuzz::resolve_whole(resolver.engine, text);
    require(fuzz::resolve_chunks(resolver.engine, text, rng) == whole, "pieces give the links of the whole");
  }
  return 0;
}
