// The transformer encoder: maps a window of subwords to the output heads' vectors for each subword.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/nn/arithmetic.hpp"
#include "whom/nn/kernels_arm.hpp"
#include "whom/nn/kernels_wasm.hpp"
#include "whom/nn/kernels_x86.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

struct Subword {
  std::uint16_t id = 0;
  SubwordShape shape = SubwordShape::lower;
};

/// The buffers for one window. A tile has one subword per lane.
struct Activations {
  static constexpr std::size_t tiles = max_window / lane_width;

  Row states[tiles][max_hidden_width];
  PackedRow queries[tiles][max_hidden_width / group_size];
  unsigned char keys[max_hidden_width / head_width][max_window][head_width];
  /// `KernelWeights::overflowing_runs` for each group of keys.
  std::uint8_t overflowing_key_runs[max_hidden_width / head_width][max_window / group_size];
  Row key_sums[max_hidden_width / head_width][tiles];
  unsigned char values[max_hidden_width][max_window];
  PackedRow inputs[max_hidden_width / group_size];
  PackedRow inner[max_inner_width / group_size];
  Row scores[max_window];
  PackedRow attention[max_window / group_size];
  std::int16_t outputs[max_window][max_outputs];  ///< In units of 1/256.

  static_assert(max_window <= 32 * run_bytes, "`KernelWeights::overflowing_runs` has a bit for each run of values");

  Subword subwords[max_window];
  std::size_t count;
};

/// Kernels with the same vector width share one copy of the network, which calls them through this.
struct IndirectKernel {
  Multiply multiply;
};

template <class Kernel>
class Encoder {
 public:
  Encoder(const EncoderTables& tables, Activations& activations, Kernel kernel)
      : tables_(tables), activations_(activations), kernel_(kernel) {}

  WHOM_ALWAYS_INLINE void run_forward_pass() {
    const std::size_t tiles = (activations_.count + lane_width - 1) / lane_width;
    for (std::size_t tile = 0; tile < tiles; ++tile) embed_tile(tile);
    for (const Layer& layer : Slice<const Layer>(tables_.layers, tables_.layer_count)) {
      for (std::size_t tile = 0; tile < tiles; ++tile) project_qkv(layer, tile);
      for (std::size_t tile = 0; tile < tiles; ++tile) {
        select_tile(tile);
        for (std::size_t head = 0; head < layer.get_attention_width() / head_width; ++head)
          apply_attention(layer, tile, head);
        add_and_normalise(layer.output_projection, activations_.inputs, layer.attention_norm,
                          activations_.states[tile]);
      }
      for (std::size_t tile = 0; tile < tiles; ++tile) {
        select_tile(tile);
        apply_up_projection(layer, activations_.states[tile]);
        add_and_normalise(layer.down_projection, activations_.inner, layer.final_norm, activations_.states[tile]);
      }
    }
    for (std::size_t tile = 0; tile < tiles; ++tile) apply_heads(tile);
  }

 private:
  /// Attention reads keys and values in whole groups, so the padding within the last group is computed too.
  WHOM_ALWAYS_INLINE void select_tile(std::size_t tile) {
    const std::size_t remaining_count =
        (activations_.count + group_size - 1) / group_size * group_size - tile * lane_width;
    lane_count_ = remaining_count < lane_width ? remaining_count : lane_width;
  }

  WHOM_ALWAYS_INLINE void embed_tile(std::size_t tile) {
    const std::size_t width = tables_.width;
    const auto load_i16 = [](const unsigned char* vectors, std::size_t index) {
      return std::int32_t{static_cast<std::int16_t>(load_u16(vectors + 2 * index))};
    };
    for (std::size_t lane = 0; lane < lane_width; ++lane) {
      const std::size_t position = tile * lane_width + lane < activations_.count ? tile * lane_width + lane : 0;
      const Subword subword = activations_.subwords[position];
      const std::int32_t step = load_u16(tables_.subword_steps + std::size_t{2} * subword.id);
      for (std::size_t row = 0; row < width; ++row) {
        activations_.states[tile][row].values[lane] =
            (static_cast<std::int8_t>(tables_.subword_embeddings[subword.id * width + row]) * step >> 8) +
            load_i16(tables_.position_embeddings, position * width + row) +
            load_i16(tables_.shape_embeddings, static_cast<std::size_t>(subword.shape) * width + row);
      }
    }
    apply_layer_norm(activations_.states[tile], width, tables_.embedding_norm);
  }

