// Any bytes as CoNLL-2012: the command's input and output, and the gold clusters.
#include <cstddef>
#include <cstdint>

#include "../examples/cli/input/not_prose.hpp"
#include "../examples/conllu/gold.hpp"
#include "support/command.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view file = fuzz::to_text(data, size);
  fuzz::RandomGenerator rng(data, size);
  cli::looks_like_conll2012(file);
  fuzz::check_command(file, cli::InputKind::conll2012, rng);
  fuzz::ChunkSource source(file, rng);
  conllu::DocumentReader<cli::SourceBlocks<fuzz::ChunkSource>> reader(source, "in", cli::InputKind::conll2012);
  fuzz::is_accepted([&] {
    for (conllu::Document document; reader.read_document(document);) {
      for (const auto& cluster : conllu::read_gold_clusters(document)) {
        for (const auto& [span, heads] : cluster)
          fuzz::require(span.start < span.end && span.end <= document.text.size(), "a mention lies in the text");
      }
    }
  });
  return 0;
}
