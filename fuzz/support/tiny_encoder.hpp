// A large model whose encoder is tiny and random. It is fast, and its arbitrary pointers stress the engine.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "../../examples/train/section_writer.hpp"
#include "whom/models/default_model.hpp"
#include "whom/nn/encoder_tables.hpp"

namespace fuzz {

class TinyEncoder {
 public:
  /// Whether the output heads lie at random columns, which may overlap, or each at its own.
  enum class HeadLayout : std::uint8_t { random, disjoint };

  explicit TinyEncoder(std::uint32_t seed, std::uint32_t window = 72, HeadLayout layout = HeadLayout::random)
      : random_(seed), output_count_(layout == HeadLayout::random ? format_2_output_count : 512) {
    namespace models = whom::detail::models;
    namespace nn = whom::detail::nn;
    std::vector<std::string> spellings = {"[CLS]", "[SEP]", "[UNK]", "\xC2\xB6", "and",
                                          "the",   "he",    "she",   "it",       "they"};
    for (char letter = '!'; letter <= 'z'; ++letter) spellings.insert(spellings.end(), {{letter}, {'#', '#', letter}});
    std::sort(spellings.begin(), spellings.end());
    std::string text;
    std::vector<std::uint32_t> ends;
    ends.reserve(spellings.size());
    for (const std::string& spelling : spellings) ends.push_back(static_cast<std::uint32_t>((text += spelling).size()));
    const auto count = static_cast<std::uint32_t>(spellings.size());
    settings_ = {{"window", window},
                 {"left_context", window / 4},
                 {"right_context", 8},
                 {"logit_scale", 256},
                 {"width", width},
                 {"reserved", 0},
                 {"layer_count", 1},
                 {"subword_count", count},
                 {"spelling_bytes", ends.back()},
                 {"min_link", 50}};
    for (const auto& setting : settings_) append_word(format_2_, setting.second);
    pad_format_2();
    add_words("vocabulary.ends", ends);
    add_tensor("vocabulary.spellings", {text.begin(), text.end()});
    add_weights("embeddings.steps", 2 * count);
    add_weights("embeddings.subwords", count * width);
    add_weights("embeddings.positions", 2 * window * width);
    add_weights("embeddings.shapes", 2 * 4 * width);
    add_scales("embeddings.norm", width, 2048, 0);
    add_words("layer00.sizes", {attention_width, inner_width});
    add_matrix("layer00.qkv_projection", width, 3 * attention_width, 2000);
    add_scales("layer00.attention_scale", attention_width / nn::head_width, 30000, 0);
    add_matrix("layer00.output_projection", attention_width, width, 200);
    add_scales("layer00.attention_norm", width, 2048, 0);
    add_matrix("layer00.up_projection", width, inner_width, 500);
    add_matrix("layer00.down_projection", inner_width, width, 200);
    add_scales("layer00.output_norm", width, 2048, 0);
    add_matrix("heads", width, output_count_, 150);
    add_heads(layout);
  }

  /// The tensors of a model of format 3.
  const train::SectionMap& get_sections() const { return sections_; }
  /// The same encoder, less the heads that format 2 lacks, as that format's one section.
  train::SectionMap get_format_2_sections() const { return {{"encoder", format_2_}}; }

 private:
  static constexpr std::uint32_t width = 32;
  static constexpr std::uint32_t attention_width = 64;
  static constexpr std::uint32_t inner_width = 16;
  static constexpr std::uint32_t format_2_output_count = 376;

