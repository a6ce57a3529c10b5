// `whom resolve`, `whom rewrite`, `whom entities` and `whom quotes`, which differ in what they print of each file.
#include <new>
#include <optional>
#include <vector>

#include "../output/chunk_report.hpp"
#include "../output/conll2012.hpp"
#include "../output/console.hpp"
#include "../output/corefud.hpp"
#include "../output/entity_report.hpp"
#include "../output/json_lines.hpp"
#include "../output/link_lines.hpp"
#include "../output/page.hpp"
#include "../output/quote_report.hpp"
#include "../output/report.hpp"
#include "../run.hpp"
#include "commands.hpp"

namespace cli {
namespace {

constexpr std::string_view page_opening =
#include "page.html.inc"
    ;
constexpr std::string_view page_closing = "</main>\n</html>\n";
constexpr std::size_t page_runners_up = 3;

/// Prints the files that are assigned to one thread.
class Printer {
 public:
  Printer(const Options& options, const Settings& settings, Channel& channel)
      : options_(options),
        settings_(settings),
        channel_(channel),
        engine_(settings.make_resolver()),
        rewriting_{options.threshold.value_or(whom::RewriteOptions::measured), options.scope},
        runners_up_(options.runners_up.value_or(options.format == Format::html ? page_runners_up : 0)),
        text_(uses_colour()) {
    if (options.command != Command::resolve || options.format != Format::text ||
        options.pronouns == whom::Pronouns::all)
      tracker_ = &engine_->track_entities(settings.get_aliases());
    check_status(engine_->set_pronouns(options.pronouns), "--pronouns");
  }

  void print_file(std::size_t number) {
    const bool prints_entities = options_.command >= Command::entities || options_.format != Format::text;
    const std::size_t earlier_count = prints_entities ? tracker_->get_eviction_count() : 0;
    print_output(number);
    if (prints_entities) warn_of_evictions(options_.files[number], tracker_->get_eviction_count() - earlier_count);
  }

 private:
  void print_output(std::size_t number) {
    const std::string& name = options_.files[number];
    const bool has_scope = options_.scope != whom::RewriteScope::all;
    if (options_.command == Command::entities && has_scope) return print_chunk_entities(name);
    if (options_.command == Command::entities) return print_entities(name);
    if (options_.command == Command::quotes) return print_quotes(name);
    if (!options_.field.empty()) return print_json_lines(name);
    if (options_.format == Format::html) return print_articles(name);
    if (options_.format == Format::conll2012) return print_conll(name, Conll2012Writer());
    if (options_.format == Format::conllu)
      return print_conll(name, CorefudWriter(options_.files.size() > 1 ? "f" + std::to_string(number + 1) : ""));
    InputFile file(name, options_);
    file.set_before_blocking([this] { channel_.flush_output(); });
    if (options_.command == Command::resolve || (options_.list && !has_scope)) return print_lines(file, name);
    engine_->reset();
    check_status(engine_->set_markup(get_markup(file.detect_kind())), name);
    options_.list ? print_edits(file, name) : rewrite_file(file, *engine_, rewriting_, channel_);
  }

  void print_edits(InputFile& file, const std::string& name) {
    std::optional<LinkLineWriter> json;
    if (options_.format == Format::jsonl)
      json.emplace(name, *tracker_, channel_, file.is_regular() ? MergeHandling::apply : MergeHandling::ignore);
    passage_.file = name;
    passage_.counts_lines = !json;
    stream_edits(file, *engine_, rewriting_, passage_, [&](const whom::Edit& edit) {
      const Report report = {passage_, edit.link, {}, !runners_up_.empty(), &edit.replacement};
      json ? json->write_link(report) : text_.write_report(channel_.get_buffer(), report);
      channel_.flush_if_large();
    });
    if (json) json->end_document();
  }

