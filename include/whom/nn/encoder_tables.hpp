// The encoder's tensors, read in place from a model file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/bytes.hpp"
#include "whom/core/slice.hpp"
#include "whom/nn/tensor_source.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// The encoder works on this many subwords at once, one to a lane, so nothing is ever summed across a vector.
inline constexpr std::size_t lane_width = 64;
/// Inputs and outputs come in groups of this many.
inline constexpr std::size_t group_size = 4;

inline constexpr std::size_t max_window = 5 * lane_width;
inline constexpr std::size_t max_hidden_width = 384;
inline constexpr std::size_t max_inner_width = 1536;
inline constexpr std::size_t max_layers = 12;
inline constexpr std::size_t head_width = 32;
inline constexpr std::size_t max_outputs = 1280;
/// A stored row of weights is made of runs of this many groups. See `run_fits_16_bits`.
inline constexpr std::size_t groups_per_run = 4;
inline constexpr std::size_t run_bytes = groups_per_run * group_size;

/// The vocabulary is lower-case, so each subword has a shape. An opening quotation mark counts as capitalised.
enum class SubwordShape : std::uint8_t { lower, capitalised, upper, paragraph };
inline constexpr std::size_t subword_shape_count = 4;

/// A multiplication and an addition that wrap, so that no file can make them undefined.
struct Scale {
  std::uint32_t multiplier;
  std::uint32_t offset;

  WHOM_ALWAYS_INLINE std::int32_t operator()(std::int32_t value) const {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(value) * multiplier + offset);
  }
};

struct Scales {
  const unsigned char* bytes = nullptr;

  WHOM_ALWAYS_INLINE Scale operator[](std::size_t index) const {
    return {load_u32(bytes + 8 * index), load_u32(bytes + 8 * index + 4)};
  }
};

struct Matrix {
  std::size_t inputs = 0;
  Scales to_bytes;  ///< For each input.
  const unsigned char* weights = nullptr;
  Scales from_sums;  ///< For each output.
};

/// Pruning leaves each layer its own number of heads and its own inner width.
struct Layer {
  Matrix qkv_projection;  ///< Queries, then keys, then values.
  Scales attention_scale;
  Matrix output_projection;
  Scales attention_norm;
  Matrix up_projection;
  Matrix down_projection;
  Scales final_norm;

  std::size_t get_attention_width() const { return output_projection.inputs; }
  std::size_t get_inner_width() const { return down_projection.inputs; }
};

struct EncoderTables {
  std::size_t window = 0;  ///< In subwords, with the two that open and close it.
  std::size_t output_count = 0;
  std::size_t width = 0;
  std::size_t layer_count = 0;
  std::size_t subword_count = 0;
  const unsigned char* spelling_ends = nullptr;
  const unsigned char* spellings = nullptr;
  const unsigned char* subword_steps = nullptr;
  const unsigned char* subword_embeddings = nullptr;
  const unsigned char* position_embeddings = nullptr;
  const unsigned char* shape_embeddings = nullptr;
  Scales embedding_norm;
  Layer layers[max_layers];
  Matrix heads;

  /// The spellings are sorted.
  std::string_view get_spelling(std::size_t subword) const {
    const std::size_t start = subword == 0 ? 0 : load_u32(spelling_ends + 4 * (subword - 1));
    return {reinterpret_cast<const char*>(spellings) + start, load_u32(spelling_ends + 4 * subword) - start};
  }
};

/// Whether every weight has seven bits, which it has if its top two are the same.
inline bool has_seven_bits(std::uint64_t weights) { return ((weights ^ weights << 1U) & 0x8080808080808080U) == 0; }

/// AVX2 sums a run in two 16-bit halves, one for the first two weights of each group and one for the last two. No
/// inputs can overflow a half whose positive weights add up to at most 128, and its negative ones too.
inline bool run_fits_16_bits(std::uint64_t first, std::uint64_t second) {
  constexpr std::uint64_t each_byte = 0x0101010101010101U;
  constexpr std::uint64_t even_bytes = 0x00FF00FF00FF00FFU;
  const auto get_sign_mask = [](std::uint64_t weights) { return (weights >> 7U & each_byte) * 255; };
  const auto get_positive_bytes = [&](std::uint64_t weights) { return weights & ~get_sign_mask(weights); };
  const auto get_negative_magnitudes = [&](std::uint64_t weights) {
    return (~weights & get_sign_mask(weights)) + (weights >> 7U & each_byte);
  };
  const auto sums_fit = [](std::uint64_t sizes) {
    const std::uint64_t pairs = (sizes & even_bytes) + (sizes >> 8U & even_bytes);
    return ((pairs + (pairs >> 32U) + 0x007F007FU) & 0xFF00FF00U) == 0;  // 128 + 127 is the maximum of a byte.
  };
  return sums_fit(get_positive_bytes(first) + get_positive_bytes(second)) &&
         sums_fit(get_negative_magnitudes(first) + get_negative_magnitudes(second));
}

