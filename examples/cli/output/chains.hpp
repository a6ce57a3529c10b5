// The mentions that CoNLL-U output brackets: those of each entity that is mentioned again, or is part of a group.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "whom/coref/gather.hpp"

namespace cli {

using whom::Mention;

class Chains {
 public:
  Chains(const std::vector<Mention>& mentions, whom::Slice<const whom::Entity> entities)
      : ids_(whom::entity_room({mentions.data(), mentions.size()})) {
    std::vector<bool> expected(ids_ + 1);
    for (const whom::Entity& entity : entities) {
      if (entity.mentions.size() > 1 || !entity.members.empty()) expected[entity.id] = true;
      for (const Mention& member : entity.members) {
        expected[member.entity] = true;
        std::vector<std::size_t>& parts = parts_[entity.id];
        if (std::find(parts.begin(), parts.end(), member.entity) == parts.end()) parts.push_back(member.entity);
      }
    }
    std::copy_if(mentions.begin(), mentions.end(), std::back_inserter(mentions_), [&expected](const Mention& mention) {
      return mention.kind != whom::MentionKind::member && mention.kind != whom::MentionKind::merge &&
             expected[mention.entity];
    });
    std::stable_sort(mentions_.begin(), mentions_.end(), [](const Mention& left, const Mention& right) {
      const whom::Extent& one = left.extent;
      return one.start != right.extent.start ? one.start < right.extent.start : one.length > right.extent.length;
    });
  }

  /// In the order of the text, an outer phrase before the ones inside it.
  const std::vector<Mention>& get_mentions() const { return mentions_; }
  std::size_t get_max_id() const { return ids_; }

  /// The entities that a group joins. Empty for any other.
  whom::Slice<const std::size_t> get_parts(std::size_t entity) const {
    const auto found = parts_.find(entity);
    if (found == parts_.end() || found->second.size() < 2) return {};
    return {found->second.data(), found->second.size()};
  }

 private:
  std::size_t ids_;
  std::vector<Mention> mentions_;
  std::map<std::size_t, std::vector<std::size_t>> parts_;
};

}  // namespace cli
