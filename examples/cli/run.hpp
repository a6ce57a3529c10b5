// Runs the engine over files. Only run.cpp calls `Engine::next`, so that the engine is compiled once.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "input/file.hpp"
#include "input/passage.hpp"
#include "output/batch.hpp"
#include "settings.hpp"
#include "whom/rewrite/chunks.hpp"
#include "whom/rewrite/editor.hpp"

namespace cli {

/// When a caller must have each link: while it is still the engine's latest, or any time, which lets a second thread
/// help.
enum class Timing { immediate, deferred };

/// Calls `on_link` as the file is read, in fixed memory, and `on_document_end` after each document's last link.
void stream_links(InputFile& file, InputKind kind, Resolver& engine, Passage& passage, Timing timing,
                  const std::function<void(const whom::Link&)>& on_link, const std::function<void()>& on_document_end);

/// Calls `on_document` with each whole document of a file.
void read_documents(const std::string& name, const Options& options,
                    const std::function<void(const Passage&)>& on_document);

/// It resets the engine, and then calls `on_start`, if any, before the first input.
void resolve_document(const Passage& passage, whom::Engine& engine,
                      const std::function<void(const whom::Link&)>& on_link,
                      const std::function<void()>& on_start = {});

/// For a caller that wants only what the tracker finds. It may use a second thread.
void track_document(const Passage& passage, Resolver& engine);

/// The words of a whole text, as the engine tokenises and tags them.
Tokens tokenise_passage(const Passage& passage, const Settings& settings);

using OnEdit = std::function<void(const whom::Edit&)>;

/// Calls `on_edit` as the file is read, in fixed memory.
void stream_edits(InputFile& file, whom::Engine& engine, whom::RewriteOptions options, Passage& passage,
                  const OnEdit& on_edit);

/// The same for a whole text.
void find_edits(std::string_view text, whom::Engine& engine, whom::RewriteOptions options, const OnEdit& on_edit);

/// The sentences or the paragraphs of a whole text.
std::vector<whom::Chunk> split_chunks(const Passage& passage, const Settings& settings, whom::RewriteScope scope);

void find_chunk_entities(const Passage& passage, whom::Engine& engine, const std::vector<whom::Chunk>& chunks,
                         float threshold, const std::function<void(std::size_t, const whom::ChunkEntity&)>& on_entity);

void rewrite_file(InputFile& file, whom::Engine& engine, whom::RewriteOptions options, Channel& channel);

}  // namespace cli