  WHOM_ALWAYS_INLINE void quantise_inputs(const Matrix& matrix, const Row* states) {
    for (std::size_t row = 0; row < tables_.width; row += group_size)
      quantise_rows(states + row, matrix, row, activations_.inputs);
  }

  /// A group of the matrix's outputs, from `first` on, each passed through `finish`.
  template <int Shift, class Finish>
  WHOM_ALWAYS_INLINE void apply_matrix(const Matrix& matrix, std::size_t first, const PackedRow* inputs,
                                       Row (&outputs)[group_size], Finish finish) {
    kernel_.multiply({matrix.weights + first * matrix.inputs, matrix.inputs, lane_count_}, inputs,
                     matrix.inputs / group_size, outputs);
    for (std::size_t row = 0; row < group_size; ++row) {
      const Scale scale = matrix.from_sums[first + row];
      for (std::int32_t& sum : outputs[row].values) sum = finish(scale(sum) >> Shift);
    }
  }

  /// Queries become a kernel's inputs. Keys and values become its weights.
  WHOM_ALWAYS_INLINE void project_qkv(const Layer& layer, std::size_t tile) {
    const std::size_t width = layer.get_attention_width();
    const auto to_input = [](std::int32_t value) { return saturate_to_byte(value); };
    const auto to_weight = [](std::int32_t value) { return saturate_to_weight(value); };
    select_tile(tile);
    quantise_inputs(layer.qkv_projection, activations_.states[tile]);
    Row rows[group_size];
    for (std::size_t first = 0; first < width; first += group_size) {
      apply_matrix<output_shift::attention>(layer.qkv_projection, first, activations_.inputs, rows, to_input);
      pack_rows(rows, activations_.queries[tile][first / group_size]);
    }
    for (std::size_t first = 0; first < width; first += group_size) {
      apply_matrix<output_shift::attention>(layer.qkv_projection, width + first, activations_.inputs, rows, to_weight);
      PackedRow keys;
      pack_rows(rows, keys);
      Row& sums = activations_.key_sums[first / head_width][tile];
      if (first % head_width == 0) sums = {};
      WHOM_EACH_LANE sums.values[lane] +=
          rows[0].values[lane] + rows[1].values[lane] + rows[2].values[lane] + rows[3].values[lane];
      WHOM_EACH_LANE store_u32(activations_.keys[first / head_width][tile * lane_width + lane] + first % head_width,
                               keys.values[lane]);
    }
    for (std::size_t head = 0; head < width / head_width; ++head) mark_overflowing_keys(tile, head);
    for (std::size_t first = 0; first < width; first += group_size) {
      apply_matrix<output_shift::attention>(layer.qkv_projection, 2 * width + first, activations_.inputs, rows,
                                            to_weight);
      for (std::size_t row = 0; row < group_size; ++row) {
        unsigned char* values = activations_.values[first + row] + tile * lane_width;
        WHOM_EACH_LANE values[lane] = static_cast<unsigned char>(rows[row].values[lane]);
      }
    }
  }

  WHOM_ALWAYS_INLINE void mark_overflowing_keys(std::size_t tile, std::size_t head) {
    constexpr std::size_t runs_per_key = head_width / run_bytes;
    const unsigned char* keys = activations_.keys[head][tile * lane_width];
    for (std::size_t group = 0; group < lane_width / group_size; ++group) {
      unsigned overflowing = 0;
      for (std::size_t run = 0; run < group_size * runs_per_key; ++run, keys += run_bytes)
        overflowing |= (run_fits_16_bits(load_u64(keys), load_u64(keys + 8)) ? 0U : 1U) << run % runs_per_key;
      activations_.overflowing_key_runs[head][tile * lane_width / group_size + group] =
          static_cast<std::uint8_t>(overflowing);
    }
  }

  /// Scores every key for each query of the tile, and returns each query's best score.
  WHOM_ALWAYS_INLINE Row score_keys(std::size_t tile, std::size_t head) {
    constexpr std::int32_t query_zero = 128;
    constexpr std::int32_t absent = 1 << 24;
    const std::size_t first_group = head * head_width / group_size;
    Row best;
    for (std::int32_t& score : best.values) score = -absent;
    for (std::size_t first = 0; first < activations_.count; first += group_size) {
      kernel_.multiply({activations_.keys[head][first], head_width, lane_count_,
                        activations_.overflowing_key_runs[head][first / group_size]},
                       activations_.queries[tile] + first_group, head_width / group_size, activations_.scores + first);
      for (std::size_t key = first; key < first + group_size; ++key) {
        const std::int32_t excess =
            key < activations_.count
                ? query_zero * activations_.key_sums[head][key / lane_width].values[key % lane_width]
                : absent;
        WHOM_EACH_LANE best.values[lane] = max_i32(best.values[lane], activations_.scores[key].values[lane] -= excess);
      }
    }
    return best;
  }