/// The source becomes invalid unless `size` is a multiple of `step` in this range. It is then `min_size`.
inline std::size_t check_size(TensorSource& source, std::int64_t size, std::size_t min_size, std::size_t max_size,
                              std::size_t step) {
  const auto wide = static_cast<std::uint64_t>(size);
  const bool fits = size >= 0 && wide >= min_size && wide <= max_size && wide % step == 0;
  source.require_condition(fits);
  return fits ? static_cast<std::size_t>(size) : min_size;
}

inline std::size_t read_size(TensorSource& source, std::string_view name, std::size_t min_size, std::size_t max_size,
                             std::size_t step = 1) {
  return check_size(source, source.get_setting(name), min_size, max_size, step);
}

/// It validates the tensors' contents only if `source` verifies checksums.
class EncoderTableReader {
 public:
  explicit EncoderTableReader(TensorSource& source) : source_(source) {}

  bool read_tables(EncoderTables& tables) {
    constexpr std::size_t format_2_output_count = 376;
    tables.window = read_size(source_, "window", 1, max_window);
    tables.width = read_size(source_, "width", head_width, max_hidden_width, head_width);
    tables.layer_count = read_size(source_, "layer_count", 1, max_layers);
    tables.subword_count = read_size(source_, "subword_count", 1, UINT16_MAX);
    tables.output_count = source_.has_names() ? read_size(source_, "output_count", group_size, max_outputs, group_size)
                                              : format_2_output_count;
    read_embeddings(tables);
    for (std::size_t index = 0; index < tables.layer_count; ++index)
      read_layer(index, tables.width, tables.layers[index]);
    tables.heads = read_matrix("heads", {}, tables.width, tables.output_count);
    return source_.is_valid();
  }

 private:
  Scales read_scales(std::string_view name, std::size_t count) { return {source_.read_tensor(name, 8 * count)}; }

  void read_embeddings(EncoderTables& tables) {
    const std::size_t spelling_bytes = read_size(source_, "spelling_bytes", 1, INT32_MAX);
    tables.spelling_ends = source_.read_tensor("vocabulary.ends", 4 * tables.subword_count);
    tables.spellings = source_.read_tensor("vocabulary.spellings", spelling_bytes);
    for (std::size_t index = 0, start = 0;
         source_.verifies_checksums() && source_.is_valid() && index < tables.subword_count; ++index) {
      const std::size_t end = load_u32(tables.spelling_ends + 4 * index);
      source_.require_condition(start < end && end <= spelling_bytes);
      start = end;
    }
    tables.subword_steps = source_.read_tensor("embeddings.steps", 2 * tables.subword_count);
    tables.subword_embeddings = source_.read_tensor("embeddings.subwords", tables.subword_count * tables.width);
    tables.position_embeddings = source_.read_tensor("embeddings.positions", 2 * tables.window * tables.width);
    tables.shape_embeddings = source_.read_tensor("embeddings.shapes", 2 * subword_shape_count * tables.width);
    tables.embedding_norm = read_scales("embeddings.norm", tables.width);
  }

  void read_layer(std::size_t index, std::size_t width, Layer& layer) {
    const char prefix[] = {
        'l', 'a', 'y', 'e', 'r', static_cast<char>('0' + index / 10), static_cast<char>('0' + index % 10), '.', 0};
    const unsigned char* sizes = source_.read_tensor(JoinedName(prefix, "sizes"), 8);
    if (sizes == nullptr) return;
    const std::size_t attention_width = check_size(source_, load_u32(sizes), head_width, max_hidden_width, head_width);
    const std::size_t inner_width = check_size(source_, load_u32(sizes + 4), run_bytes, max_inner_width, run_bytes);
    layer.qkv_projection = read_matrix(prefix, "qkv_projection", width, 3 * attention_width);
    layer.attention_scale = read_scales(JoinedName(prefix, "attention_scale"), attention_width / head_width);
    layer.output_projection = read_matrix(prefix, "output_projection", attention_width, width);
    layer.attention_norm = read_scales(JoinedName(prefix, "attention_norm"), width);
    layer.up_projection = read_matrix(prefix, "up_projection", width, inner_width);
    layer.down_projection = read_matrix(prefix, "down_projection", inner_width, width);
    layer.final_norm = read_scales(JoinedName(prefix, "output_norm"), width);
  }

  Matrix read_matrix(std::string_view prefix, std::string_view name, std::size_t input_count,
                     std::size_t output_count) {
    const Matrix matrix{input_count, read_scales(JoinedName(prefix, name, ".inputs"), input_count),
                        source_.read_tensor(JoinedName(prefix, name, ".weights"), input_count * output_count),
                        read_scales(JoinedName(prefix, name, ".outputs"), output_count)};
    if (!source_.verifies_checksums() || !source_.is_valid()) return matrix;
    bool is_valid = true;
    for (std::size_t offset = 0; is_valid && offset < input_count * output_count; offset += run_bytes) {
      const std::uint64_t first = load_u64(matrix.weights + offset);
      const std::uint64_t second = load_u64(matrix.weights + offset + 8);
      is_valid = has_seven_bits(first) && has_seven_bits(second) && run_fits_16_bits(first, second);
    }
    source_.require_condition(is_valid);
    return matrix;
  }

  TensorSource& source_;
};

}  // namespace detail::nn
WHOM_END_NAMESPACE