  void print_chunk_entities(const std::string& name) {
    read_documents(name, options_, [this](const Passage& passage) {
      const std::vector<whom::Chunk> chunks = split_chunks(passage, settings_, options_.scope);
      ChunkReporter reporter(passage, chunks);
      const DocumentEntities found(*tracker_, 0);
      find_chunk_entities(
          passage, *engine_, chunks, rewriting_.threshold,
          [&](std::size_t chunk, const whom::ChunkEntity& entity) { reporter.add_entity(chunk, entity); });
      reporter.apply_merges(found.get_mentions());
      for (std::size_t index = 0; index < chunks.size(); ++index) {
        options_.format == Format::text ? reporter.write_row(channel_.get_buffer(), index)
                                        : reporter.write_json_line(channel_.get_buffer(), index);
        channel_.flush_if_large();
      }
    });
  }

  bool is_selected(const whom::Link& link) const { return link.confidence >= options_.threshold.value_or(0); }

  Report make_report(const Passage& passage, const whom::Link& link) {
    const auto others = find_runners_up(*engine_, link, {runners_up_.data(), runners_up_.size()});
    return {passage, link, others, !runners_up_.empty()};
  }

  void print_lines(InputFile& file, const std::string& name) {
    std::optional<LinkLineWriter> json;
    const MergeHandling by_default = file.is_regular() ? MergeHandling::apply : MergeHandling::ignore;
    if (options_.format == Format::jsonl)
      json.emplace(name, *tracker_, channel_, options_.prints_merges ? MergeHandling::print : by_default);
    whom::Replacer replacer(rewriting_);
    whom::Replacement replacement;
    const auto try_replace = [&](const whom::Link& link) {
      return replacer.replace(*engine_, link, passage_.get_excerpt(), replacement);
    };
    passage_.file = name;
    passage_.counts_lines = options_.format != Format::jsonl;
    const Timing timing =
        options_.list || options_.prints_merges || !runners_up_.empty() ? Timing::immediate : Timing::deferred;
    const auto write_link = [&](const whom::Link& link) {
      if (!(options_.list ? try_replace(link) : is_selected(link))) return;
      Report report = make_report(passage_, link);
      if (options_.list) report.replacement = &replacement;
      json ? json->write_link(report) : text_.write_report(channel_.get_buffer(), report);
      channel_.flush_if_large();
    };
    const auto end_document = [&json] {
      if (json) json->end_document();
    };
    try {
      stream_links(file, file.detect_kind(), *engine_, passage_, timing, write_link, end_document);
    } catch (const CommandError&) {
      end_document();  // The links before the error are still printed.
      throw;
    }
  }

  void print_json_lines(const std::string& name) {
    InputFile file(name, options_.encoding);
    file.set_before_blocking([this] { channel_.flush_output(); });
    JsonLineRewriter(options_, name, *engine_, settings_.get_aliases(), rewriting_).rewrite_lines(file, channel_);
  }

  DocumentEntities collect_entities() const { return {*tracker_, options_.threshold.value_or(0)}; }

  void print_entities(const std::string& name) {
    read_documents(name, options_, [this](const Passage& passage) {
      DocumentEntities found = collect_entities();
      found.reserve_mentions(passage.get_excerpt().bytes.size());
      track_document(passage, *engine_);
      if (options_.format == Format::text)
        return write_entity_table(channel_.get_buffer(), passage, found.gather_entities(),
                                  [this] { channel_.flush_if_large(); });
      for (const whom::Entity& entity : found.gather_entities()) {
        write_entity_line(channel_.get_buffer(), passage, entity);
        channel_.flush_if_large();
      }
    });
  }

  void print_quotes(const std::string& name) {
    read_documents(name, options_, [this](const Passage& passage) {
      DocumentEntities found(*tracker_, 0);
      found.reserve_mentions(passage.get_excerpt().bytes.size());
      track_document(passage, *engine_);
      const QuoteReporter reporter(passage, found.gather_entities());
      Buffer& out = channel_.get_buffer();
      if (options_.format == Format::text) reporter.write_header(out);
      for (whom::Quote quote : found.get_quotes()) {
        if (quote.confidence < options_.threshold.value_or(0)) quote = {quote.start, quote.end};
        options_.format == Format::text ? reporter.write_row(out, quote) : reporter.write_json_line(out, quote);
        channel_.flush_if_large();
      }
    });
  }

