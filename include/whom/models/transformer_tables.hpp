// The columns of each output head in the encoder's outputs, and how the model splits a text into windows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/linking_policy.hpp"
#include "whom/nn/encoder_tables.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::models {

inline constexpr std::size_t absent_column = SIZE_MAX;
inline constexpr std::size_t max_pointer_width = 128;
inline constexpr std::size_t max_distance_bounds = 24;
inline constexpr std::size_t entity_type_count = 10;

/// Scores a pair of words as `query . key / divisor`, plus a bias for their distance, a prior for the key and a bonus
/// for identical words. A distance is the query's index less the key's.
struct PointerHead {
  std::size_t query = absent_column;  ///< This and the next five are columns of a word's outputs.
  std::size_t key = absent_column;
  std::size_t distance = absent_column;
  std::size_t prior = absent_column;
  std::size_t same_word = absent_column;
  std::size_t outcomes = absent_column;
  std::size_t outcome_count = 0;
  std::size_t width = 0;
  std::int32_t divisor = 1;
  std::int32_t bias = 0;  ///< In logits.
  std::int32_t min_distance = 0;
  std::int32_t max_distance = 0;
  std::size_t bound_count = 0;
  std::int32_t bounds[max_distance_bounds] = {};  ///< Each starts a bucket of distances with one bias.

  constexpr bool exists() const { return query != absent_column; }
  constexpr std::size_t find_bucket(std::int32_t of_distance) const {
    std::size_t bucket = 0;
    for (std::size_t index = 0; index < bound_count; ++index) bucket += of_distance >= bounds[index] ? 1 : 0;
    return bucket;
  }
};

struct TransformerTables {
  nn::EncoderTables encoder;
  std::size_t left_context = 0;    ///< A word is answered in a window with this many subwords before it,
  std::size_t right_context = 0;   ///< and this many after it.
  std::uint32_t logit_scale = 0;   ///< What a pointer's scores are multiplied by, in units of 1/256.
  std::uint32_t min_mention = 0;   ///< The probability from which a word heads a mention.
  std::uint32_t split_weight = 0;  ///< The part of a split antecedent's probability that goes to the latest two people.
  std::uint32_t pronoun_target_weight =
      0;  ///< The factor on a noun's odds for a cluster that it finds through a pronoun.
  std::uint32_t distant_weight =
      0;  ///< The fraction of a noun's probability that the long-range pointer always distributes.
  std::uint32_t attachment_smoothing = 0;  ///< The higher it is, the less the attachment network counts.
  std::uint32_t possessor_penalty = 0;     ///< The factor on a distant mention's odds if it has another possessor.
  coref::LinkingPolicy policy;
  PointerHead antecedent;
  PointerHead conjunct;
  // Format 2 has none of the following.
  PointerHead span_start;
  PointerHead span_end;
  PointerHead speaker;
  PointerHead long_range;
  std::size_t mention = absent_column;
  std::size_t ace = absent_column;  ///< Whether it is a person, a location or an organization.
  std::size_t name = absent_column;
  std::size_t entity_type = absent_column;

  constexpr bool detects_mentions() const { return mention != absent_column; }
};

class TransformerTableReader {
 public:
  TransformerTableReader(nn::TensorSource source, TransformerTables& tables) : source_(source), tables_(tables) {}

