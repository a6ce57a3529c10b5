// Any bytes rewritten: a stream and a buffer give the result of the whole, only references change, and each
// replacement is balanced and valid.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "support/chunk_source.hpp"
#include "whom/resolve/tracker.hpp"
#include "whom/rewrite/chunks.hpp"
#include "whom/rewrite/rewriter.hpp"

namespace {

using fuzz::require;
using whom::Status;

/// Occasionally the input is repeated until a stream must discard some of it.
std::string repeat_input(std::string_view input, fuzz::RandomGenerator& rng) {
  std::string text(input);
  if (input.empty() || rng.generate_index(512) != 0) return text;
  const std::string gap(rng.generate_index(2) == 0 ? 3000 : rng.generate_index(70000), ' ');
  while (text.size() < 2 * whom::Rewriter::history_bytes) text.append(gap).append(input);
  return text;
}

bool is_utf8(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    // Every byte past ASCII is inside a well-formed character, or starts one.
    const bool is_ascii = static_cast<unsigned char>(text[offset]) < 0x80;
    if (!is_ascii && fuzz::is_boundary(text, offset) && fuzz::is_boundary(text, offset + 1)) return false;
  }
  return true;
}

/// Empty if a span is left open.
std::string strip_code_spans(std::string_view text) {
  const auto measure_run = [text](std::size_t offset) {
    return std::min(text.find_first_not_of('`', offset), text.size()) - offset;
  };
  std::string rest;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (text[offset] != '`') {
      rest += text[offset];
      continue;
    }
    const std::size_t count = measure_run(offset);
    do {
      offset = text.find('`', offset + measure_run(offset));
      if (offset == std::string_view::npos) return {};
    } while (measure_run(offset) != count);
    offset += count - 1;
    rest += "code";
  }
  return rest;
}

/// Each tag must be a bare one, in a pair.
bool has_balanced_tags(std::string_view text) {
  int depth = 0;
  for (std::size_t offset = text.find('<'); offset != std::string_view::npos && depth >= 0;
       offset = text.find('<', offset + 1)) {
    const std::size_t end = text.find_first_of("> ", offset);
    if (end == std::string_view::npos || text[end] != '>') return false;
    depth += text[offset + 1] == '/' ? -1 : 1;
  }
  return depth == 0;
}

bool is_balanced(std::string_view replacement, whom::Markup markup) {
  if (markup == whom::Markup::html) return has_balanced_tags(replacement);
  // This check cannot distinguish an escape from a backslash in code.
  if (replacement.find('\\') != std::string_view::npos) return true;
  const std::string prose = strip_code_spans(replacement);
  const bool may_open_markup = markup == whom::Markup::markdown && prose.find_first_of("*[]|") != std::string::npos;
  return !prose.empty() && !may_open_markup && has_balanced_tags(prose);
}

/// Applies the replacements one by one, and checks each.
std::string apply_replacements(whom::Engine& engine, std::string_view text, whom::RewriteOptions options) {
  const bool valid = is_utf8(text);
  whom::Replacer replacer(options);
  std::string result;
  std::size_t copied = 0;
  for (const whom::Link& link : engine.resolve(text)) {
    whom::Replacement edit;
    if (!replacer.replace(engine, link, {text}, edit)) continue;
    require(whom::is_personal(link.form) && !whom::is_reflexive(link.form), "relative pronouns and reflexives stay");
    require(edit.start == link.pronoun.start && edit.start >= copied && edit.end >= link.pronoun.end(),
            "a replacement covers its pronoun");
    require(fuzz::is_boundary(text, edit.start) && fuzz::is_boundary(text, edit.end), "no character is cut");
    require(!edit.text.empty() && edit.text.find_first_of("\r\n") == std::string_view::npos, "no line is added");
    require(is_utf8(edit.text) || !valid, "a replacement in UTF-8 text is UTF-8");
    require(is_balanced(edit.text, engine.markup()), "a replacement leaves no markup open");
    result.append(text.substr(copied, static_cast<std::size_t>(edit.start) - copied)).append(edit.text);
    copied = static_cast<std::size_t>(edit.end);
  }
  return result.append(text.substr(copied));
}

