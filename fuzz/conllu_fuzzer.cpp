// Any bytes as CoNLL-U: the command's input and output, and the answers that the annotation gives.
#include <cstddef>
#include <cstdint>

#include "../examples/conllu/gold.hpp"
#include "support/command.hpp"

namespace {

using fuzz::require;

void check_items(const std::vector<conllu::Item>& items, const conllu::Document& document) {
  for (const conllu::Item& item : items) {
    require(item.start <= item.end && item.end <= document.text.size(), "a pronoun lies in the text");
    require(conllu::is_correct({}, item) == item.answers.empty(), "none is right only where there is no answer");
    for (const conllu::Answer& answer : item.answers) {
      for (const conllu::Group& group : answer) {
        for (const conllu::Span head : group) require(head.end <= item.start, "an answer precedes its pronoun");
      }
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  fuzz::check_command(fuzz::to_text(data, size), cli::InputKind::conllu, rng);
  fuzz::ChunkSource source(fuzz::to_text(data, size), rng);
  conllu::DocumentReader<cli::SourceBlocks<fuzz::ChunkSource>> reader(source, "in");
  fuzz::is_accepted([&] {
    for (conllu::Document document; reader.read_document(document);) {
      check_items(conllu::collect_relative_items(document), document);
      check_items(conllu::collect_personal_items(document, rng.generate_index(2) == 0), document);
      conllu::read_gold_clusters(document);
      check_items(conllu::collect_marked_items(document), document);
    }
  });
  return 0;
}
