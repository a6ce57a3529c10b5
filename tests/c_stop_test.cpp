// whom_stop, through each call that reads text.
#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>

#include "../fuzz/support/c_objects.hpp"
#include "../fuzz/support/tiny_encoder.hpp"

namespace {

constexpr std::string_view sentence = "Helen lost her keys. ";

std::string repeat_sentence(std::size_t count) {
  std::string text;
  while (count-- > 0) text += sentence;
  return text;
}

/// The context of a sink that requests a stop at each call.
struct StoppingSink {
  static void receive_piece(void* context, const char* /*piece*/, std::size_t /*size*/) {
    auto& self = *static_cast<StoppingSink*>(context);
    ++self.call_count;
    CHECK(whom_stop(self.resolver) == WHOM_OK);
  }
  static void receive_chunk_piece(void* context, std::size_t /*chunk*/, const char* piece, std::size_t size) {
    receive_piece(context, piece, size);
  }

  whom_resolver* resolver;
  std::size_t call_count = 0;
};

std::string rewrite_text(whom_resolver* resolver, std::string_view text) {
  std::string output;
  CHECK(whom_rewrite(resolver, text.data(), text.size(), 0, fuzz::append_to_string, &output) == WHOM_OK);
  return output;
}

}  // namespace

TEST_CASE("a sink stops each call that rewrites, and the resolver stays usable") {
  const auto resolver = fuzz::make_c_resolver();
  const auto tracker = fuzz::make_c_tracker(resolver, 0, nullptr);
  const std::string text = repeat_sentence(20);
  whom_chunk chunks[] = {{0, sentence.size(), 0}, {sentence.size(), text.size(), 0}};
  StoppingSink sink = {resolver};
  SUBCASE("whom_rewrite") {
    CHECK(whom_rewrite(resolver, text.data(), text.size(), 0, StoppingSink::receive_piece, &sink) == WHOM_STOPPED);
  }
  SUBCASE("whom_rewrite_chunks") {
    CHECK(whom_rewrite_chunks(resolver, text.data(), text.size(), chunks, 2, 0, StoppingSink::receive_chunk_piece,
                              &sink) == WHOM_STOPPED);
  }
  SUBCASE("whom_find_chunk_entities") {
    CHECK(whom_find_chunk_entities(resolver, text.data(), text.size(), chunks, 2, 0, StoppingSink::receive_piece,
                                   &sink) == WHOM_STOPPED);
  }
  CHECK(sink.call_count == 1);
  CHECK(rewrite_text(resolver, sentence) == "Helen lost Helen's keys. ");
}

TEST_CASE("a stopped rewriter starts a new document") {
  const auto resolver = fuzz::make_c_resolver();
  const auto rewriter = fuzz::make_c_rewriter(resolver, 0);
  const std::string text = repeat_sentence(2 * WHOM_STREAM_REACH / sentence.size());
  StoppingSink sink = {resolver};
  CHECK(whom_rewriter_feed(rewriter, text.data(), text.size(), StoppingSink::receive_piece, &sink) == WHOM_STOPPED);
  CHECK(sink.call_count == 1);
  std::string output;
  CHECK(whom_rewriter_feed(rewriter, sentence.data(), sentence.size(), fuzz::append_to_string, &output) == WHOM_OK);
  CHECK(whom_rewriter_finish(rewriter, fuzz::append_to_string, &output) == WHOM_OK);
  CHECK(output == "Helen lost Helen's keys. ");
}

TEST_CASE("a request stays pending until a call reports it or whom_reset withdraws it") {
  const auto resolver = fuzz::make_c_resolver();
  const std::string text = repeat_sentence(3);
  const whom_link* link = nullptr;
  REQUIRE(whom_resolve(resolver, text.data(), text.size()) == WHOM_OK);
  REQUIRE(whom_next(resolver, &link) == WHOM_OK);
  REQUIRE(link != nullptr);
  REQUIRE(whom_stop(resolver) == WHOM_OK);
  CHECK(whom_next(resolver, &link) == WHOM_STOPPED);
  CHECK(link == nullptr);
  CHECK(whom_next(resolver, &link) == WHOM_OK);
  CHECK(link == nullptr);

  char buffer[100];
  std::size_t size = 0;
  REQUIRE(whom_stop(resolver) == WHOM_OK);
  CHECK(whom_rewrite_to_buffer(resolver, text.data(), text.size(), 0, buffer, sizeof buffer, &size) == WHOM_STOPPED);
  REQUIRE(whom_stop(resolver) == WHOM_OK);
  REQUIRE(whom_reset(resolver) == WHOM_OK);
  CHECK(rewrite_text(resolver, sentence) == "Helen lost Helen's keys. ");
}

TEST_CASE("stopped teaching stores no lesson") {
  const auto resolver = fuzz::make_c_resolver();
  const auto tracker = fuzz::make_c_tracker(resolver, 0, nullptr);
  const auto memory = fuzz::make_c_memory(4);
  const std::string text = "Tom met Daisy. " + repeat_sentence(3) + "Margaret left.";
  const std::uint64_t antecedent = text.find("Margaret");
  const auto teach_name = [&] {
    return whom_teach(resolver, memory, text.data(), text.size(), text.find("Daisy"), &antecedent, 1, nullptr, 0);
  };
  StoppingSink sink = {resolver};
  REQUIRE(whom_tracker_set_sink(tracker, StoppingSink::receive_piece, &sink) == WHOM_OK);
  CHECK(teach_name() == WHOM_STOPPED);
  CHECK(whom_memory_count(memory) == 0);
  REQUIRE(whom_tracker_set_sink(tracker, nullptr, nullptr) == WHOM_OK);
  CHECK(teach_name() == WHOM_OK);
  CHECK(whom_memory_count(memory) == 1);
}

TEST_CASE("after another thread's request, a large model encodes no more windows") {
  const auto bytes = fuzz::make_large_model(fuzz::TinyEncoder(1).get_sections());
  const whom_model* model = nullptr;
  REQUIRE(whom_model_load(bytes.data(), bytes.size(), &model) == WHOM_OK);
  struct Rounds {
    whom_resolver* resolver_to_stop = nullptr;
    std::size_t count = 0;
  } rounds;
  const auto run_tasks = [](void* context, std::size_t task_count, whom_task task, void* job) {
    auto& self = *static_cast<Rounds*>(context);
    ++self.count;
    std::thread stopper(whom_stop, self.resolver_to_stop);
    for (std::size_t index = 0; index < task_count; ++index) task(job, index);
    stopper.join();
  };
  const auto resolver = fuzz::make_c_large_resolver(model, {2, run_tasks, &rounds});
  const std::string text = repeat_sentence(30);
  const std::string expected = rewrite_text(resolver, text);
  REQUIRE(rounds.count > 2);

  rounds = {resolver, 0};
  std::string output;
  CHECK(whom_rewrite(resolver, text.data(), text.size(), 0, fuzz::append_to_string, &output) == WHOM_STOPPED);
  CHECK(rounds.count == 1);
  rounds = {};
  CHECK(rewrite_text(resolver, text) == expected);
}
