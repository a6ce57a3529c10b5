// A caller's tokens and phrases, one sentence a line, through the full engine and the papers' own.
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/items.hpp"
#include "support/setup.hpp"
#include "whom/resolve/paper_resolver.hpp"

namespace {

using fuzz::Answers;
using fuzz::require;
using whom::Status;

using Sentences = std::vector<std::vector<fuzz::Item>>;

/// Reads the items, and returns those that the engine accepted.
template <class Engine, class Drain>
Sentences feed_items(Engine& engine, std::string_view text, Drain drain) {
  Sentences taken;
  std::uint64_t offset = 0;
  while (!text.empty()) {
    taken.emplace_back();
    for (std::string_view line = fuzz::consume_field(text, '\n'); !line.empty(); drain()) {
      const fuzz::Item item(fuzz::consume_field(line, ' '), offset);
      if (item.add_to(engine) != Status::ok) continue;
      require(item.token.start >= offset && item.token.end > item.token.start, "offsets that go back are rejected");
      offset = item.token.end;
      taken.back().push_back(item);
    }
    require(engine.end_sentence() == Status::ok, "a sentence may end anywhere");
    drain();
  }
  engine.finish();
  drain();
  return taken;
}

void check_engine(std::string_view text, const fuzz::Setup& setup) {
  fuzz::HeapResolver resolver(setup);
  whom::Engine& engine = resolver.engine;
  Answers with_rejected;
  const Sentences taken = feed_items(engine, text, [&] { fuzz::drain_links(engine, with_rejected); });

  Answers without;
  for (const auto& sentence : taken) {
    for (const fuzz::Item& item : sentence) {
      require(item.add_to(engine) == Status::ok, "an item is taken again");
      fuzz::drain_links(engine, without);
    }
    require(engine.end_sentence() == Status::ok, "a sentence may end anywhere");
    fuzz::drain_links(engine, without);
  }
  engine.finish();
  fuzz::drain_links(engine, without);
  require(without == with_rejected, "a rejected item changes nothing");
}

void check_papers(std::string_view text, const fuzz::Setup& setup, fuzz::RandomGenerator& rng) {
  std::vector<whom::detail::syntax::Word> words(setup.words);
  std::vector<whom::detail::syntax::Phrase> phrases(setup.words);
  whom::PaperEngine engine({words.data(), words.size()}, phrases.data());
  whom::FixedCaseBase<6> base;
  engine.set_cases(&base);
  engine.set_focus(setup.focus);
  const bool ranked =
      setup.methods.relative == whom::RelativeMethod::ranked || setup.methods.plural == whom::PluralMethod::ranked;
  require((engine.set_methods(setup.methods) == Status::ok) != ranked, "the papers alone cannot rank");

  feed_items(engine, text, [&] {
    while (const whom::Link* link = engine.next()) {
      fuzz::check_phrases(link->antecedents, link->pronoun);
      const auto pick_phrase = [&] {
        return whom::detail::SentenceAccess::get_sentence(engine).get_phrase(
            rng.generate_index(whom::detail::SentenceAccess::get_pronoun_phrase(engine) + 1));
      };
      const std::uint64_t offsets[] = {pick_phrase().extent.head_start(), pick_phrase().extent.head_start()};
      const std::uint32_t before = base.cases();
      const bool taught = engine.teach(base, {offsets, rng.generate_index(3)}) == Status::ok;
      require(base.cases() == before + (taught ? 1 : 0), "teaching adds one case or none");
    }
  });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  const fuzz::Setup setup(rng);
  check_engine(fuzz::to_text(data, size), setup);
  check_papers(fuzz::to_text(data, size), setup, rng);
  return 0;
}