  void print_articles(const std::string& name) {
    read_documents(name, options_, [this](const Passage& passage) {
      DocumentEntities found = collect_entities();
      DeferredOutput deferred;
      Article article(deferred.get_buffer(), passage);
      resolve_document(passage, *engine_, [&](const whom::Link& link) {
        if (is_selected(link)) deferred.add_field(article.add_link(make_report(passage, link)));
      });
      const auto drain_output = [this] { channel_.flush_if_large(); };
      deferred.release_output(channel_.get_buffer(), found.get_mentions(), drain_output);
      const whom::Slice<const whom::Entity> entities = found.gather_entities();
      article.finish_article(entities, {found.get_quotes().data(), found.get_quotes().size()});
      deferred.release_output(channel_.get_buffer(), {}, drain_output);
    });
  }

  template <class Writer>
  void print_conll(const std::string& name, Writer writer) {
    read_documents(name, options_, [&](const Passage& passage) {
      DocumentEntities entities = collect_entities();
      track_document(passage, *engine_);
      const Chains mentions(entities.get_mentions(), entities.gather_entities());
      const Tokens found = passage.is_tokenised() ? Tokens() : tokenise_passage(passage, settings_);
      const Tokens& tokens = passage.is_tokenised() ? passage.get_tokens() : found;
      writer.write_document(channel_.get_buffer(), passage, tokens, mentions, [this] { channel_.flush_if_large(); });
    });
  }

  const Options& options_;
  const Settings& settings_;
  Channel& channel_;
  std::unique_ptr<Resolver> engine_;
  whom::EntityTracker* tracker_ = nullptr;  // Null where the output has no use for entities.
  whom::RewriteOptions rewriting_;
  std::vector<whom::Candidate> runners_up_;
  TextReporter text_;
  Passage passage_;
};

}  // namespace

bool run_resolve(const Options& options) {
  if (options.prints_merges && options.format != Format::jsonl) throw UsageError("--merges needs --format jsonl");
  const Settings settings(options);
  const Progress progress(options.files);
  if (options.format == Format::html) write_stdout(page_opening);
  const bool succeeded = run_batch(options.files.size(), options.threads, [&](Channel& channel) {
    Printer printer(options, settings, channel);
    channel.process_files([&](std::size_t number) {
      try {
        printer.print_file(number);
      } catch (const std::bad_alloc&) {
        throw CommandError(options.files[number] + ": out of memory");
      }
    });
  });
  if (options.format == Format::html) write_stdout(page_closing);
  return succeeded;
}

bool run_rewrite(const Options& options) {
  for (const std::string& file : options.files) {
    if (has_tokens(options.get_input_kind(file))) throw UsageError("rewrite takes text, Markdown or HTML");
  }
  if (options.format > Format::jsonl) throw UsageError("rewrite --list prints text or jsonl");
  if (!options.list && (options.format != Format::text || options.runners_up)) {
    throw UsageError("with rewrite, --format and --runners-up need --list");
  }
  if (options.list && !options.field.empty()) throw UsageError("--field cannot be used with --list");
  return run_resolve(options);
}

bool run_entities(const Options& options) {
  for (const std::string& file : options.files) {
    if (options.scope != whom::RewriteScope::all && has_tokens(options.get_input_kind(file)))
      throw UsageError("entities --scope takes text, Markdown or HTML");
  }
  if (options.format > Format::jsonl)
    throw UsageError("entities prints text or jsonl; for html, conllu or conll2012, use resolve");
  return run_resolve(options);
}

bool run_quotes(const Options& options) {
  if (options.format > Format::jsonl) throw UsageError("quotes prints text or jsonl");
  return run_resolve(options);
}

}  // namespace cli