  /// Writes the softmax's numerators as bytes, and sets `sums` to their sums. Returns the
  /// `KernelWeights::overflowing_runs` of their product with any values.
  WHOM_ALWAYS_INLINE std::uint32_t compute_attention_weights(const Row& best, Scale attention_scale, Row& sums) {
    constexpr std::int32_t max_half_sum = INT16_MAX / max_weight;
    constexpr std::int32_t underflow_exponent = 10 * 256 << 16;
    const auto multiplier = clamp_i32(static_cast<std::int32_t>(attention_scale.multiplier), 64, underflow_exponent);
    const std::int32_t max_score_gap = underflow_exponent / multiplier;
    sums = {};
    std::uint32_t overflowing_runs = 0;
    for (std::size_t run = 0; run * run_bytes < activations_.count; ++run) {
      Row halves = {};  // Each lane has the sums of both halves of the run, in 16 bits each.
      for (std::size_t first = run * run_bytes; first < (run + 1) * run_bytes && first < activations_.count;
           first += group_size) {
        const Row* scores = activations_.scores + first;
        std::uint32_t* words = activations_.attention[first / group_size].values;
        WHOM_EACH_LANE {
          const auto compute_weight = [&](std::size_t key) {
            return compute_negative_exp2(
                min_i32(best.values[lane] - scores[key].values[lane], max_score_gap) * multiplier >> 16);
          };
          const std::int32_t even = compute_weight(0) | compute_weight(2) << 16;
          const std::int32_t odd = compute_weight(1) | compute_weight(3) << 16;
          halves.values[lane] += even + odd;
          words[lane] = static_cast<std::uint32_t>(even) | static_cast<std::uint32_t>(odd) << 8U;
        }
      }
      std::int32_t largest = 0;
      WHOM_EACH_LANE {
        const std::int32_t low = halves.values[lane] & 0xFFFF;
        const std::int32_t high = halves.values[lane] >> 16;
        sums.values[lane] += low + high;
        largest = max_i32(largest, max_i32(low, high));
      }
      overflowing_runs |= (largest > max_half_sum ? 1U : 0U) << run;
    }
    return overflowing_runs;
  }

  /// Writes one head's part of the inputs of `layer.output_projection`: its weighted mean of the values, in units of
  /// 1/256.
  WHOM_ALWAYS_INLINE void apply_attention(const Layer& layer, std::size_t tile, std::size_t head) {
    Row inverse;
    const std::uint32_t overflowing_runs =
        compute_attention_weights(score_keys(tile, head), layer.attention_scale[head], inverse);
    for (std::int32_t& sum : inverse.values) sum = ((1 << 24) + sum / 2) / sum;
    Row rows[group_size];
    for (std::size_t first = head * head_width; first < (head + 1) * head_width; first += group_size) {
      const auto* values = reinterpret_cast<const unsigned char*>(activations_.values) + first * max_window;
      kernel_.multiply({values, max_window, lane_count_, overflowing_runs}, activations_.attention,
                       (activations_.count + group_size - 1) / group_size, rows);
      for (Row& row : rows) WHOM_EACH_LANE row.values[lane] = row.values[lane] * inverse.values[lane] >> 16;
      quantise_rows(rows, layer.output_projection, first, activations_.inputs);
    }
  }

  WHOM_ALWAYS_INLINE void apply_up_projection(const Layer& layer, const Row* states) {
    quantise_inputs(layer.up_projection, states);
    Row rows[group_size];
    for (std::size_t first = 0; first < layer.get_inner_width(); first += group_size) {
      apply_matrix<output_shift::inner>(layer.up_projection, first, activations_.inputs, rows,
                                        [](std::int32_t value) { return apply_gelu(value); });
      quantise_rows(rows, layer.down_projection, first, activations_.inner);
    }
  }

