// `whom eval`: precision and recall for each family of pronouns, and the cluster metrics.
#include <array>
#include <utility>
#include <vector>

#include "../annotated.hpp"
#include "../entities.hpp"
#include "../output/console.hpp"
#include "../run.hpp"
#include "../scoring/mention_matching.hpp"
#include "commands.hpp"
#include "whom/syntax/pronoun_form.hpp"

namespace cli {
namespace {

constexpr std::array<std::string_view, 6> row_names = {"who", "which", "they", "he/she", "it", "all"};

std::size_t get_row_index(whom::Form form) {
  if (whom::is_relative(form)) return whom::is_who(form) ? 0 : 1;
  if (whom::is_they(form)) return 2;
  return form < whom::Form::it ? 3 : 4;
}

struct EvalCounts {
  std::size_t pronoun_count = 0;
  std::size_t gold_count = 0;  ///< Pronouns that have an antecedent.
  std::size_t predicted_count = 0;
  std::size_t correct_count = 0;
  std::size_t agreement_count = 0;  ///< Correct links, and correct "none".

  void add_item(const conllu::Item& item, bool linked, bool agrees) {
    ++pronoun_count;
    gold_count += item.answers.empty() ? 0 : 1;
    predicted_count += linked ? 1 : 0;
    correct_count += linked && agrees ? 1 : 0;
    agreement_count += agrees ? 1 : 0;
  }
};
using Table = std::array<EvalCounts, row_names.size()>;

void score_document(const AnnotatedDocument& document, whom::Engine& engine, float threshold, Table& table) {
  std::vector<std::pair<bool, bool>> linked_and_correct;
  linked_and_correct.reserve(document.items.size());
  for (const conllu::Item& item : document.items) linked_and_correct.emplace_back(false, item.answers.empty());
  resolve_document(document.passage, engine, [&](const whom::Link& link) {
    const conllu::Item* item = document.find_item(link);
    if (item == nullptr || link.antecedents.empty() || link.confidence < threshold) return;
    linked_and_correct[static_cast<std::size_t>(item - document.items.data())] = {
        true, document.is_correct(link.antecedents, *item)};
  });
  for (std::size_t index = 0; index < document.items.size(); ++index) {
    const conllu::Item& item = document.items[index];
    const auto [linked, right] = linked_and_correct[index];
    const std::string_view word = std::string_view(document.text).substr(item.start, item.end - item.start);
    const whom::Form form = whom::pronoun_form(word);
    if (whom::is_pronoun(form)) table[get_row_index(form)].add_item(item, linked, right);
    table.back().add_item(item, linked, right);
  }
}

ClusterOverlaps compare_clusters(const AnnotatedDocument& document, whom::Slice<const whom::Entity> entities) {
  ScoredClusters gold;
  for (const std::vector<conllu::GoldMention>& cluster : document.clusters) {
    gold.emplace_back();
    for (const conllu::GoldMention& mention : cluster) {
      ScoredMention& scored = gold.back().emplace_back(ScoredMention{{mention.span.start, mention.span.end}, {}});
      for (const conllu::Span head : mention.heads) {
        if (head.start < head.end) scored.heads.emplace_back(head.start, head.end);
      }
    }
  }
  const auto map_range = [&passage = document.passage](std::uint64_t start, std::uint64_t end) {
    return ByteRange(passage.get_file_start(start), passage.get_file_end(end));
  };
  ScoredClusters predicted;
  for (const whom::Entity& entity : entities) {
    predicted.emplace_back();
    for (const whom::Mention& mention : entity.mentions) {
      const whom::Extent& extent = mention.extent;
      predicted.back().push_back(
          {map_range(extent.start, extent.end()), {map_range(extent.head_start(), extent.head_end())}});
    }
  }
  return compute_overlaps(std::move(gold), std::move(predicted));
}

void write_cluster_metrics(Buffer& out, const ClusterMetrics& metrics) {
  constexpr std::size_t cell_width = 10;
  const auto write_cell = [&out](double fraction) {
    Buffer cell;
    cell.append_decimal(100 * fraction, 2);
    out.pad_to_width(out.size(), cell_width - cell.size()) << cell.get_view();
  };
  out << "metric   precision    recall        F1\n";
  for (const auto& [name, counts] : {std::pair("MUC     ", metrics.muc), std::pair("B-cubed ", metrics.b_cubed),
                                     std::pair("CEAF-e  ", metrics.ceaf_e)}) {
    out << name;
    for (const double value : {counts.precision.compute_value(), counts.recall.compute_value(), counts.compute_f1()})
      write_cell(value);
    out << '\n';
  }
  out << "CoNLL            -         -";
  write_cell(metrics.compute_conll_f1());
  out << "\n\n";
}

void write_row(Buffer& out, std::string_view name, const EvalCounts& counts) {
  constexpr std::size_t width = 10;
  Buffer cell;
  const auto write_cell = [&] {
    out.pad_to_width(out.size(), width - std::min(cell.size(), width - 1)) << cell.get_view();
    cell.clear();
  };
  const std::size_t start = out.size();
  (out << name).pad_to_width(start, std::string_view("family").size());
  for (const std::size_t count : {counts.pronoun_count, counts.gold_count}) {
    cell.append_number(count);
    write_cell();
  }
  for (const auto& [numerator, denominator] :
       {std::pair(counts.correct_count, counts.predicted_count), std::pair(counts.correct_count, counts.gold_count),
        std::pair(2 * counts.correct_count, counts.predicted_count + counts.gold_count),
        std::pair(counts.agreement_count, counts.pronoun_count)}) {
    denominator == 0 ? cell << '-'
                     : cell.append_decimal(100 * static_cast<double>(numerator) / static_cast<double>(denominator), 1);
    write_cell();
  }
  out << '\n';
}

}  // namespace

bool run_eval(const Options& options) {
  const Settings settings(options);
  const auto engine = settings.make_resolver();
  whom::EntityTracker& tracker = engine->track_entities(settings.get_aliases());
  const float threshold = options.threshold.value_or(0);
  Table table;
  ClusterMetrics metrics;
  {
    const Progress progress(options.files);
    for (const std::string& file : options.files) {
      std::vector<ClusterOverlaps> file_overlaps;
      bool has_clusters = false;
      read_annotated(file, options, [&](const AnnotatedDocument& document) {
        DocumentEntities entities(tracker, threshold);
        score_document(document, *engine, threshold, table);
        file_overlaps.push_back(compare_clusters(document, entities.gather_entities()));
        has_clusters = has_clusters || !document.clusters.empty();
      });
      // In a file with coreference annotation, a document without any cluster counts too.
      if (!has_clusters) continue;
      for (const ClusterOverlaps& overlaps : file_overlaps) metrics.add_document(overlaps);
    }
  }
  Buffer out;
  if (metrics.ceaf_e.recall.denominator > 0) write_cluster_metrics(out, metrics);
  out << "family  pronouns     links precision    recall        F1  accuracy\n";
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (table[row].pronoun_count > 0) write_row(out, row_names[row], table[row]);
  }
  write_stdout(out.get_view());
  return true;
}

}  // namespace cli
