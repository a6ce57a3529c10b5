// Learns concepts from a few animals, prints them for Graphviz, and guesses what a new animal does.
#include <cstdio>
#include <string_view>

#include "whom.hpp"

namespace cobweb = whom::cobweb;

enum Cover : cobweb::Value { fur, feathers, scales };
enum Birth : cobweb::Value { live, eggs };
enum Breathing : cobweb::Value { lungs, gills };
enum Motion : cobweb::Value { walks, flies, swims };

constexpr cobweb::Value schema[] = {3, 2, 2, 3};
constexpr std::string_view covers[] = {"fur", "feathers", "scales"};
constexpr std::string_view births[] = {"live", "eggs"};
constexpr std::string_view organs[] = {"lungs", "gills"};
constexpr std::string_view motions[] = {"walks", "flies", "swims"};
constexpr cobweb::AttributeNames animal_names[] = {
    {"cover", covers}, {"birth", births}, {"breath", organs}, {"motion", motions}};

constexpr cobweb::Value animals[][4] = {
    {fur, live, lungs, walks},       // dog
    {scales, eggs, gills, swims},    // trout
    {feathers, eggs, lungs, flies},  // robin
    {fur, live, lungs, flies},       // bat
    {scales, live, gills, swims},    // guppy
    {feathers, eggs, lungs, walks},  // ostrich
    {fur, live, lungs, walks},       // horse
    {feathers, eggs, lungs, flies},  // owl
};

int main() {
  cobweb::FixedTree<schema, 16> tree;
  for (const auto& animal : animals) {
    if (tree.insert(animal) != whom::Status::ok) return 1;
  }
  const auto print_part = [](std::string_view chunk) { std::fwrite(chunk.data(), 1, chunk.size(), stdout); };
  cobweb::write_graphviz(tree, print_part, animal_names);

  const cobweb::Value unknown_animal[] = {feathers, cobweb::missing, lungs, cobweb::missing};
  cobweb::Prediction motion;
  if (tree.predict(unknown_animal, 3, motion, cobweb::Generality{3}) != whom::Status::ok) return 1;
  std::printf("// An animal with feathers %s, with probability %.2f.\n", motions[motion.value].data(),
              static_cast<double>(motion.probability()));
}
