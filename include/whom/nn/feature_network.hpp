// The network behind every learned decision: a sum of embedding rows, a ReLU, and a dot product with 16-bit output
// weights.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <utility>

#include "whom/core/branchless.hpp"
#include "whom/nn/feature.hpp"
#include "whom/nn/hidden_units.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// Fixed-point scales of 1.0 in a row and in an output. A score is a logit times their product.
inline constexpr int row_unit = 32;
inline constexpr int output_unit = 512;
inline constexpr std::size_t max_groups = 7;

/// The layout of a network's weights: the rows of each feature group in order, and then the outputs.
struct Weights {
  const unsigned char* table = nullptr;
  /// The extra byte offset of each group, and last of the outputs. Format 1 has unused rows.
  std::int32_t group_offsets[max_groups + 1] = {};
  /// An older model lacks the groups that were added since, and is scored without them.
  std::uint8_t groups = max_groups;
};

/// The number of rows of the first `count` features of a group.
template <class Subject>
constexpr unsigned count_rows(const Feature<Subject>* features, std::size_t count) {
  unsigned rows = 0;
  for (std::size_t index = 0; index < count; ++index) rows += features[index].values.count;
  return rows;
}

WHOM_ALWAYS_INLINE std::size_t clamp_value(std::size_t value, std::size_t count, std::size_t fallback) {
  return select_if_below(value, count, value, fallback);
}

/// The group must have a feature of this name.
template <class Subject>
constexpr std::size_t find_feature_index(const Feature<Subject>* features, std::string_view name) {
  std::size_t index = 0;
  while (features[index].name != name) ++index;
  return index;
}

template <const auto& Group>
inline constexpr std::size_t group_feature_count = std::extent_v<std::remove_reference_t<decltype(Group)>>;

/// Every row number and size follows from the groups of features.
template <std::size_t Width, std::size_t OutputCount, const auto&... Groups>
class Network {
  static constexpr std::size_t blocks = Width / Block::bytes;

 public:
  static constexpr std::size_t width = Width;
  static constexpr std::size_t output_count = OutputCount;
  static constexpr std::size_t group_count = sizeof...(Groups);
  static constexpr std::size_t feature_count = (group_feature_count<Groups> + ...);
  static constexpr std::size_t row_count = (count_rows(Groups, group_feature_count<Groups>) + ...);
  static constexpr std::size_t bytes = Width * (row_count + 2 * OutputCount);
  static_assert(Width % 16 == 0 && Width <= max_width);
  static_assert(group_count <= max_groups && ((group_feature_count<Groups> <= Rows::capacity) && ...));

  /// With `group_count`, the row after the last.
  static constexpr unsigned get_first_row(std::size_t group) {
    constexpr unsigned owned[] = {count_rows(Groups, group_feature_count<Groups>)...};
    unsigned row = 0;
    for (std::size_t earlier = 0; earlier < group; ++earlier) row += owned[earlier];
    return row;
  }

  static constexpr std::size_t get_first_feature(std::size_t group) {
    constexpr std::size_t sizes[] = {group_feature_count<Groups>...};
    std::size_t feature = 0;
    for (std::size_t earlier = 0; earlier < group; ++earlier) feature += sizes[earlier];
    return feature;
  }

  /// Extracts the features of `Group` from `subject`.
  template <const auto& Group, class Subject>
  WHOM_ALWAYS_INLINE static Rows select_rows(const Subject& subject) {
    return select_rows<Group>(subject, std::make_index_sequence<group_feature_count<Group>>());
  }

  struct Sum {
    Block units[blocks];
    unsigned count;  ///< Of its rows.
  };
  struct Hidden {
    Block units[blocks];
  };

  constexpr explicit Network(const Weights& weights) : weights_(weights) {}

  /// The weights of a model that has only the first `groups` groups, with no unused rows.
  static constexpr Weights with_groups(const unsigned char* table, std::size_t groups) {
    Weights weights{table, {}, static_cast<std::uint8_t>(groups)};
    weights.group_offsets[group_count] = -static_cast<std::int32_t>(bytes - get_byte_count(groups));
    return weights;
  }
  static constexpr std::size_t get_byte_count(std::size_t groups) {
    return Width * (get_first_row(groups) + 2 * OutputCount);
  }

  bool has_group(std::size_t group) const { return group < weights_.groups; }
  template <const auto& Group>
  bool has_feature_group() const {
    return has_group(group_index<Group>);
  }

