// `whom teach`: one case from offsets, many from a menu, or all those of an annotated file.
#include <algorithm>
#include <optional>

#include "../annotated.hpp"
#include "changed_links.hpp"
#include "commands.hpp"
#include "correction.hpp"
#include "locate.hpp"
#include "menu.hpp"

namespace cli {
namespace {

void teach_offsets(const Options& options, whom::Engine& engine, GrowingMemory& memory, ChangedLinks& changed) {
  Offsets offsets;
  std::optional<whom::MentionCorrection> pending;  // Empty once a link has been taught instead.
  const auto store_lesson = [&](const Correction& correction, const Passage& passage, const whom::Link& link) {
    save_correction(options.memory, correction);
    memory.add_correction(correction);
    changed.exclude_link(link);
    print_link(passage, link);
  };
  const auto prepare_passage = [&](const Passage& passage) {
    changed.record_before_teaching(passage);
    for (const Position& position : *options.antecedents) {
      const auto offset = passage.find_offset(position);
      if (!offset)
        throw CommandError(passage.file + ": --antecedent " + position.spelling +
                           ": the document has no word at that place");
      offsets.push_back(*offset);
    }
    if (engine.expect({offsets.data(), offsets.size()}) != whom::Status::ok) {
      throw UsageError("--antecedent takes at most " + std::to_string(whom::max_conjuncts) + " places");
    }
    const whom::Slice<const std::uint64_t> antecedents = {offsets.data(), offsets.size()};
    engine.set_pending_correction(&pending.emplace(passage.find_offset(*options.pronoun).value_or(0), antecedents));
  };
  const auto teach_link = [&](const Passage& passage, const whom::Link& link) {
    const auto correction = correct_link(engine, passage, link, offsets, options);
    if (!correction) throw CommandError(passage.file + ": " + whom::describe(whom::Status::not_a_candidate));
    store_lesson(*correction, passage, link);
    engine.set_pending_correction(nullptr);
    pending.reset();
    return false;
  };
  visit_pronouns(options, engine, prepare_passage, teach_link, [&](const Passage& passage) {
    engine.set_pending_correction(nullptr);
    if (pending) store_lesson(*correct_mention(*pending, passage, options), passage, convert_to_link(*pending));
    changed.compare_after_teaching(passage);
  });
  write_stdout(changed.format_summary() + "\n");
}

void teach_by_menu(const Options& options, whom::Engine& engine, GrowingMemory& memory, ChangedLinks& changed) {
  if (options.files.front() == "-")
    throw UsageError("the menu reads answers from standard input, so it needs a text file");
  Menu menu(options, engine, memory, changed);
  visit_pronouns(
      options, engine, [&](const Passage& passage) { changed.record_before_teaching(passage); },
      [&menu](const Passage& passage, const whom::Link& link) { return menu.prompt_user(passage, link); },
      [&](const Passage& passage) { changed.compare_after_teaching(passage); });
  write_stdout(changed.format_summary() + "\n");
}

/// Tries the nearest answer first, with each word that may serve as a head in turn.
std::unique_ptr<Correction> correct_to_match(whom::Engine& engine, const Passage& passage, const whom::Link& link,
                                             const conllu::Item& item, const Options& options) {
  constexpr std::size_t max_answers = 8;
  constexpr std::size_t max_heads = 4;
  if (item.answers.empty()) return correct_link(engine, passage, link, {}, options);
  for (std::size_t back = 1; back <= std::min(item.answers.size(), max_answers); ++back) {
    const conllu::Answer& answer = item.answers[item.answers.size() - back];
    for (std::size_t turn = 0; turn < max_heads; ++turn) {
      Offsets offsets;
      for (const conllu::Group& group : answer) {
        if (group.empty()) break;
        const conllu::Span head = group[group.size() - 1 - turn % group.size()];
        if (const auto offset = passage.find_offset({0, head.start, {}})) offsets.push_back(*offset);
      }
      if (offsets.size() != answer.size()) continue;
      if (auto correction = correct_link(engine, passage, link, offsets, options)) return correction;
    }
  }
  return {};
}

void teach_annotation(const Options& options, whom::Engine& engine, GrowingMemory& memory, ChangedLinks& changed,
                      AtomicFileWriter& writer) {
  std::size_t correct_count = 0;
  std::size_t taught = 0;
  std::size_t unreachable = 0;
  const auto teach_document = [&](const AnnotatedDocument& document) {
    if (document.items.empty()) return;
    changed.record_before_teaching(document.passage);
    resolve_document(document.passage, engine, [&](const whom::Link& link) {
      const conllu::Item* item = document.find_item(link);
      if (item == nullptr) return;
      // These methods have only the cases that they are taught, so they need the correctly resolved ones too.
      const bool needs_all = whom::uses_cases(options.methods.relative) && whom::is_relative(link.form);
      if (!needs_all && document.is_correct(link.antecedents, *item)) {
        ++correct_count;
      } else if (const auto correction = correct_to_match(engine, document.passage, link, *item, options)) {
        changed.exclude_link(link);
        memory.add_correction(*correction);
        ++taught;
      } else {
        ++unreachable;
      }
    });
    changed.compare_after_teaching(document.passage);
  };
  {
    const Progress progress(options.files);
    for (const std::string& file : options.files) read_annotated(file, options, teach_document);
  }
  Buffer out;
  (out.append_number(taught) << " taught, ").append_number(correct_count) << " already right, ";
  (out.append_number(unreachable) << " with no candidate to teach; cases in memory: ")
          .append_number(memory.get_cases().size())
      << '\n';
  out << changed.format_summary() << '\n';
  writer.commit_memory(memory.get_cases());
  write_stdout(out.get_view());
}

}  // namespace

bool run_teach(const Options& options) {
  if (options.memory.empty()) throw UsageError("teach needs --memory FILE");
  if (options.antecedents && !options.pronoun) throw UsageError("--antecedent needs --pronoun or --mention");
  if (options.annotated && options.pronoun) throw UsageError("--pronoun does not go with an annotated file");
  const Settings settings(options);
  const bool annotated =
      options.annotated || (!options.pronoun && is_conll(options.get_input_kind(options.files.front())));
  // A whole file is taught under one lock. Single lessons take it only to save.
  std::optional<AtomicFileWriter> writer;
  if (annotated) writer.emplace(options.memory);
  GrowingMemory memory(options.memory);
  const auto engine = settings.make_resolver();
  engine->set_memory(&memory.get_cases());
  ChangedLinks changed(settings, memory.get_cases());
  if (writer) {
    teach_annotation(options, *engine, memory, changed, *writer);
  } else if (options.antecedents) {
    engine->track_entities(settings.get_aliases());
    teach_offsets(options, *engine, memory, changed);
  } else {
    teach_by_menu(options, *engine, memory, changed);
  }
  return true;
}

}  // namespace cli
