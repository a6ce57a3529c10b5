// What only the C interface has: its checks of pointers and buffers. The c_calls fuzzer compares its answers with C++.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "../fuzz/support/c_objects.hpp"
#include "../fuzz/support/tiny_encoder.hpp"
#include "platforms/passage.h"
#include "whom/resolve/large_resolver.hpp"

namespace {

constexpr std::string_view text(passage, sizeof passage - 1);

/// An argument that may be null.
template <class Value>
struct Optional {
  operator Value() const { return value; }
  Value value;
};
template <class Value>
Optional<Value> make_optional_argument(Value value) {
  return {value};
}

template <class Function, class Arguments, std::size_t... Index>
void try_nulls(Function function, const Arguments& arguments, std::index_sequence<Index...> /*all*/) {
  const auto try_one = [&](auto index) {
    if constexpr (std::is_pointer_v<std::tuple_element_t<index, Arguments>>) {
      Arguments changed = arguments;
      std::get<index>(changed) = nullptr;
      CAPTURE(index());
      CHECK(std::apply(function, changed) == WHOM_NULL_POINTER);
    }
  };
  (try_one(std::integral_constant<std::size_t, Index>()), ...);
}

/// Calls the function once for each pointer among its arguments, with that one null.
#define CHECK_REJECTS_NULLS(function, ...)                                                              \
  do {                                                                                                  \
    INFO(#function);                                                                                    \
    const auto arguments = std::make_tuple(__VA_ARGS__);                                                \
    try_nulls(function, arguments, std::make_index_sequence<std::tuple_size_v<decltype(arguments)>>()); \
  } while (false)

fuzz::Answers resolve_whole(whom_resolver* resolver, std::string_view document) {
  fuzz::Answers answers;
  CHECK(whom_resolve(resolver, document.data(), document.size()) == WHOM_OK);
  fuzz::drain_links(resolver, answers);
  return answers;
}

constexpr std::uint16_t schema[] = {2, 2};
constexpr std::uint16_t row[] = {0, 1};

}  // namespace

TEST_CASE("C gives the links of C++, whole and in chunks") {
  const auto resolver = fuzz::make_c_resolver();
  whom::Resolver cpp;
  const fuzz::Answers whole = resolve_whole(resolver, text);
  REQUIRE(whole.size() > 10);
  CHECK(whole == fuzz::resolve_whole(cpp, text));
  for (const std::size_t size : {1U, 2U, 3U, 7U, 64U}) {
    fuzz::Answers chunks;
    for (std::size_t position = 0; position < text.size(); position += size) {
      REQUIRE(whom_feed(resolver, &text[position], std::min(size, text.size() - position)) == WHOM_OK);
      fuzz::drain_links(resolver, chunks);
    }
    CHECK(whom_finish(resolver) == WHOM_OK);
    fuzz::drain_links(resolver, chunks);
    CHECK(chunks == whole);
  }
}

TEST_CASE("a large model gives the links of C++ on any number of threads, and needs its own kind of resolver") {
  const auto bytes = fuzz::make_large_model(fuzz::TinyEncoder(1).get_sections());
  const whom_model* model = nullptr;
  whom::Model cpp_model;
  REQUIRE(whom_model_load(bytes.data(), bytes.size(), &model) == WHOM_OK);
  REQUIRE(whom::Model::load(bytes.data(), bytes.size(), cpp_model) == whom::Status::ok);
  CHECK(whom_model_is_large(model) == 1);
  CHECK(whom_model_is_large(whom_default_model()) == 0);

  const auto run_in_reverse = [](void* rounds, std::size_t tasks, whom_task task, void* job) {
    *static_cast<int*>(rounds) += tasks > 1 ? 1 : 0;
    while (tasks-- > 0) task(job, tasks);
  };
  int shared_rounds = 0;
  const fuzz::Answers expected = fuzz::resolve_whole(*std::make_unique<whom::LargeResolver>(cpp_model), text);
  CHECK(resolve_whole(fuzz::make_c_large_resolver(model, {1, nullptr, nullptr}), text) == expected);
  CHECK(resolve_whole(fuzz::make_c_large_resolver(model, {3, run_in_reverse, &shared_rounds}), text) == expected);
  CHECK(shared_rounds > 0);
  CHECK(resolve_whole(fuzz::make_c_large_resolver(whom_default_model(), {3, run_in_reverse, &shared_rounds}), text) ==
        resolve_whole(fuzz::make_c_resolver(), text));

  std::vector<char> buffer(whom_large_resolver_size(model, 0, 0, 2));
  whom_resolver* resolver = nullptr;
  const whom_threads idle{2, nullptr, nullptr};
  CHECK(whom_resolver_init(buffer.data(), buffer.size(), model, 0, 0, &resolver) == WHOM_NEEDS_ENCODER);
  CHECK(whom_large_resolver_init(buffer.data(), buffer.size(), model, 0, 0, &idle, &resolver) == WHOM_INVALID_ARGUMENT);
  CHECK(whom_large_resolver_size(model, 0, 0, 0) == 0);
  CHECK(whom_large_resolver_size(model, 0, 0, WHOM_MAX_THREADS + 1) == 0);
  CHECK_REJECTS_NULLS(whom_large_resolver_init, buffer.data(), buffer.size(), model, std::size_t{0}, std::size_t{0},
                      make_optional_argument(nullptr), &resolver);
}

TEST_CASE("merges give each id its final one, and invalid merges change nothing") {
  const whom_merge merges[] = {{4, 3}, {3, 1}, {2, 5}};
  std::vector<std::uint32_t> ids(7, 9);
  CHECK(whom_compute_final_ids(merges, 3, ids.data(), 5) == WHOM_SHORT_BUFFER);
  const whom_merge invalid = {0, 1};
  CHECK(whom_compute_final_ids(&invalid, 1, ids.data(), ids.size()) == WHOM_INVALID_ARGUMENT);
  CHECK(ids == std::vector<std::uint32_t>(7, 9));
  CHECK_REJECTS_NULLS(whom_compute_final_ids, &merges[0], std::size_t{3}, ids.data(), ids.size());
  CHECK(whom_compute_final_ids(merges, 3, ids.data(), ids.size()) == WHOM_OK);
  CHECK(ids == std::vector<std::uint32_t>{0, 1, 5, 1, 1, 5, 6});
}

TEST_CASE("a tracker gives quotations, and links for I, you and we") {
  const auto resolver = fuzz::make_c_resolver();
  CHECK(whom_set_option(resolver, WHOM_OPTION_PRONOUNS, WHOM_PRONOUNS_ALL) == WHOM_INVALID_ARGUMENT);
  const auto tracker = fuzz::make_c_tracker(resolver, 0, nullptr);
  REQUIRE(whom_set_option(resolver, WHOM_OPTION_PRONOUNS, WHOM_PRONOUNS_ALL) == WHOM_OK);
  std::string records;
  REQUIRE(whom_tracker_set_sink(tracker, fuzz::append_to_string, &records) == WHOM_OK);
  const fuzz::Answers links = resolve_whole(resolver, "\"I am tired,\" said Helen.");
  REQUIRE(links.size() == 1);
  CHECK(static_cast<int>(links[0].form) == WHOM_I);

  const auto gathered = fuzz::make_c_entities(records);
  const whom_entities* entities = gathered;
  whom_entity helen;
  whom_quote quote;
  REQUIRE(whom_entity_at(entities, 0, &helen) == WHOM_OK);
  REQUIRE(whom_entities_get_quote(entities, 0, &quote) == WHOM_OK);
  CHECK(std::make_tuple(quote.start, quote.end, quote.speaker) == std::make_tuple(0U, 13U, helen.id));
  CHECK(whom_entities_get_quote(entities, 1, &quote) == WHOM_NOT_FOUND);
  CHECK_REJECTS_NULLS(whom_entities_get_quote, entities, std::size_t{0}, &quote);
}

TEST_CASE("written turns give names and a network") {
  const auto resolver = fuzz::make_c_resolver();
  const auto tracker = fuzz::make_c_tracker(resolver, 16, nullptr);
  constexpr std::size_t two = 2;
  std::string turns;
  REQUIRE(whom_write_turn("jo", 2, "Hi", 2, fuzz::append_to_string, &turns) == WHOM_OK);
  REQUIRE(whom_write_turn("al", 2, "No", 2, fuzz::append_to_string, &turns) == WHOM_OK);
  CHECK_REJECTS_NULLS(whom_write_turn, +"jo", two, +"Hi", two, &fuzz::append_to_string, make_optional_argument(&turns));
  REQUIRE(whom_set_option(resolver, WHOM_OPTION_MARKUP, whom_detect_markup(turns.data(), turns.size())) == WHOM_OK);
  std::string records;
  REQUIRE(whom_tracker_set_sink(tracker, fuzz::append_to_string, &records) == WHOM_OK);
  resolve_whole(resolver, turns);
  const auto gathered = fuzz::make_c_entities(records);
  const whom_entities* entities = gathered;

  whom_name_count name;
  std::size_t name_count = 0;
  CHECK(whom_entity_count_names(entities, 0, turns.data(), turns.size(), &name, 0, &name_count) == WHOM_SHORT_BUFFER);
  CHECK(whom_entity_count_names(entities, 2, turns.data(), turns.size(), &name, 1, &name_count) == WHOM_NOT_FOUND);
  REQUIRE(whom_entity_count_names(entities, 0, turns.data(), turns.size(), &name, 1, &name_count) == WHOM_OK);
  CHECK(std::make_tuple(name_count, name.start, name.end, name.count) == std::make_tuple(1U, 1U, 3U, 1U));

  const std::size_t size = whom_network_size(entities);
  std::vector<std::uint64_t> buffer(size / sizeof(std::uint64_t) + 1);
  whom_network* network = nullptr;
  CHECK(whom_network_init(buffer.data(), size - 1, entities, &network) == WHOM_SHORT_BUFFER);
  REQUIRE(whom_network_init(buffer.data(), size, entities, &network) == WHOM_OK);
  CHECK(std::make_pair(whom_network_has_node(network, 1), whom_network_has_node(network, 2)) == std::make_pair(1, 0));
  std::string csv;
  CHECK(whom_network_write(network, 2, turns.data(), turns.size(), fuzz::append_to_string, &csv) ==
        WHOM_INVALID_ARGUMENT);
  REQUIRE(whom_network_write(network, WHOM_CSV, turns.data(), turns.size(), fuzz::append_to_string, &csv) == WHOM_OK);
  CHECK(csv.substr(csv.find('"')) == "\"al\",\"jo\",1,0,1\n");
  CHECK_REJECTS_NULLS(whom_network_list_edges, network, &fuzz::append_to_string, make_optional_argument(&csv));
}

TEST_CASE("offsets within reach are converted, however the text was split") {
  constexpr std::string_view characters[] = {"a", "\xC3\xA9", "\xE2\x80\x9C", "\xF0\x9F\x8E\x82"};
  constexpr std::size_t lesson_reach = 200;
  std::minstd_rand random(1);
  for (const int unit : {WHOM_CODE_POINTS, WHOM_UTF16_UNITS}) {
    std::string document;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> bytes_and_units;
    for (std::uint64_t units = 0; units < 3000;) {
      bytes_and_units.emplace_back(document.size(), units);
      const std::string_view character = characters[units % 400 < 200 ? 0 : random() % 4];
      document += character;
      units += character.size() == 4 && unit == WHOM_UTF16_UNITS ? 2U : 1U;
    }
    const auto offsets = fuzz::make_c_offsets(unit, lesson_reach);
    for (std::size_t fed = 0; fed < document.size();) {
      const std::size_t size = std::min<std::size_t>(random() % 150, document.size() - fed);
      REQUIRE(whom_offsets_feed(offsets, &document[fed], size) == WHOM_OK);
      fed += size;
      for (const auto& [byte, units] : bytes_and_units) {
        std::uint64_t value = byte;
        const bool converted = whom_offsets_from_bytes(offsets, &value, 1) == WHOM_OK;
        REQUIRE(value == (converted ? units : byte));
        REQUIRE((converted ? byte <= fed : byte > fed || byte + lesson_reach < fed));
        if (converted) REQUIRE((whom_offsets_to_bytes(offsets, &value, 1) == WHOM_OK && value == byte));
      }
    }
  }
}

TEST_CASE("a tracker's sink cannot change the resolver, and only whole records are gathered") {
  const auto resolver = fuzz::make_c_resolver();
  const auto aliases = fuzz::make_c_aliases(1);
  REQUIRE(whom_aliases_add(aliases, "Nell", 4, "Helen", 5) == WHOM_OK);
  const auto tracker = fuzz::make_c_tracker(resolver, 16, aliases);
  std::pair<whom_resolver*, std::string> seen(resolver, "");
  const whom_sink append_record = [](void* context, const char* record, std::size_t size) {
    auto& [busy, records] = *static_cast<decltype(seen)*>(context);
    CHECK(whom_reset(busy) == WHOM_BUSY);
    records.append(record, size);
  };
  REQUIRE(whom_tracker_set_sink(tracker, append_record, &seen) == WHOM_OK);
  const std::string_view story = "Helen lost her keys. Nell was late.";
  resolve_whole(resolver, story);

  const std::string& records = seen.second;
  const auto owned = fuzz::make_c_entities(records);
  const whom_entities* entities = owned;
  whom_entity entity;
  whom_span span;
  REQUIRE(whom_entity_at(entities, 0, &entity) == WHOM_OK);
  CHECK(entity.mentions == 3);
  CHECK(entity.gender == WHOM_FEMININE);
  CHECK(whom_entity_mention(entities, 0, 3, &span) == WHOM_NOT_FOUND);
  CHECK(whom_entities_size(records.data(), records.size() - 1) == 0);
  CHECK(whom_tracker_size(15) == 0);

  constexpr std::size_t first = 0;
  std::string name;
  whom_chunk chunk{0, 5, 0};
  const whom_chunk_sink discard_output = [](void*, std::size_t, const char*, std::size_t) {};
  CHECK_REJECTS_NULLS(whom_entity_at, entities, first, &entity);
  CHECK_REJECTS_NULLS(whom_entity_mention, entities, first, first, &span);
  CHECK_REJECTS_NULLS(whom_entity_name, entities, first, story.data(), story.size(), &fuzz::append_to_string,
                      make_optional_argument(&name));
  CHECK_REJECTS_NULLS(whom_find_chunk_entities, seen.first, story.data(), story.size(), &chunk, std::size_t{1}, 0.0F,
                      &fuzz::append_to_string, make_optional_argument(&name));
  CHECK_REJECTS_NULLS(whom_rewrite_chunks, seen.first, story.data(), story.size(), &chunk, std::size_t{1}, 0.0F,
                      discard_output, make_optional_argument(&name));
}

TEST_CASE("a null pointer is a status") {
  const auto owned = std::make_tuple(fuzz::make_c_resolver(), fuzz::make_c_memory(2), fuzz::make_c_vocabulary(2),
                                     fuzz::make_c_papers(), fuzz::make_c_tree(schema, 2));
  whom_resolver* resolver = std::get<0>(owned);
  whom_memory* memory = std::get<1>(owned);
  whom_vocabulary* vocabulary = std::get<2>(owned);
  whom_papers* papers = std::get<3>(owned);
  whom_tree* tree = std::get<4>(owned);
  const auto owned_rewriter = fuzz::make_c_rewriter(resolver, 0);
  whom_rewriter* rewriter = owned_rewriter;
  REQUIRE(whom_tree_insert(tree, row, 2, 0, 0, nullptr) == WHOM_OK);

  alignas(WHOM_ALIGNMENT) char buffer[8192];
  constexpr std::size_t capacity = sizeof buffer;
  constexpr std::size_t one = 1;
  constexpr std::size_t two = 2;
  const char* word = "it";
  const whom_token token{};
  const whom_phrase phrase{};
  const whom_model* model = whom_default_model();
  const whom_memory* memory_view = nullptr;
  const whom_tree* tree_view = nullptr;
  const whom_link* link = nullptr;
  const std::uint16_t* values = nullptr;
  whom_explanation explanation;
  whom_text name;
  whom_span span;
  whom_concept found;
  whom_prediction prediction;
  std::uint64_t offset = 0;
  std::uint32_t count = 0;
  std::uint8_t form = 0;
  std::size_t size = 0;

  CHECK_REJECTS_NULLS(whom_model_load, word, two, &model);
  CHECK_REJECTS_NULLS(whom_resolver_init, +buffer, capacity, model, one, one, &resolver);
  CHECK_REJECTS_NULLS(whom_set_option, resolver, 1, 0);
  CHECK_REJECTS_NULLS(whom_set_focus, resolver, word, two);
  CHECK_REJECTS_NULLS(whom_set_vocabulary, resolver, make_optional_argument(vocabulary));
  CHECK_REJECTS_NULLS(whom_set_memory, resolver, make_optional_argument(memory));
  CHECK_REJECTS_NULLS(whom_resolve, resolver, word, two);
  CHECK_REJECTS_NULLS(whom_feed, resolver, word, two);
  CHECK_REJECTS_NULLS(whom_add_token, resolver, &token);
  CHECK_REJECTS_NULLS(whom_add_phrase, resolver, &phrase);
  for (const auto call : {whom_end_sentence, whom_finish, whom_reset, whom_stop}) CHECK_REJECTS_NULLS(call, resolver);
  CHECK_REJECTS_NULLS(whom_next, resolver, &link);
  CHECK_REJECTS_NULLS(whom_candidate, resolver, one, &explanation.first);
  CHECK_REJECTS_NULLS(whom_explain, resolver, &explanation);
  CHECK_REJECTS_NULLS(whom_explain_attribute, resolver, one, &name, &name, &name);
  CHECK_REJECTS_NULLS(whom_settled, resolver, &offset);
  CHECK_REJECTS_NULLS(whom_rewrite, resolver, word, two, 0.0F, &fuzz::append_to_string, nullptr);
  CHECK_REJECTS_NULLS(whom_rewrite_to_buffer, resolver, word, two, 0.0F, +buffer, capacity, &size);
  CHECK_REJECTS_NULLS(whom_rewriter_init, +buffer, capacity, resolver, 0.0F, &rewriter);
  CHECK_REJECTS_NULLS(whom_rewriter_feed, rewriter, word, two, &fuzz::append_to_string, nullptr);
  CHECK_REJECTS_NULLS(whom_rewriter_finish, rewriter, &fuzz::append_to_string, nullptr);
  CHECK_REJECTS_NULLS(whom_vocabulary_init, +buffer, capacity, one, &vocabulary);
  CHECK_REJECTS_NULLS(whom_vocabulary_add, vocabulary, word, two, whom_meaning{});
  CHECK_REJECTS_NULLS(whom_memory_init, +buffer, capacity, nullptr, one, &memory);
  CHECK_REJECTS_NULLS(whom_memory_open, +buffer, capacity, word, two, &memory_view);
  CHECK_REJECTS_NULLS(whom_memory_load, memory, word, two);
  CHECK_REJECTS_NULLS(whom_memory_save, memory, +buffer, capacity, &size);
  CHECK_REJECTS_NULLS(whom_memory_lesson, memory, one, &form, &name);
  CHECK_REJECTS_NULLS(whom_memory_remove, memory, one);
  CHECK_REJECTS_NULLS(whom_teach, resolver, memory, word, two, offset, &offset, one, word, two);
  CHECK_REJECTS_NULLS(whom_correct, resolver, memory, &offset, one, word, two);
  CHECK_REJECTS_NULLS(whom_expect, resolver, &offset, one);
  CHECK_REJECTS_NULLS(whom_recent_phrase, resolver, one, &span);
  CHECK_REJECTS_NULLS(whom_papers_init, +buffer, capacity, one, &papers);
  CHECK_REJECTS_NULLS(whom_papers_set_option, papers, 1, 0);
  CHECK_REJECTS_NULLS(whom_papers_set_focus, papers, word, two);
  CHECK_REJECTS_NULLS(whom_papers_schema, &values, &size);
  CHECK_REJECTS_NULLS(whom_papers_set_cases, papers, make_optional_argument(tree));
  CHECK_REJECTS_NULLS(whom_papers_add_token, papers, &token);
  CHECK_REJECTS_NULLS(whom_papers_add_phrase, papers, &phrase);
  for (const auto call : {whom_papers_end_sentence, whom_papers_finish, whom_papers_reset})
    CHECK_REJECTS_NULLS(call, papers);
  CHECK_REJECTS_NULLS(whom_papers_next, papers, &link);
  CHECK_REJECTS_NULLS(whom_papers_teach, papers, tree, &offset, one);
  CHECK_REJECTS_NULLS(whom_tree_init, +buffer, capacity, +schema, two, one, &tree);
  CHECK_REJECTS_NULLS(whom_tree_open, +buffer, capacity, word, two, &tree_view);
  CHECK_REJECTS_NULLS(whom_tree_load, tree, word, two);
  CHECK_REJECTS_NULLS(whom_tree_save, tree, +buffer, capacity, &size);
  CHECK_REJECTS_NULLS(whom_tree_insert, tree, +row, two, 0U, 0, nullptr);
  CHECK_REJECTS_NULLS(whom_tree_remove, tree, 1U);
  CHECK_REJECTS_NULLS(whom_tree_set_tag, tree, 1U, 1U);
  CHECK_REJECTS_NULLS(whom_tree_retrieve, tree, +row, two, nullptr, &found);
  CHECK_REJECTS_NULLS(whom_tree_find, tree, +row, two, &found);
  CHECK_REJECTS_NULLS(whom_tree_predict, tree, +row, two, one, nullptr, &prediction);
  CHECK_REJECTS_NULLS(whom_tree_concept, tree, 0U, &found);
  CHECK_REJECTS_NULLS(whom_tree_commonest, tree, 0U, one, &prediction);
  CHECK_REJECTS_NULLS(whom_tree_count, tree, 0U, one, row[0], &count);
  CHECK_REJECTS_NULLS(whom_tree_draw, tree, nullptr, nullptr, &fuzz::append_to_string, nullptr);
  CHECK(whom_memory_count(nullptr) + whom_tree_values(nullptr, 0) + whom_tree_size(nullptr, 1, 1) == 0);
  CHECK(resolve_whole(resolver, {}).empty());
}

TEST_CASE("a size that is out of range is 0, and never overflows") {
  CHECK(whom_resolver_size(0, 0) <= WHOM_RESOLVER_SIZE);
  for (const std::size_t huge : {SIZE_MAX, SIZE_MAX / 2, SIZE_MAX / 16 + 1}) {
    CHECK(whom_resolver_size(huge, 0) + whom_resolver_size(0, huge) + whom_papers_size(huge) == 0);
    CHECK(whom_memory_size(huge) + whom_vocabulary_size(huge) + whom_tree_size(schema, 2, huge) == 0);
  }
  std::uint64_t buffer[1];
  whom_resolver* resolver = nullptr;
  CHECK(whom_resolver_init(buffer, sizeof buffer, whom_default_model(), 7, 0, &resolver) == WHOM_INVALID_ARGUMENT);
}

TEST_CASE("a model of your own is used in place") {
  const auto tables = whom::default_model().bytes();
  std::string bytes = " " + std::string(tables.begin(), tables.end());
  const whom_model* model = nullptr;
  CHECK(whom_model_load(&bytes[1], tables.size() - 1, &model) == WHOM_TRUNCATED);
  REQUIRE(whom_model_load(&bytes[1], tables.size(), &model) == WHOM_OK);
  const fuzz::CObject<whom_resolver> own(whom_resolver_size(0, 0),
                                         [=](void* buffer, size_t size, whom_resolver** made) {
                                           return whom_resolver_init(buffer, size, model, 0, 0, made);
                                         });
  CHECK(resolve_whole(own, text) == resolve_whole(fuzz::make_c_resolver(), text));
}

TEST_CASE("an opened tree is read-only, and is drawn with your names") {
  const auto tree = fuzz::make_c_tree(schema, 2);
  REQUIRE(whom_tree_insert(tree, row, 2, 0, 0, nullptr) == WHOM_OK);
  const auto saved = fuzz::save_c_object(tree, whom_tree_save);
  std::uint64_t buffer[WHOM_VIEW_SIZE / 8];
  const whom_tree* opened = nullptr;
  REQUIRE(whom_tree_open(buffer, sizeof buffer, saved.data(), saved.size(), &opened) == WHOM_OK);
  CHECK(whom_tree_insert(const_cast<whom_tree*>(opened), row, 2, 0, 0, nullptr) == WHOM_READ_ONLY);

  const whom_namer get_name = [](void* /*context*/, std::size_t attribute, std::uint16_t value, whom_text* name) {
    if (attribute == 1) *name = value == WHOM_MISSING ? whom_text{"colour", 6} : whom_text{"red", 3};
  };
  std::string graph;
  CHECK(whom_tree_draw(opened, get_name, nullptr, fuzz::append_to_string, &graph) == WHOM_OK);
  CHECK(graph.find("0: 0\\lcolour: red") != std::string::npos);
}

TEST_CASE("a resolver rejects changes from its own sink") {
  const auto resolver = fuzz::make_c_resolver();
  std::vector<std::uint64_t> buffer(whom_rewriter_size() / sizeof(std::uint64_t) + 1);
  struct ReentrantSinkContext {
    whom_resolver* resolver;
    whom_rewriter* rewriter;
    std::string output;
  } sink_context = {resolver, nullptr, {}};
  REQUIRE(whom_rewriter_init(buffer.data(), whom_rewriter_size(), resolver, 0, &sink_context.rewriter) == WHOM_OK);
  const whom_sink call_reentrantly = [](void* context, const char* part, std::size_t size) {
    auto& self = *static_cast<ReentrantSinkContext*>(context);
    const whom_sink discard_output = [](void* /*context*/, const char* /*part*/, std::size_t /*size*/) {};
    const whom_link* link = nullptr;
    for (const whom_status status :
         {whom_resolve(self.resolver, "It", 2), whom_feed(self.resolver, "It", 2), whom_next(self.resolver, &link),
          whom_reset(self.resolver), whom_finish(self.resolver), whom_set_memory(self.resolver, nullptr),
          whom_set_option(self.resolver, WHOM_OPTION_MARKUP, WHOM_HTML),
          whom_rewrite(self.resolver, "It", 2, 0, discard_output, nullptr),
          whom_rewriter_feed(self.rewriter, "It", 2, discard_output, nullptr),
          whom_rewriter_finish(self.rewriter, discard_output, nullptr)}) {
      CHECK(status == WHOM_BUSY);
    }
    self.output.append(part, size);
  };
  constexpr std::string_view keys = "Helen lost her keys. ";
  REQUIRE(whom_rewriter_feed(sink_context.rewriter, keys.data(), keys.size(), call_reentrantly, &sink_context) ==
          WHOM_OK);
  REQUIRE(whom_rewriter_finish(sink_context.rewriter, call_reentrantly, &sink_context) == WHOM_OK);
  REQUIRE(whom_rewrite(resolver, keys.data(), keys.size(), 0, call_reentrantly, &sink_context) == WHOM_OK);
  CHECK(sink_context.output == "Helen lost Helen's keys. Helen lost Helen's keys. ");
  CHECK(whom_reset(resolver) == WHOM_OK);
}

TEST_CASE("markup is set between documents, and holds for rewriting") {
  const auto resolver = fuzz::make_c_resolver();
  constexpr std::string_view page = "<p>Helen lost her keys.</p><pre>print(her)</pre>";
  CHECK(whom_set_option(resolver, WHOM_OPTION_MARKUP, 257) == WHOM_INVALID_ARGUMENT);
  REQUIRE(whom_set_option(resolver, WHOM_OPTION_MARKUP, WHOM_HTML) == WHOM_OK);
  CHECK(resolve_whole(resolver, page).size() == 1);
  char buffer[100];
  std::size_t size = 0;
  REQUIRE(whom_rewrite_to_buffer(resolver, page.data(), page.size(), 0, buffer, sizeof buffer, &size) == WHOM_OK);
  CHECK(std::string_view(buffer, size) == "<p>Helen lost Helen's keys.</p><pre>print(her)</pre>");
  REQUIRE(whom_feed(resolver, page.data(), 3) == WHOM_OK);
  CHECK(whom_set_option(resolver, WHOM_OPTION_MARKUP, WHOM_MARKDOWN) == WHOM_INVALID_ARGUMENT);
}

TEST_CASE("each option's listed values are accepted, and an enumeration ends") {
  const auto resolver = fuzz::make_c_resolver();
  const auto tracker = fuzz::make_c_tracker(resolver, 0, nullptr);
  const auto list_enumerators = [](std::string_view enumeration) {
    std::map<std::string, std::int32_t> values;
    const char* name = nullptr;
    std::int32_t value = 0;
    whom_status status = WHOM_OK;
    for (std::size_t index = 0; status == WHOM_OK; ++index) {
      status = whom_get_enumerator(enumeration.data(), enumeration.size(), index, &name, &value);
      if (status == WHOM_OK) values[name] = value;
    }
    CHECK(status == WHOM_NOT_FOUND);
    return values;
  };
  REQUIRE(list_enumerators("option").size() == 6);
  for (const auto& [option_name, option] : list_enumerators("option")) {
    for (const auto& [name, value] : list_enumerators(option_name))
      CHECK(whom_set_option(resolver, option, value) == WHOM_OK);
  }
  CHECK(list_enumerators("option").at("input") == WHOM_OPTION_MARKUP);
  CHECK(list_enumerators("relative").at("cobweb") == WHOM_COBWEB);
  CHECK(list_enumerators("kind").at("thing") == WHOM_KIND_THING);
  CHECK(list_enumerators("semantic").at("physical-target") == WHOM_PHYSICAL_TARGET);
  const char* name = nullptr;
  std::int32_t value = 0;
  CHECK(whom_get_enumerator("colour", 6, 0, &name, &value) == WHOM_INVALID_ARGUMENT);
  CHECK_REJECTS_NULLS(whom_get_enumerator, "kind", std::size_t{4}, std::size_t{0}, &name, &value);
}

TEST_CASE("C names the features that C++ does") {
  constexpr std::string_view story = "Anna met Beth. She smiled.";
  const auto resolver = fuzz::make_c_resolver();
  const whom_link* link = nullptr;
  REQUIRE(whom_resolve(resolver, story.data(), story.size()) == WHOM_OK);
  REQUIRE(whom_next(resolver, &link) == WHOM_OK);
  whom::Resolver cpp;
  whom::Evidence evidence;
  REQUIRE(cpp.resolve(story).status() == whom::Status::ok);
  REQUIRE(cpp.next() != nullptr);
  REQUIRE(cpp.evidence(evidence) == whom::Status::ok);
  whom_text name = {};
  float weight = 0;
  for (const int against : {0, 1}) {
    const whom::FeatureWeight& expected = (against != 0 ? evidence.against : evidence.in_favour)[0];
    REQUIRE(whom_explain_feature(resolver, against, 0, &name, &weight) == WHOM_OK);
    CHECK(std::string_view(name.data, name.size) == expected.name);
    CHECK(weight == expected.weight);
  }
  CHECK(whom_explain_feature(resolver, 0, whom::Evidence::max_features, &name, &weight) == WHOM_NOT_FOUND);
}