  WHOM_ALWAYS_INLINE void add_and_normalise(const Matrix& matrix, const PackedRow* inputs, Scales norm, Row* states) {
    Row rows[group_size];
    for (std::size_t first = 0; first < tables_.width; first += group_size) {
      apply_matrix<output_shift::residual>(matrix, first, inputs, rows, [](std::int32_t value) { return value; });
      for (std::size_t row = 0; row < group_size; ++row)
        WHOM_EACH_LANE states[first + row].values[lane] += rows[row].values[lane];
    }
    apply_layer_norm(states, tables_.width, norm);
  }

  WHOM_ALWAYS_INLINE void apply_heads(std::size_t tile) {
    constexpr std::int32_t maximum = 4095;  // So that 128 products fit in 32 bits.
    select_tile(tile);
    quantise_inputs(tables_.heads, activations_.states[tile]);
    Row rows[group_size];
    for (std::size_t first = 0; first < tables_.output_count; first += group_size) {
      apply_matrix<output_shift::pointer>(tables_.heads, first, activations_.inputs, rows,
                                          [](std::int32_t value) { return clamp_i32(value, -maximum, maximum); });
      for (std::size_t lane = 0; lane < lane_width; ++lane) {
        for (std::size_t row = 0; row < group_size; ++row) {
          activations_.outputs[tile * lane_width + lane][first + row] =
              static_cast<std::int16_t>(rows[row].values[lane]);
        }
      }
    }
  }

  const EncoderTables& tables_;
  Activations& activations_;
  Kernel kernel_;
  std::size_t lane_count_ = lane_width;  // Of the current tile.
};

#if defined(__GNUC__) && !defined(__clang__)
#define WHOM_VECTORISED gnu::flatten, gnu::noinline, gnu::optimize("tree-vectorize")
#elif defined(__clang__)
#define WHOM_VECTORISED gnu::flatten, gnu::noinline
#else
#define WHOM_VECTORISED
#endif

[[WHOM_VECTORISED]] inline void run_network(const EncoderTables& tables, Activations& activations, Multiply multiply) {
  Encoder<IndirectKernel>(tables, activations, {multiply}).run_forward_pass();
}

#ifdef WHOM_KERNELS_X86
[[WHOM_FOR_AVX2, WHOM_VECTORISED]] inline void run_avx2_network(const EncoderTables& tables, Activations& activations,
                                                                Multiply multiply) {
  Encoder<IndirectKernel>(tables, activations, {multiply}).run_forward_pass();
}
[[WHOM_FOR_VNNI, WHOM_VECTORISED]] inline void encode_with_vnni(const EncoderTables& tables, Activations& activations) {
  Encoder<VnniKernel>(tables, activations, {}).run_forward_pass();
}
#endif

template <class Kernel, auto RunNetwork = run_network>
void encode_with(const EncoderTables& tables, Activations& activations) {
  RunNetwork(tables, activations, Kernel::multiply);
}

using Encode = void (*)(const EncoderTables&, Activations&);

struct NamedEncoder {
  const char* name;
  Encode encode;
};

/// The encoders that this processor can run, the fastest at rank 0. Both fields are null past the last.
inline NamedEncoder find_encoder(std::size_t rank) {
#ifdef WHOM_KERNELS_X86
  const X86Features features = detect_x86_features();
  if (features.has_avx512_vnni && rank-- == 0) return {"vnni", encode_with_vnni};
#ifdef WHOM_KERNELS_AVX_VNNI
  if (features.has_avx_vnni && rank-- == 0) return {"avx_vnni", encode_with<AvxVnniKernel, run_avx2_network>};
#endif
  if (features.has_avx2 && rank-- == 0) return {"avx2", encode_with<Avx2Kernel, run_avx2_network>};
#endif
#ifdef WHOM_KERNELS_ARM
#ifdef WHOM_USMMLA
  if (I8mmKernel::is_available() && rank-- == 0) return {"i8mm", encode_with<I8mmKernel>};
#endif
  if (DotKernel::is_available() && rank-- == 0) return {"dot", encode_with<DotKernel>};
#endif
#ifdef WHOM_KERNELS_WASM
#ifdef WHOM_HOST_KERNEL
  if (HostKernel::is_available() && rank-- == 0) return {"relaxed_simd", encode_with<HostKernel>};
#endif
  if (rank-- == 0) return {"simd128", encode_with<WasmKernel>};
#endif
  return rank == 0 ? NamedEncoder{"portable", encode_with<PortableKernel>} : NamedEncoder{};
}

inline Encode encoder_at(std::size_t rank) { return find_encoder(rank).encode; }

}  // namespace detail::nn
WHOM_END_NAMESPACE
