// `whom network`: who appears with whom, and who answers whom.
#include <string>
#include <vector>

#include "../entities.hpp"
#include "../output/console.hpp"
#include "../run.hpp"
#include "commands.hpp"
#include "whom/coref/network_formats.hpp"

namespace cli {

bool run_network(const Options& options) {
  if (options.files.size() != 1)
    throw UsageError("network takes one file; got " + std::to_string(options.files.size()));
  const std::string& name = options.files.front();
  const Settings settings(options);
  const std::unique_ptr<Resolver> engine = settings.make_resolver();
  whom::EntityTracker& tracker = engine->track_entities(settings.get_aliases());
  std::string output;
  read_documents(name, options, [&](const Passage& passage) {
    if (!output.empty()) throw CommandError(name + ": network takes one document, and this file has several");
    DocumentEntities found(tracker, options.threshold.value_or(0));
    track_document(passage, *engine);
    const whom::Slice<const whom::Entity> entities = found.gather_entities();
    const whom::Slice<const whom::Quote> quotes = {found.get_quotes().data(), found.get_quotes().size()};
    std::vector<whom::Network::Slot> slots(whom::Network::compute_capacity(entities, quotes));
    whom::Network graph;
    check_status(graph.build(entities, quotes, {slots.data(), slots.size()}), name);
    whom::write_network(graph, passage.get_excerpt().bytes, options.network_format,
                        [&output](std::string_view part) { output += part; });
  });
  warn_of_evictions(name, tracker.get_eviction_count());
  write_stdout(output);
  return true;
}

}  // namespace cli
