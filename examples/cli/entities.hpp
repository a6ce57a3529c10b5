// Gathers the entities and quotations of one document while its links are read.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "errors.hpp"
#include "output/console.hpp"
#include "whom/coref/gather.hpp"
#include "whom/coref/name_counts.hpp"
#include "whom/resolve/tracker.hpp"

namespace cli {

/// Takes the tracker's mentions and quotations during its lifetime.
class DocumentEntities {
 public:
  /// It omits the pronouns whose confidence is below `threshold`.
  DocumentEntities(whom::EntityTracker& tracker, float threshold) : tracker_(&tracker), threshold_(threshold) {
    tracker.set_sink(
        [](void* self, const whom::Mention& found) { static_cast<DocumentEntities*>(self)->add_mention(found); }, this);
    tracker.set_quote_sink(
        [](void* self, const whom::Quote& quote) { static_cast<DocumentEntities*>(self)->quotes_.push_back(quote); },
        this);
  }
  DocumentEntities(const DocumentEntities&) = delete;
  DocumentEntities& operator=(const DocumentEntities&) = delete;
  ~DocumentEntities() {
    tracker_->set_sink(nullptr, nullptr);
    tracker_->set_quote_sink(nullptr, nullptr);
  }

  /// Reserves for a text of `text_size` bytes. Growing instead would copy the mentions and touch twice the pages.
  void reserve_mentions(std::size_t text_size) {
    constexpr std::size_t min_bytes_per_mention = 12;
    constexpr std::size_t max_reserved_count = std::size_t{1} << 20U;
    mentions_.reserve(std::min(text_size / min_bytes_per_mention, max_reserved_count));
  }

  const std::vector<whom::Mention>& get_mentions() const { return mentions_; }
  /// After `gather_entities`: in the order of the text, and each `speaker` is one of its entities or 0.
  const std::vector<whom::Quote>& get_quotes() const { return quotes_; }

  /// Call it once the document has ended. Most mentioned first.
  whom::Slice<const whom::Entity> gather_entities() {
    const whom::Slice<whom::Mention> mentions = {mentions_.data(), mentions_.size()};
    entities_.resize(whom::entity_room(mentions));
    std::size_t count = 0;
    check_status(
        whom::gather_entities(mentions, {entities_.data(), entities_.size()}, count, {quotes_.data(), quotes_.size()}),
        "the entities");
    return {entities_.data(), count};
  }

 private:
  void add_mention(const whom::Mention& mention) {
    if (mention.confidence >= threshold_) mentions_.push_back(mention);
  }

  whom::EntityTracker* tracker_;
  float threshold_;
  std::vector<whom::Mention> mentions_;
  std::vector<whom::Quote> quotes_;
  std::vector<whom::Entity> entities_;
};

inline void warn_of_evictions(const std::string& file, std::size_t eviction_count) {
  if (eviction_count == 0) return;
  print_error(file + ": warning: the entity store is full; " + std::to_string(eviction_count) +
              " entities were evicted, and get a new number if they recur; split the input into smaller documents");
}

/// The entity's distinct names, each on one line, with their counts. Most used first.
inline std::vector<std::pair<std::string, std::uint64_t>> list_names(const whom::Entity& entity,
                                                                     std::string_view text) {
  std::vector<whom::NameCount> counts(entity.mentions.size());
  std::size_t name_count = 0;
  check_status(whom::count_names<whom::NameCount>(entity, text, {counts.data(), counts.size()}, name_count),
               "the names");
  std::vector<std::pair<std::string, std::uint64_t>> names(name_count);
  for (std::size_t index = 0; index < name_count; ++index) {
    whom::write_name(counts[index], text, [&](std::string_view part) { names[index].first += part; });
    names[index].second = counts[index].count;
  }
  return names;
}

inline std::string format_entity_name(const whom::Entity& entity, std::string_view text) {
  std::string name;
  whom::write_name(entity, text, [&name](std::string_view part) { name += part; });
  return name;
}

}  // namespace cli
