#include "run.hpp"

#include <memory>

#include "input/feeder.hpp"
#include "output/charset.hpp"
#include "output/token_list.hpp"
#include "whom/rewrite/rewriter.hpp"

namespace cli {

namespace {

/// A file that flushes the pending links when it blocks or fails.
struct FlushingFile {
  InputFile& file;
  Feeder& feeder;

  std::string_view read_chunk() const {
    if (file.would_block()) feeder.flush_links();
    try {
      return file.read_chunk();
    } catch (const CommandError&) {
      feeder.flush_links();
      throw;
    }
  }
};

}  // namespace

void stream_links(InputFile& file, InputKind kind, Resolver& engine, Passage& passage, Timing timing,
                  const OnLink& on_link, const std::function<void()>& on_document_end) {
  Feeder feeder(engine, on_link, &passage);
  feeder.set_document_end_callback(on_document_end);
  feeder.allow_batches(engine.get_vocabulary(), timing == Timing::deferred && engine.has_spare_thread());
  engine.reset();
  check_status(engine.set_markup(get_markup(kind)), passage.file);
  FlushingFile source = {file, feeder};
  read_source(source, kind, passage, feeder);
}

void read_documents(const std::string& name, const Options& options,
                    const std::function<void(const Passage&)>& on_document) {
  InputFile file(name, options);
  Passage passage;
  passage.file = name;
  Collector collector(passage, [&] { on_document(passage); });
  read_source(file, file.detect_kind(), passage, collector);
}

void resolve_document(const Passage& passage, whom::Engine& engine, const OnLink& on_link,
                      const std::function<void()>& on_start) {
  engine.reset();
  check_status(engine.set_markup(passage.markup), passage.file);
  try {
    if (on_start) on_start();
    Feeder(engine, on_link).replay_passage(passage);
  } catch (...) {
    engine.reset();
    throw;
  }
}

void track_document(const Passage& passage, Resolver& engine) {
  Feeder feeder(engine, [](const whom::Link&) {});
  feeder.allow_batches(engine.get_vocabulary(), engine.has_spare_thread());
  engine.reset();
  check_status(engine.set_markup(passage.markup), passage.file);
  feeder.replay_passage(passage);
}

Tokens tokenise_passage(const Passage& passage, const Settings& settings) {
  return list_tokens(passage.get_excerpt().bytes, passage.markup, settings.get_model(), settings.get_vocabulary());
}

void stream_edits(InputFile& file, whom::Engine& engine, whom::RewriteOptions options, Passage& passage,
                  const OnEdit& on_edit) {
  whom::Editor editor(options);
  passage.clear();
  for (std::string_view chunk; !(chunk = file.read_chunk()).empty();) {
    passage.add_text(chunk);
    check_status(engine.feed(chunk), passage.file);
    editor.read_edits(engine, passage.get_excerpt(), on_edit);
    passage.discard_before(editor.get_settled_offset(engine));
  }
  engine.finish();
  editor.read_edits(engine, passage.get_excerpt(), on_edit);
}

void find_edits(std::string_view text, whom::Engine& engine, whom::RewriteOptions options, const OnEdit& on_edit) {
  check_status(engine.resolve(text).status(), "the engine refused its input");
  whom::Editor(options).read_edits(engine, {text}, on_edit);
}

std::vector<whom::Chunk> split_chunks(const Passage& passage, const Settings& settings, whom::RewriteScope scope) {
  std::vector<whom::Chunk> chunks;
  for (const Token& token : tokenise_passage(passage, settings)) {
    const bool starts_chunk = scope == whom::RewriteScope::sentence ? token.number == 1 : token.starts_paragraph;
    if (starts_chunk) chunks.push_back({token.start});
    chunks.back().end = token.end();
  }
  return chunks;
}

void find_chunk_entities(const Passage& passage, whom::Engine& engine, const std::vector<whom::Chunk>& chunks,
                         float threshold, const std::function<void(std::size_t, const whom::ChunkEntity&)>& on_entity) {
  engine.reset();
  check_status(engine.set_markup(passage.markup), passage.file);
  check_status(whom::find_chunk_entities(engine, passage.get_excerpt().bytes, {chunks.data(), chunks.size()}, on_entity,
                                         threshold),
               passage.file);
}

void rewrite_file(InputFile& file, whom::Engine& engine, whom::RewriteOptions options, Channel& channel) {
  const std::unique_ptr<char[]> history(new char[whom::Rewriter::history_bytes]);
  whom::Rewriter rewriter(engine, {history.get(), whom::Rewriter::history_bytes}, options);
  CharsetFilter filter(channel.get_buffer(), file.is_converted(), engine.markup() == whom::Markup::html);
  const auto sink = [&filter](std::string_view part) { filter.write_chunk(part); };
  for (std::string_view chunk; !(chunk = file.read_chunk()).empty(); channel.flush_if_large()) {
    check_status(rewriter.feed(chunk, sink), "the rewriter refused its input");
  }
  rewriter.finish(sink);
  filter.finish_output();
}

}  // namespace cli