  static void append_word(train::Bytes& bytes, std::uint32_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<unsigned char>(word >> shift));
  }
  void pad_format_2() { format_2_.resize((format_2_.size() + 63) / 64 * 64); }
  void add_tensor(const std::string& name, const train::Bytes& bytes) {
    sections_[name] = bytes;
    format_2_.insert(format_2_.end(), bytes.begin(), bytes.end());
    pad_format_2();
  }
  void add_words(const std::string& name, const std::vector<std::uint32_t>& words) {
    train::Bytes bytes;
    for (const std::uint32_t word : words) append_word(bytes, word);
    add_tensor(name, bytes);
  }
  void add_weights(const std::string& name, std::uint32_t count) {
    train::Bytes bytes;
    while (count-- > 0) bytes.push_back(static_cast<unsigned char>(random_() % 127 - 63));
    add_tensor(name, bytes);
  }
  /// The weights of one sign in half a run may sum to at most 128. Many halves reach that limit.
  void append_run(train::Bytes& bytes) {
    int capacity[2][2] = {{128, 128}, {128, 128}};  // By half, and by sign.
    for (std::size_t offset = 0; offset < whom::detail::nn::run_bytes; ++offset) {
      const bool negative = random_() % 2 == 0;
      int& left = capacity[offset / 2 % 2][negative ? 1 : 0];
      const int size = std::min(left, static_cast<int>(random_() % 64));
      left -= size;
      bytes.push_back(static_cast<unsigned char>(negative ? -size : size));
    }
  }
  void add_scales(const std::string& name, std::size_t count, std::uint32_t multiplier, std::uint32_t offset) {
    std::vector<std::uint32_t> words;
    while (count-- > 0) words.insert(words.end(), {multiplier, offset});
    add_words(name, words);
  }
  void add_matrix(const std::string& name, std::size_t inputs, std::size_t outputs, std::uint32_t multiplier) {
    add_scales(name + ".inputs", inputs, 8192, 20U << 16U);
    train::Bytes weights;
    for (std::size_t run = 0; run < inputs * outputs / whom::detail::nn::run_bytes; ++run) append_run(weights);
    add_tensor(name + ".weights", weights);
    add_scales(name + ".outputs", outputs, multiplier, 0);
  }

  void add_heads(HeadLayout layout) {
    std::uint32_t next_column = 0;
    const auto add_columns = [&](const std::string& name, std::uint32_t count) {
      settings_.emplace_back(name, layout == HeadLayout::random ? random_() % (output_count_ - 32) : next_column);
      next_column += count;
    };
    for (const std::string name : {"antecedent", "conjunct", "span_start", "span_end", "speaker", "long_range"}) {
      for (const char* part : {".query", ".key"}) add_columns(name + part, 32);
      for (const char* part : {".distance", ".prior", ".same_word", ".outcomes"}) add_columns(name + part, 3);
      settings_.insert(settings_.end(), {{name + ".width", 32},
                                         {name + ".divisor", 4},
                                         {name + ".min_distance", 0U - 24},
                                         {name + ".max_distance", 100},
                                         {name + ".bound_count", 1}});
      append_word(sections_[name + ".bounds"], 4);
    }
    for (const char* name : {"mention", "ace", "name", "entity_type"}) add_columns(name, 10);
    settings_.emplace_back("output_count", output_count_);
    for (const auto& [name, value] : settings_) {
      train::Bytes& bytes = sections_["encoder"];
      bytes.insert(bytes.end(), name.begin(), name.end());
      bytes.resize(bytes.size() + whom::detail::nn::Sections::name_bytes - name.size());
      append_word(bytes, value);
    }
  }

  std::minstd_rand random_;
  std::uint32_t output_count_;
  std::vector<std::pair<std::string, std::uint32_t>> settings_;  // First those of format 2's header, in its order.
  train::SectionMap sections_;
  train::Bytes format_2_;
};

/// The built-in model with an encoder's sections. An encoder of one section makes a file of format 2.
inline train::Bytes make_large_model(const train::SectionMap& encoder) {
  namespace models = whom::detail::models;
  namespace nn = whom::detail::nn;
  train::SectionMap sections = train::split_sections(whom::default_model());
  for (const auto& [name, bytes] : encoder) sections[name] = bytes;
  train::Bytes file = train::join_sections(sections);
  if (encoder.size() == 1) whom::detail::store_u32(&file[models::version_offset], models::first_sectioned_version);
  return file;
}

}  // namespace fuzz