/// The same for a scope with a tracker, whose edits may add a name in brackets.
std::string apply_scoped_edits(whom::Engine& engine, std::string_view text, whom::RewriteOptions options) {
  const bool valid = is_utf8(text);
  std::string result;
  std::size_t copied = 0;
  require(engine.resolve(text).status() == Status::ok, "any text is taken");
  whom::Editor(options).read_edits(engine, {text}, [&](const whom::Edit& found) {
    const whom::Replacement& edit = found.replacement;
    require(edit.start >= copied && edit.start < edit.end && edit.end <= text.size(), "edits are in order");
    require(fuzz::is_boundary(text, edit.start) && fuzz::is_boundary(text, edit.end), "no character is cut");
    require(edit.text.find_first_of("\r\n") == std::string_view::npos, "no line is added");
    require(is_utf8(edit.text) || !valid, "a replacement in UTF-8 text is UTF-8");
    result.append(text.substr(copied, static_cast<std::size_t>(edit.start) - copied)).append(edit.text);
    copied = static_cast<std::size_t>(edit.end);
  });
  result.append(text.substr(copied));
  whom::Chunk whole[] = {{0, text.size()}};
  std::string chunk_text;
  const auto append_part = [&](std::size_t /*chunk*/, std::string_view part) { chunk_text += part; };
  require(whom::rewrite_chunks(engine, text, whole, append_part, options) == Status::ok && chunk_text == result,
          "one chunk gives the result of the whole");
  return result;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  fuzz::HeapResolver resolver{fuzz::Setup(rng)};
  require(resolver.engine.set_markup(static_cast<whom::Markup>(rng.generate_index(4))) == Status::ok,
          "any markup is taken");
  whom::RewriteOptions options = {rng.generate_index(4) == 0 ? whom::RewriteOptions::measured : 0};
  options.scope = static_cast<whom::RewriteScope>(rng.generate_index(3));
  std::vector<whom::EntityTracker::Slot> slots(whom::EntityTracker::min_capacity + rng.generate_index(64));
  const auto tracker = std::make_unique<whom::EntityTracker>(whom::Slice(slots.data(), slots.size()));
  if (rng.generate_index(4) != 0)
    require(whom::track_entities(resolver.engine, tracker.get()) == Status::ok, "any valid capacity is taken");
  const std::string input = repeat_input(fuzz::to_text(data, size), rng);
  const std::vector<char> exact(input.begin(), input.end());
  const std::string_view text(exact.data(), exact.size());
  const std::string expected = whom::Editor::gives_full_names(resolver.engine, options)
                                   ? apply_scoped_edits(resolver.engine, text, options)
                                   : apply_replacements(resolver.engine, text, options);

  std::vector<char> buffer(expected.size() -
                           (rng.generate_index(2) == 0 ? 0 : rng.generate_index(expected.size() + 1)));
  std::size_t needed = 0;
  const Status status = whom::rewrite_to_buffer(resolver.engine, text, {buffer.data(), buffer.size()}, needed, options);
  require(status == (buffer.size() < expected.size() ? Status::short_buffer : Status::ok), "a short buffer is named");
  require(needed == expected.size() && std::equal(buffer.begin(), buffer.end(), expected.begin()),
          "a buffer holds the start of the result");

  std::vector<char> history(whom::Rewriter::history_bytes);
  whom::Rewriter rewriter(resolver.engine, {history.data(), history.size()}, options);
  std::string streamed;
  const auto append_output = [&streamed](std::string_view part) { streamed += part; };
  fuzz::ChunkSource chunks(text, rng);
  for (std::string_view chunk; !(chunk = chunks.read_chunk()).empty();) {
    require(rewriter.feed(chunk, append_output) == Status::ok, "any piece is taken");
  }
  rewriter.finish(append_output);
  require(streamed == expected, "pieces give the result of the whole");
  return 0;
}
