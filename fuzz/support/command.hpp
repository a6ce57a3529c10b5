// Runs bytes through the command's readers and writers, and checks what must hold of any input.
#pragma once

#include <string>
#include <string_view>

#include "../../examples/cli/input/feeder.hpp"
#include "../../examples/cli/output/conll2012.hpp"
#include "../../examples/cli/output/corefud.hpp"
#include "../../examples/cli/output/page.hpp"
#include "../../examples/cli/output/token_list.hpp"
#include "../../examples/conllu/mentions.hpp"
#include "chunk_source.hpp"

namespace fuzz {

inline bool is_utf8(std::string_view text) {
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    length = static_cast<unsigned char>(text[0]) < 0x80 ? 1 : cli::measure_utf8_character(text);
    if (length == 0) return false;
  }
  return true;
}

inline std::size_t count_occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t offset = text.find(part); offset != std::string_view::npos; offset = text.find(part, offset + 1))
    ++count;
  return count;
}

/// The command's results for a file.
struct Outputs {
  cli::Buffer lines;
  cli::Buffer page;
  cli::Buffer corefud;
  cli::Buffer conll2012;
  std::size_t words = 0;
  std::size_t mentions = 0;
  std::size_t coreferent_mentions = 0;
};

/// False if the input is rejected.
template <class Read>
bool is_accepted(Read read) {
  try {
    read();
    return true;
  } catch (const std::runtime_error& error) {
    const std::string_view message = error.what();
    require(message.substr(0, 3) == "in:" && whom::detail::text::is_digit(message[3]),
            "a refusal names the file and the line");
    return false;
  }
}

inline void write_document(const cli::Passage& passage, std::string_view file, whom::Engine& engine,
                           whom::EntityTracker& tracker, cli::CorefudWriter& writer, Outputs& outputs) {
  cli::DocumentEntities entities(tracker, 0);
  cli::Article article(outputs.page, passage);
  cli::Feeder(engine, [&](const whom::Link& link) {
    require(passage.get_file_end(link.pronoun.end()) <= file.size(), "offsets lie in the file");
    require(passage.find_offset({0, passage.get_file_start(link.pronoun.start), {}}) == link.pronoun.start,
            "a printed offset leads back to its pronoun");
    cli::JsonReporter(passage.file).write_report(outputs.lines, {passage, link});
    cli::TextReporter(false).write_report(outputs.lines, {passage, link});
    article.add_link({passage, link});
    require((link.entity == 0) == link.antecedents.empty(), "a link has an entity if it has an antecedent");
  }).replay_passage(passage);
  const whom::Slice<const whom::Entity> gathered = entities.gather_entities();
  article.finish_article(gathered, {entities.get_quotes().data(), entities.get_quotes().size()});
  const cli::Chains mentions(entities.get_mentions(), gathered);
  const cli::Tokens tokens = passage.is_tokenised() ? passage.get_tokens()
                                                    : cli::list_tokens(passage.get_excerpt().bytes, passage.markup,
                                                                       whom::default_model(), nullptr);
  writer.write_document(outputs.corefud, passage, tokens, mentions, [] {});
  outputs.words += tokens.size();
  cli::Conll2012Writer().write_document(outputs.conll2012, passage, tokens, mentions, [] {});
  for (const std::size_t count : cli::count_mentions(cli::align_mentions(mentions, tokens), mentions.get_max_id())) {
    outputs.mentions += count;
    outputs.coreferent_mentions += count > 1 ? count : 0;
  }
}

inline void check_read_back(const Outputs& outputs, cli::InputKind kind, RandomGenerator& rng) {
  const bool is_conllu = kind == cli::InputKind::conllu;
  ChunkSource source((is_conllu ? outputs.corefud : outputs.conll2012).get_view(), rng);
  conllu::DocumentReader<cli::SourceBlocks<ChunkSource>> reader(source, "out", kind);
  std::size_t words = 0;
  std::size_t mentions = 0;
  for (conllu::Document document; reader.read_document(document); words += document.words.size()) {
    for (const conllu::Entity& entity : conllu::read_entities(document)) mentions += entity.mentions.size();
  }
  require(words == outputs.words && mentions == (is_conllu ? outputs.mentions : outputs.coreferent_mentions),
          "CoNLL output holds every word and mention");
}

inline void check_command(std::string_view file, cli::InputKind kind, RandomGenerator& rng) {
  HeapResolver resolver{Setup(rng)};
  require(resolver.engine.set_markup(cli::get_markup(kind)) == whom::Status::ok, "a new resolver takes any markup");
  whom::SizedEntityTracker<whom::EntityTracker::min_capacity> tracker;
  require(whom::track_entities(resolver.engine, &tracker) == whom::Status::ok, "any resolver takes a tracker");
  cli::Passage passage;
  passage.file = "in";
  Outputs outputs;
  cli::CorefudWriter writer("");
  cli::Collector collector(passage, [&] { write_document(passage, file, resolver.engine, tracker, writer, outputs); });
  ChunkSource first(file, rng);
  const bool accepted = is_accepted([&] { cli::read_source(first, kind, passage, collector); });

  cli::Buffer streamed;
  const auto write_lines = [&](const whom::Link& link) {
    cli::JsonReporter(passage.file).write_report(streamed, {passage, link});
    cli::TextReporter(false).write_report(streamed, {passage, link});
  };
  cli::Feeder feeder(resolver.engine, write_lines, &passage);
  ChunkSource second(file, rng);
  require(is_accepted([&] { cli::read_source(second, kind, passage, feeder); }) == accepted,
          "the cuts decide no refusal");
  if (!accepted) return;
  require(streamed.get_view() == outputs.lines.get_view(), "a stream gives the lines of the whole document");
  const std::string_view page = outputs.page.get_view();
  require(is_utf8(streamed.get_view()) && is_utf8(page), "output is UTF-8");
  require(count_occurrences(page, "<") == 4 * count_occurrences(page, "</article>\n"), "text stays text");
  check_read_back(outputs, cli::InputKind::conllu, rng);
  check_read_back(outputs, cli::InputKind::conll2012, rng);
}

}  // namespace fuzz
