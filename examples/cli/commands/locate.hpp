// Finds the pronoun that the command line points at.
#pragma once

#include <functional>
#include <string>

#include "../run.hpp"

namespace cli {

/// Calls `prepare` with the document that holds --pronoun, and then `visit` with that pronoun's link, while it is the
/// engine's latest. Without --pronoun, it does so for every document and link. `visit` returns false to stop.
/// `conclude` gets each document that `prepare` got, once it has been read. With --antecedent, it must report a
/// missing pronoun itself.
inline void visit_pronouns(
    const Options& options, whom::Engine& engine, const std::function<void(const Passage&)>& prepare,
    const std::function<bool(const Passage&, const whom::Link&)>& visit,
    const std::function<void(const Passage&)>& conclude = [](const Passage&) {}) {
  if (options.files.size() != 1) throw UsageError("expected one text file");
  const std::string& file = options.files.front();
  bool located = false;
  bool found = false;
  bool is_running = true;
  read_documents(file, options, [&](const Passage& passage) {
    const auto offset = options.pronoun ? passage.find_offset(*options.pronoun) : std::nullopt;
    if (!is_running || (options.pronoun && !offset)) return;
    located = true;
    const auto visit_link = [&](const whom::Link& link) {
      if (!is_running || (offset && !link.pronoun.contains(*offset))) return;
      found = true;
      is_running = visit(passage, link);
    };
    resolve_document(passage, engine, visit_link, [&] { prepare(passage); });
    conclude(passage);
  });
  if (!options.pronoun || found || (located && options.antecedents)) return;
  throw CommandError(file + ": --pronoun " + options.pronoun->spelling + ": " +
                     (located ? "there is no pronoun at that offset" : "the file has no word at that place"));
}

}  // namespace cli