  /// False if the file is malformed.
  bool read_tables() {
    constexpr std::size_t min_stride = 32;
    constexpr std::uint32_t max_logit_scale = 1024;
    if (!nn::EncoderTableReader(source_).read_tables(tables_.encoder)) return false;
    tables_.left_context = nn::read_size(source_, "left_context", 0, nn::max_window);
    tables_.right_context = nn::read_size(source_, "right_context", 0, nn::max_window);
    source_.require_condition(tables_.left_context + tables_.right_context + min_stride <= tables_.encoder.window);
    tables_.logit_scale = static_cast<std::uint32_t>(nn::read_size(source_, "logit_scale", 0, max_logit_scale));
    const auto get_thousandths = [this](const char* name, std::int32_t default_value) {
      return static_cast<std::uint32_t>(source_.get_setting(name, default_value));
    };
    tables_.policy = coref::read_linking_policy(get_thousandths);
    tables_.min_mention = coref::convert_thousandths(get_thousandths("min_mention", 500));
    tables_.split_weight = coref::convert_thousandths(get_thousandths("split_weight", 1000));
    tables_.pronoun_target_weight = coref::convert_thousandths(get_thousandths("pronoun_target_weight", 1000));
    tables_.distant_weight = coref::convert_thousandths(get_thousandths("distant_weight", 0));
    tables_.attachment_smoothing = coref::convert_thousandths(get_thousandths("attachment_smoothing", 100));
    tables_.possessor_penalty = coref::convert_thousandths(get_thousandths("against_possessor", 1000));
    source_.has_names() ? read_heads() : assign_format_2_heads();
    return source_.is_valid() && source_.is_exhausted();
  }

 private:
  void read_heads() {
    read_pointer("antecedent", 3, tables_.antecedent);
    read_pointer("conjunct", 0, tables_.conjunct);
    read_pointer("span_start", 0, tables_.span_start);
    read_pointer("span_end", 0, tables_.span_end);
    read_pointer("speaker", 2, tables_.speaker);
    read_pointer("long_range", 1, tables_.long_range);
    tables_.mention = read_column("mention", 1);
    tables_.ace = read_column("ace", 1);
    tables_.name = read_column("name", 1);
    tables_.entity_type = read_column("entity_type", entity_type_count);
  }

  std::size_t read_column(std::string_view name, std::size_t width) {
    const std::size_t column = nn::read_size(source_, name, 0, nn::max_outputs);
    source_.require_condition(column + width <= tables_.encoder.output_count);
    return column;
  }

  void read_pointer(std::string_view name, std::size_t outcome_count, PointerHead& head) {
    using nn::JoinedName;
    head.width = nn::read_size(source_, JoinedName(name, ".width"), nn::head_width, max_pointer_width, nn::head_width);
    head.divisor =
        static_cast<std::int32_t>(nn::read_size(source_, JoinedName(name, ".divisor"), 1, max_pointer_width));
    head.min_distance = source_.get_setting(JoinedName(name, ".min_distance"));
    head.max_distance = source_.get_setting(JoinedName(name, ".max_distance"));
    head.bound_count = nn::read_size(source_, JoinedName(name, ".bound_count"), 1, max_distance_bounds);
    const unsigned char* bounds = source_.read_tensor(JoinedName(name, ".bounds"), 4 * head.bound_count);
    for (std::size_t index = 0; bounds != nullptr && index < head.bound_count; ++index)
      head.bounds[index] = static_cast<std::int32_t>(load_u32(bounds + 4 * index));
    head.query = read_column(JoinedName(name, ".query"), head.width);
    head.key = read_column(JoinedName(name, ".key"), head.width);
    head.distance = read_column(JoinedName(name, ".distance"), head.bound_count + 1);
    head.prior = read_column(JoinedName(name, ".prior"), 1);
    head.same_word = read_column(JoinedName(name, ".same_word"), 1);
    head.outcome_count = outcome_count;
    if (outcome_count > 0) head.outcomes = read_column(JoinedName(name, ".outcomes"), outcome_count);
  }

  /// That format stores no layout, since it had only this one.
  void assign_format_2_heads() {
    tables_.antecedent = {
        0, 128, 320, 370, absent_column, 372, 3, 128, 8, 0, -24, INT32_MAX, 24, {-16, -8, -5, -3, -2, -1, 0,  1,
                                                                                 2,   3,  4,  5,  6,  8,  10, 13,
                                                                                 16,  20, 26, 32, 48, 64, 96, 128}};
    tables_.conjunct = {256, 288, 345, 371, absent_column, absent_column, 0, 32, 4, -3, -24, 48, 24};
    for (std::size_t index = 0; index < max_distance_bounds; ++index)
      tables_.conjunct.bounds[index] = tables_.antecedent.bounds[index];
  }

  nn::TensorSource source_;
  TransformerTables& tables_;
};

}  // namespace detail::models
WHOM_END_NAMESPACE
