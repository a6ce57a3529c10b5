// Mentions as token ranges that bracket notations can express.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "../input/passage.hpp"
#include "chains.hpp"

namespace cli {

/// Token indexes, all inside the mention.
struct TokenMention {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t head = 0;
  std::size_t entity = 0;
};

/// The tokens that a mention overlaps within the sentence of its head. It may also cover markup, which has no token.
inline TokenMention align_mention(const Mention& mention, const Tokens& tokens) {
  const auto find_token = [&tokens](std::uint64_t offset) {
    const std::size_t index = find_token_index(tokens, offset);
    return tokens[index].end() <= offset && index + 1 < tokens.size() ? index + 1 : index;
  };
  const whom::Extent& extent = mention.extent;
  const std::size_t head = find_token(extent.head_start());
  const std::size_t first = std::clamp(find_token(extent.start), head + 1 - tokens[head].number, head);
  std::size_t last = head;
  while (last + 1 < tokens.size() && tokens[last + 1].start < extent.end() && tokens[last + 1].number > 1) ++last;
  return {first, last, head, mention.entity};
}

/// Sorted by first token, outer mentions first. It omits what brackets cannot express: a second mention with the same
/// range, and one that crosses a mention of its own entity.
inline std::vector<TokenMention> align_mentions(const Chains& chains, const Tokens& tokens) {
  std::vector<TokenMention> aligned;
  if (tokens.empty()) return aligned;
  for (const Mention& mention : chains.get_mentions()) aligned.push_back(align_mention(mention, tokens));
  std::stable_sort(aligned.begin(), aligned.end(), [](const TokenMention& left, const TokenMention& right) {
    return std::tie(left.first, right.last) < std::tie(right.first, left.last);
  });
  std::vector<TokenMention> kept;
  std::vector<std::vector<std::size_t>> open_ends(chains.get_max_id() + 1);  // Of each entity, innermost last.
  for (const TokenMention& mention : aligned) {
    if (!kept.empty() && kept.back().first == mention.first && kept.back().last == mention.last) continue;
    std::vector<std::size_t>& ends = open_ends[mention.entity];
    while (!ends.empty() && ends.back() < mention.first) ends.pop_back();
    if (!ends.empty() && ends.back() < mention.last) continue;
    ends.push_back(mention.last);
    kept.push_back(mention);
  }
  return kept;
}

/// The number of mentions of each entity id.
inline std::vector<std::size_t> count_mentions(const std::vector<TokenMention>& mentions, std::size_t max_entity) {
  std::vector<std::size_t> counts(max_entity + 1);
  for (const TokenMention& mention : mentions) ++counts[mention.entity];
  return counts;
}

struct Bracket {
  TokenMention mention;
  bool opens = false;
  bool closes = false;
};

/// Gives the brackets of each token in turn.
class BracketSequence {
 public:
  /// `mentions` is sorted as by `align_mentions`.
  explicit BracketSequence(std::vector<TokenMention> mentions) : mentions_(std::move(mentions)) {}

  /// In CorefUD's order: closing, opening, single-token; but without an opening bracket, single-token ones come first.
  std::vector<Bracket> take_brackets() {
    std::vector<Bracket> brackets;
    for (auto mention = open_mentions_.end(); mention != open_mentions_.begin();) {
      if ((--mention)->last != token_index_) continue;
      brackets.push_back({*mention, false, true});
      mention = open_mentions_.erase(mention);
    }
    const std::size_t open_count = open_mentions_.size();
    for (; mention_index_ < mentions_.size() && mentions_[mention_index_].first == token_index_; ++mention_index_) {
      const TokenMention& mention = mentions_[mention_index_];
      const bool is_single_token = mention.last == token_index_;
      if (!is_single_token) open_mentions_.push_back(mention);
      brackets.insert(open_mentions_.size() == open_count ? brackets.begin() : brackets.end(),
                      {mention, true, is_single_token});
    }
    ++token_index_;
    return brackets;
  }

 private:
  std::vector<TokenMention> mentions_;
  std::vector<TokenMention> open_mentions_;
  std::size_t mention_index_ = 0;
  std::size_t token_index_ = 0;
};

}  // namespace cli
