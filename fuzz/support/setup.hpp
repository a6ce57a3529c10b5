// Settings that are drawn from the input's hash, so that a seed can be plain text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include "links.hpp"

namespace fuzz {

inline std::string_view to_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

class RandomGenerator {
 public:
  RandomGenerator(const std::uint8_t* data, std::size_t size) : random_(whom::detail::compute_checksum(data, size)) {}
  std::size_t generate_index(std::size_t limit) { return random_() % limit; }

 private:
  std::minstd_rand random_;
};

/// Half of all runs use tiny capacities, so that full tables are routine.
struct Setup {
  explicit Setup(RandomGenerator& rng) {
    if (rng.generate_index(2) == 0) {
      words = 8 + rng.generate_index(rng.generate_index(4) == 0 ? 233 : 12);
      entities = 4 + rng.generate_index(rng.generate_index(4) == 0 ? 125 : 4);
    }
    if (rng.generate_index(2) == 0) {
      methods = {static_cast<whom::RelativeMethod>(rng.generate_index(4)),
                 static_cast<whom::PluralMethod>(rng.generate_index(4))};
    }
    if (rng.generate_index(4) == 0) focus = "doctors";
  }

  std::size_t words = whom::Workspace::default_words;
  std::size_t entities = whom::Workspace::default_entities;
  whom::Methods methods;
  std::string_view focus;
};

/// An engine whose arrays are apart on the heap, so that sanitizers see any access past one.
struct HeapResolver {
  explicit HeapResolver(const Setup& setup, const whom::Model& model = whom::default_model())
      : words(setup.words),
        phrases(setup.words),
        entities(setup.entities),
        engine(model, {{words.data(), words.size()}, phrases.data(), {entities.data(), entities.size()}}) {
    require(engine.set_methods(setup.methods) == Status::ok, "every pair of methods is taken");
    engine.set_focus(setup.focus);
  }

  std::vector<whom::Workspace::Word> words;
  std::vector<whom::Workspace::Phrase> phrases;
  std::vector<whom::Workspace::Entity> entities;
  whom::Engine engine;
};

}  // namespace fuzz
