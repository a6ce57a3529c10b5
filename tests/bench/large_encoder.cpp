// Prints the name and the subwords per second of each kernel that this processor has, the fastest first, on full
// windows. With a second argument, it prints each layer's heads and inner width instead.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>

#include "whom/models/load.hpp"
#include "whom/nn/encoder.hpp"

namespace models = whom::detail::models;
namespace nn = whom::detail::nn;

int main(int count, char** arguments) {
  std::ostringstream contents;
  if (count >= 2) contents << std::ifstream(arguments[1], std::ios::binary).rdbuf();
  const std::string bytes = contents.str();
  whom::Model model;
  if (whom::Model::load(bytes.data(), bytes.size(), model) != whom::Status::ok || !model.is_large()) return 1;
  models::TransformerTables transformer;
  whom::detail::models::read_transformer_tables(model.get_tables(), false, transformer);
  const nn::EncoderTables& tables = transformer.encoder;
  if (count > 2) {
    for (const nn::Layer& layer : whom::Slice<const nn::Layer>(tables.layers, tables.layer_count)) {
      std::printf("%zu:%zu\n", layer.get_attention_width() / nn::head_width, layer.get_inner_width());
    }
    return 0;
  }
  const auto window = std::make_unique<nn::Activations>();
  window->count = std::min<std::size_t>(256, tables.window);
  for (std::size_t offset = 0; offset < window->count; ++offset)
    window->subwords[offset].id = static_cast<std::uint16_t>(offset * 97);
  for (std::size_t rank = 0; const nn::Encode encode = nn::encoder_at(rank); ++rank) {
    std::clock_t best = CLOCKS_PER_SEC * 60;
    for (const std::clock_t end = std::clock() + CLOCKS_PER_SEC; std::clock() < end;) {
      const std::clock_t start = std::clock();
      encode(tables, *window);
      best = std::min(best, std::clock() - start);
    }
    std::printf("%s\t%.0f\n", nn::find_encoder(rank).name,
                static_cast<double>(window->count) * CLOCKS_PER_SEC / static_cast<double>(best));
  }
}
