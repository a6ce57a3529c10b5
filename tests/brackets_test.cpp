// The command's bracket notations for nested, duplicate and crossing mentions.
#include <doctest/doctest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "../examples/cli/output/conll2012.hpp"
#include "../examples/cli/output/corefud.hpp"

namespace {

/// Token indexes.
struct Range {
  std::uint32_t entity;
  unsigned first, head, last;
};

/// The last column of each token of two sentences, of 6 and 2 one-byte tokens.
template <class Writer>
std::string write_last_columns(Writer writer, const std::vector<Range>& ranges) {
  cli::Passage passage;
  passage.file = "a";
  for (const unsigned number : {1U, 2U, 3U, 4U, 5U, 6U, 1U, 2U}) {
    cli::Token token;
    token.number = number;
    passage.add_token("x", true, token);
  }
  std::vector<whom::Mention> mentions;
  for (const Range& range : ranges) {
    whom::Mention& mention = mentions.emplace_back();
    mention.entity = range.entity;
    mention.extent = {std::uint64_t{2} * range.first, static_cast<std::uint16_t>(2 * (range.last - range.first) + 1),
                      static_cast<std::uint16_t>(2 * (range.head - range.first)), 1};
  }
  std::vector<whom::Entity> entities(whom::entity_room({mentions.data(), mentions.size()}));
  std::size_t count = 0;
  REQUIRE(whom::gather_entities({mentions.data(), mentions.size()}, {entities.data(), entities.size()}, count) ==
          whom::Status::ok);
  cli::Buffer out;
  writer.write_document(out, passage, passage.get_tokens(), cli::Chains(mentions, {entities.data(), count}), [] {});
  std::string columns;
  for (std::string_view rest = out.get_view(); !rest.empty();) {
    const std::string_view line = conllu::consume_field(rest, '\n');
    if (!line.empty() && line.front() != '#') columns.append(line.substr(line.rfind('\t') + 1)).append(" ");
  }
  return columns;
}

}  // namespace

TEST_CASE("nested mentions keep their spans and heads") {
  // As in "her friend 's picture of herself".
  const std::vector<Range> ranges = {{1, 0, 0, 0}, {2, 0, 1, 2}, {3, 0, 3, 5},
                                     {2, 5, 5, 5}, {3, 6, 6, 6}, {1, 7, 7, 7}};
  CHECK(write_last_columns(cli::CorefudWriter(""), ranges) ==
        "Entity=(e3--4(e2--2(e1--1) _ Entity=e2) _ _ Entity=(e2--1)e3) Entity=(e3--1) Entity=(e1--1) ");
  CHECK(write_last_columns(cli::Conll2012Writer(), ranges) == "(3|(2|(1) - 2) - - (2)|3) (3) (1) ");
}

TEST_CASE("mentions of one entity nest, and one that crosses another or repeats a span is omitted") {
  CHECK(write_last_columns(cli::Conll2012Writer(), {{1, 0, 0, 3}, {1, 1, 1, 2}, {1, 2, 4, 4}, {1, 0, 0, 3}}) ==
        "(1 (1 1) 1) - - - - ");
}

TEST_CASE("a mention is clipped to the sentence of its head") {
  CHECK(write_last_columns(cli::CorefudWriter(""), {{1, 0, 0, 0}, {1, 4, 6, 7}}) ==
        "Entity=(e1--1) _ _ _ _ _ Entity=(e1--1 Entity=e1) ");
}