  /// The base address of a group's rows.
  const unsigned char* get_group_table(std::size_t group) const {
    return weights_.table + (group == 0 ? 0 : weights_.group_offsets[group]);
  }
  const unsigned char* get_output_weights(std::size_t output) const {
    return weights_.table +
           (static_cast<std::ptrdiff_t>(Width * (row_count + 2 * output)) + weights_.group_offsets[group_count]);
  }

  /// Whether every row's weights have six bits. Larger ones would sum differently on different platforms.
  bool is_valid() const {
    unsigned char bits = 0;
    for (std::size_t group = 0; group < group_count && has_group(group); ++group) {
      const unsigned char* table = get_group_table(group);
      const std::size_t end = get_first_row(group + 1) * Width;
      for (std::size_t offset = get_first_row(group) * Width; offset < end; ++offset) bits |= table[offset];
    }
    return bits < 2 * row_zero_point;
  }

  /// Whether all the values of a feature have the same weights.
  template <const auto& Group, std::size_t Index>
  bool ignores_feature() const {
    constexpr std::size_t others = Group[Index].values.count - 1;
    const unsigned char* first = get_group_table(group_index<Group>) + first_row<Group, Index> * Width;
    return std::memcmp(first, first + Width, others * Width) == 0;
  }

  /// `value` is one of the feature's.
  template <const auto& Group, std::size_t Index>
  void prefetch_row(unsigned value) const {
    prefetch(get_group_table(group_index<Group>) + (first_row<Group, Index> + value) * Width);
  }

  /// For rows that were selected earlier.
  Sum sum_rows(const Rows& rows, Sum sum = {}) const {
    const unsigned char* table = get_group_table(rows.group);
    const unsigned odd = rows.count % row_batch_size;
    if (odd != 0) add_rows(table, rows.numbers, odd, sum.units);
    for (unsigned first = odd; first < rows.count; first += row_batch_size)
      add_rows(table, rows.numbers + first, row_batch_size, sum.units);
    sum.count += rows.count;
    return sum;
  }

  /// The sum of the rows for `subject`. Each row is added as soon as it is selected, while it is in a register.
  template <const auto& Group, class Subject>
  WHOM_HOT_INLINE Sum sum_features(const Subject& subject, const Sum& start = {}) const {
#ifdef __OPTIMIZE_SIZE__
    return sum_rows(select_rows<Group>(subject), start);
#else
    return sum_features<Group>(subject, start, std::make_index_sequence<group_feature_count<Group>>());
#endif
  }

  /// Stores a sum as bytes. The caller must store its row count.
  static void store_sum(const Sum& sum, unsigned char (&kept)[2 * Width]) {
    WHOM_UNROLL
    for (std::size_t index = 0; index < blocks; ++index) {
      simd::store(kept + index * sizeof(Block), sum.units[index].low);
      simd::store(kept + index * sizeof(Block) + Block::bytes, sum.units[index].high);
    }
  }
  WHOM_HOT_INLINE static Sum add_stored_sum(const Sum& sum, const unsigned char (&kept)[2 * Width], unsigned count) {
    Sum total;
    WHOM_UNROLL
    for (std::size_t index = 0; index < blocks; ++index) {
      const unsigned char* cursor = kept + index * sizeof(Block);
      const Block block = {simd::load(cursor), simd::load(cursor + Block::bytes)};
      total.units[index] = {simd::add(sum.units[index].low, block.low), simd::add(sum.units[index].high, block.high)};
    }
    total.count = sum.count + count;
    return total;
  }

  WHOM_HOT_INLINE static Hidden apply_relu(const Sum& sum) {
    Hidden hidden;
    rectify_sums(sum.units, sum.count, hidden.units);
    return hidden;
  }

  WHOM_HOT_INLINE std::int32_t compute_score(const Hidden& hidden, std::size_t output) const {
    return compute_dot_product(hidden.units, get_output_weights(output));
  }

  /// The best of the outputs whose bits are set. The lowest wins a tie.
  WHOM_HOT_INLINE unsigned find_best_output(const Hidden& hidden, std::uint64_t outputs) const {
    // The output's index is packed into the low bits of its score, so that one comparison selects both.
    constexpr unsigned last_output = 63;
    std::int64_t best = INT64_MIN;
    for (; outputs != 0; outputs &= outputs - 1) {
      const unsigned output = simd::find_lowest_bit(outputs);
      const std::int64_t ranked =
          std::int64_t{compute_score(hidden, output)} * (last_output + 1) + (output ^ last_output);
      best = ranked > best ? ranked : best;
    }
    return (static_cast<unsigned>(best) & last_output) ^ last_output;
  }

