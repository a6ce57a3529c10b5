// Any text, with its first two words as an alias, through a tracker so small that it is always full.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "support/chunk_source.hpp"
#include "whom/coref/gather.hpp"
#include "whom/resolve/tracker.hpp"
#include "whom/rewrite/chunks.hpp"

namespace {

using fuzz::require;
using whom::Status;

/// What a tracker reports for one document.
struct Records {
  std::vector<whom::Mention> mentions;
  std::vector<whom::Quote> quotes;
};

Records read_records(whom::Engine& engine, whom::EntityTracker& tracker, std::string_view text) {
  Records records;
  const auto add_mention = [&](const whom::Mention& mention) { records.mentions.push_back(mention); };
  const auto add_quote = [&](const whom::Quote& quote) { records.quotes.push_back(quote); };
  require(whom::find_mentions(engine, tracker, text, add_mention, add_quote) == Status::ok, "any text is accepted");
  return records;
}

void check_quotes(const std::vector<whom::Quote>& quotes, const std::set<std::uint32_t>& ids, std::string_view text) {
  std::uint64_t min_start = 0;
  for (const whom::Quote& quote : quotes) {
    require(quote.start >= min_start && quote.start < quote.end, "quotations are in the order of the text");
    require(fuzz::is_boundary(text, quote.start) && fuzz::is_boundary(text, quote.end), "quotations lie in the text");
    require(quote.speaker == 0 || ids.count(quote.speaker) == 1, "a speaker is one of the entities");
    require(quote.confidence >= 0 && quote.confidence <= 1, "a speaker's confidence is a probability");
    min_start = quote.start + 1;
  }
}

void check_entities(Records records, std::string_view text) {
  const whom::Slice<whom::Mention> mentions = {records.mentions.data(), records.mentions.size()};
  std::vector<whom::Entity> entities(whom::entity_room(mentions));
  std::vector<std::uint32_t> merge_storage(entities.size() + 1);
  whom::MergeTable merges({merge_storage.data(), merge_storage.size()});
  for (const whom::Mention& mention : mentions) {
    if (mention.kind == whom::MentionKind::merge)
      require(merges.add_merge(mention.merged_entity, mention.entity) == Status::ok, "every merge is accepted");
  }
  std::size_t count = 0;
  require(whom::gather_entities(mentions, {entities.data(), entities.size()}, count,
                                {records.quotes.data(), records.quotes.size()}) == Status::ok,
          "entity_room gives a sufficient capacity");
  std::set<std::uint32_t> ids;
  std::set<std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>> spans;
  for (const whom::Entity& entity : whom::Slice<whom::Entity>(entities.data(), count)) {
    require(!entity.name.text(text).empty(), "an entity has a name in the text");
    require(ids.insert(entity.id).second && merges.find_final_id(entity.id) == entity.id, "an entity's id is final");
    std::uint64_t previous = 0;
    for (const whom::Mention& mention : entity.mentions) {
      const whom::Extent& extent = mention.extent;
      require(mention.kind != whom::MentionKind::merge && mention.kind != whom::MentionKind::member,
              "merges and members are not among the mentions");
      require(mention.entity == entity.id && extent.start >= previous, "mentions are its own, in order");
      require(fuzz::is_boundary(text, extent.start) && fuzz::is_boundary(text, extent.end()),
              "mentions lie in the text");
      require(spans.emplace(extent.start, extent.end(), extent.head_start()).second, "a span and head is one mention");
      previous = extent.start;
    }
  }
  check_quotes(records.quotes, ids, text);
}

void check_participant_links(whom::Engine& engine, std::string_view text, const fuzz::Answers& expected) {
  require(engine.set_pronouns(whom::Pronouns::all) == Status::ok, "a tracker allows Pronouns::all");
  fuzz::Answers links = fuzz::resolve_whole(engine, text);
  const auto is_participant = [](const fuzz::Answer& link) { return whom::is_participant(link.form); };
  links.erase(std::remove_if(links.begin(), links.end(), is_participant), links.end());
  require(links == expected, "links for I, you and we change no other link");
  for (const whom::Link& link : engine.resolve(text))
    require(!whom::is_participant(link.form) || link.entity != 0, "I, you and we have an entity");
}

/// Teaches random mentions and quotations, and reads the text again with those lessons.
void check_corrections(whom::Engine& engine, whom::EntityTracker& tracker, std::string_view text,
                       const Records& records, fuzz::RandomGenerator& rng) {
  constexpr std::size_t lesson_count = 3;
  if (records.mentions.empty()) return;
  const auto choose_head = [&] {
    return records.mentions[rng.generate_index(records.mentions.size())].extent.head_start();
  };
  const auto memory = std::make_unique<whom::FixedCaseMemory<lesson_count>>();
  engine.set_memory(memory.get());
  for (std::size_t index = 0; index < lesson_count; ++index) {
    const bool is_for_speaker = index == 0 && !records.quotes.empty();
    const std::uint64_t offset =
        is_for_speaker ? records.quotes[rng.generate_index(records.quotes.size())].start : choose_head();
    const std::uint64_t antecedent = choose_head();
    const Status status = engine.teach(*memory, text, offset, {&antecedent, rng.generate_index(4) == 0 ? 0U : 1U});
    require(status == Status::ok || status == Status::no_pronoun || status == Status::not_a_candidate,
            "a lesson is stored, or its offsets are rejected");
  }
  check_entities(read_records(engine, tracker, text), text);
  fuzz::resolve_whole(engine, text);
  engine.set_memory(nullptr);
}

void check_chunks(whom::Engine& engine, std::string_view text, fuzz::RandomGenerator& rng) {
  const std::uint64_t cut = rng.generate_index(text.size() + 1);
  whom::Chunk chunks[] = {{0, cut}, {0, text.size()}, {cut, text.size()}};
  std::string texts[3];
  const auto append_part = [&](std::size_t chunk, std::string_view part) { texts[chunk] += part; };
  require(whom::rewrite_chunks(engine, text, chunks, append_part, {0}) == Status::ok, "any chunks in order are taken");
  require(texts[0] == text.substr(0, cut) && texts[1] == text, "a chunk that starts the document stands alone already");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  const std::string_view text = fuzz::to_text(data, size);
  std::string_view rest = text;
  const std::string_view name = whom::detail::text::consume_word(rest);
  whom::SizedAliases<1> aliases;
  require(aliases.add(name, whom::detail::text::consume_word(rest)) != Status::full, "one pair fits");
  whom::SizedEntityTracker<whom::EntityTracker::min_capacity> tracker;
  tracker.set_aliases(&aliases);
  fuzz::HeapResolver resolver{fuzz::Setup(rng)};
  const fuzz::Answers untracked = fuzz::resolve_whole(resolver.engine, text);

  const Records records = read_records(resolver.engine, tracker, text);
  check_entities(records, text);
  require(fuzz::resolve_chunks(resolver.engine, text, rng) == untracked, "a tracker changes no link");
  check_chunks(resolver.engine, text, rng);
  check_participant_links(resolver.engine, text, untracked);
  check_corrections(resolver.engine, tracker, text, records, rng);
  return 0;
}
