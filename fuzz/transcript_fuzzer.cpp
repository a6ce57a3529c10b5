// Any bytes as a transcript, and as a program's turns: the reader, the names and the network.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "support/chunk_source.hpp"
#include "whom/coref/gather.hpp"
#include "whom/coref/name_counts.hpp"
#include "whom/coref/network_formats.hpp"
#include "whom/resolve/tracker.hpp"
#include "whom/text/turns.hpp"

namespace {

using fuzz::require;
using whom::Status;

void check_names(const whom::Entity& entity, std::string_view text) {
  std::vector<whom::NameCount> names(entity.mentions.size());
  std::size_t name_count = 0;
  require(whom::count_names(entity, text, whom::Slice(names.data(), names.size()), name_count) == Status::ok,
          "one item for each mention is enough");
  std::uint64_t use_count = 0;
  for (std::size_t index = 0; index < name_count; ++index) use_count += names[index].count;
  for (const whom::Mention& mention : entity.mentions) use_count -= mention.kind == whom::MentionKind::name ? 1 : 0;
  require(use_count == 0, "the counts add up to the named mentions");
}

void check_network(whom::Slice<const whom::Entity> entities, whom::Slice<const whom::Quote> quotes,
                   std::string_view text) {
  std::vector<whom::Network::Slot> slots(whom::Network::compute_capacity(entities, quotes));
  whom::Network network;
  require(network.build(entities, quotes, {slots.data(), slots.size()}) == Status::ok, "the capacity is enough");
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> paragraph_counts;
  network.for_each_edge([&](const whom::NetworkEdge& edge) {
    require(edge.source != edge.target && edge.get_weight() > 0, "an edge joins two people");
    require(paragraph_counts.emplace(std::pair(edge.source->id, edge.target->id), edge.paragraph_count).second,
            "no edge repeats");
  });
  for (const auto& [ids, count] : paragraph_counts)
    require(count == 0 || paragraph_counts.at({ids.second, ids.first}) == count, "appearing together is symmetric");
  std::string csv;
  whom::write_network(network, text, whom::NetworkFormat::csv, [&](std::string_view part) { csv += part; });
  require(static_cast<std::size_t>(std::count(csv.begin(), csv.end(), '\n')) == 1 + paragraph_counts.size() &&
              std::count(csv.begin(), csv.end(), '"') % 2 == 0,
          "no name breaks a row");
}

/// Returns the offsets of the labels.
std::vector<std::uint64_t> check_transcript(whom::Engine& engine, const std::string& input,
                                            fuzz::RandomGenerator& rng) {
  const std::vector<char> exact(input.begin(), input.end());
  const std::string_view text(exact.data(), exact.size());
  require(whom::detect_markup(text) == whom::detect_markup(text.substr(0, whom::signature_size)),
          "only the signature decides the markup");
  whom::SizedEntityTracker<whom::EntityTracker::min_capacity> tracker;
  std::vector<whom::Mention> mentions;
  std::vector<whom::Quote> quotes;
  std::vector<std::uint64_t> label_offsets;
  const auto add_mention = [&](const whom::Mention& mention) {
    mentions.push_back(mention);
    if (mention.attributes.is_label) label_offsets.push_back(mention.extent.start);
  };
  const auto add_quote = [&](const whom::Quote& quote) { quotes.push_back(quote); };
  require(whom::find_mentions(engine, tracker, text, add_mention, add_quote) == Status::ok, "any text is accepted");
  const fuzz::Answers whole = fuzz::resolve_whole(engine, text);
  require(fuzz::resolve_chunks(engine, text, rng) == whole, "pieces give the links of the whole");
  require(whom::track_entities(engine, nullptr) == Status::ok, "the tracker is detached");

  std::vector<whom::Entity> entities(whom::entity_room({mentions.data(), mentions.size()}));
  std::size_t count = 0;
  require(whom::gather_entities({mentions.data(), mentions.size()}, {entities.data(), entities.size()}, count,
                                {quotes.data(), quotes.size()}) == Status::ok,
          "the mentions are valid");
  for (std::size_t index = 0; index < count; ++index) check_names(entities[index], text);
  check_network({entities.data(), count}, {quotes.data(), quotes.size()}, text);
  return label_offsets;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  fuzz::HeapResolver resolver{fuzz::Setup(rng)};
  require(resolver.engine.set_markup(whom::Markup::transcript) == Status::ok, "the markup is accepted");
  const std::string text = fuzz::expand_repeats(fuzz::to_text(data, size), 2000);
  check_transcript(resolver.engine, text, rng);

  const std::string_view speaker = std::string_view(text).substr(0, rng.generate_index(whom::max_speaker_size + 1));
  std::string turn;
  require(whom::write_turn(speaker, text, [&](std::string_view part) { turn += part; }) == Status::ok &&
              turn.size() == speaker.size() + text.size() + sizeof "\x1E\x1F: \n" - 1,
          "a turn keeps the sizes of its speaker and its text");
  for (const std::uint64_t offset : check_transcript(resolver.engine, turn, rng))
    require(offset <= speaker.size(), "a turn's text contains no label");
  return 0;
}