  /// The byte offset of a hidden unit's weight in a row.
  static constexpr std::size_t get_unit_offset(std::size_t unit) {
    return unit / 16 * 16 + unit % 8 * 2 + unit / 8 % 2;
  }

 private:
  template <const auto& Group>
  struct Marker;

  template <const auto& Group>
  static constexpr unsigned find_group() {
    constexpr bool same[] = {std::is_same_v<Marker<Groups>, Marker<Group>>...};
    unsigned group = 0;
    while (!same[group]) ++group;
    return group;
  }
  template <const auto& Group>
  static constexpr unsigned group_index = find_group<Group>();

  // Only constants are taken from a group, so that its functions are inlined and its names are not linked. Nothing is
  // instantiated for each feature but these, since a function for each would slow the compiler.
  template <const auto& Group, std::size_t Index>
  static constexpr auto function = Group[Index].extract;
  template <const auto& Group, std::size_t Index>
  static constexpr std::size_t value_count = Group[Index].values.count;
  template <const auto& Group, std::size_t Index>
  static constexpr std::size_t fallback = Group[Index].values.overflow_value;
  template <const auto& Group, std::size_t Index>
  static constexpr unsigned first_row = get_first_row(group_index<Group>) + count_rows(Group, Index);

  template <const auto& Group, class Subject, std::size_t... Index>
  WHOM_FLATTEN WHOM_ALWAYS_INLINE static Rows select_rows(const Subject& subject, std::index_sequence<Index...>) {
    Rows selected;
    ((selected.numbers[Index] = static_cast<unsigned>(
          first_row<Group, Index> +
          clamp_value(function<Group, Index>(subject), value_count<Group, Index>, fallback<Group, Index>))),
     ...);
    selected.count = sizeof...(Index);
    selected.group = group_index<Group>;
    return selected;
  }

  template <const auto& Group, class Subject, std::size_t... Index>
  WHOM_FLATTEN WHOM_ALWAYS_INLINE Sum sum_features(const Subject& subject, Sum sum,
                                                   std::index_sequence<Index...>) const {
    constexpr std::size_t count = sizeof...(Index);
    const unsigned char* table = get_group_table(group_index<Group>);
    simd::Lanes pending[blocks];
    (add_row < Index % row_batch_size == 0,
     (Index + 1) % row_batch_size == 0 ||
         Index + 1 ==
             count > (table, first_row<Group, Index>,
                      clamp_value(function<Group, Index>(subject), value_count<Group, Index>, fallback<Group, Index>),
                      pending, sum),
     ...);
    sum.count += count;
    return sum;
  }

  /// Up to `row_batch_size` rows accumulate in `pending` before they are added to the sum.
  template <bool Opens, bool Closes>
  WHOM_ALWAYS_INLINE static void add_row(const unsigned char* table, std::size_t first, std::size_t value,
                                         simd::Lanes (&pending)[blocks], Sum& sum) {
    // The constant part of the address is added last, where it costs nothing.
    const unsigned char* row = make_opaque(table + value * Width) + first * Width;
    WHOM_UNROLL
    for (std::size_t block = 0; block < blocks; ++block) {
      const simd::Lanes weights = simd::load(row + block * Block::bytes);
      pending[block] = Opens ? weights : simd::add(pending[block], weights);
      simd::force_evaluation(pending[block]);
      if (!Closes) continue;
      sum.units[block].add_weights(pending[block]);
      simd::force_evaluation(sum.units[block].low);
      simd::force_evaluation(sum.units[block].high);
    }
  }

  Weights weights_;
};

/// 65536 * exp(-`gap`), where `gap` is a difference of scores. Accurate to 0.5%.
constexpr std::uint32_t compute_negative_exp(std::int64_t gap) {
  constexpr std::uint64_t max_exponent = 17 * 256;
  std::uint64_t exponent =
      static_cast<std::uint64_t>(gap) * 23637 / (row_unit * output_unit * 64);  // In units of 1/256.
  exponent = select_if_below<std::uint64_t>(exponent, 16 * 256, exponent, max_exponent);
  const auto fraction = static_cast<std::uint32_t>(exponent % 256);
  return (65536 - fraction * (172 * 256 - 44 * fraction) / 256) >> (exponent / 256);
}

}  // namespace detail::nn
WHOM_END_NAMESPACE
