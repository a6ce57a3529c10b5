// C's objects in heap buffers of exactly the size that they ask for, and C's links as comparable values.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "links.hpp"
#include "whom.h"

namespace fuzz {

/// `init` takes a buffer, its size and the handle's address.
template <class Handle>
class CObject {
 public:
  template <class Init>
  CObject(std::size_t size, Init init) : buffer_(size, 0xA5) {
    require(init(buffer_.data(), size - 1, &handle_) == WHOM_SHORT_BUFFER, "a short buffer is rejected");
    require(init(buffer_.data() + 1, size, &handle_) == WHOM_MISALIGNED_BUFFER, "a misaligned buffer is rejected");
    require(init(nullptr, size, &handle_) == WHOM_NULL_POINTER && handle_ == nullptr, "a null buffer is rejected");
    require(init(buffer_.data(), size, &handle_) == WHOM_OK, "the size asked for is enough");
  }
  operator Handle*() const { return handle_; }

 private:
  std::vector<unsigned char> buffer_;
  Handle* handle_ = nullptr;
};

inline CObject<whom_resolver> make_c_resolver(std::size_t words = 0, std::size_t entities = 0) {
  return {whom_resolver_size(words, entities), [=](void* buffer, std::size_t size, whom_resolver** made) {
            return whom_resolver_init(buffer, size, whom_default_model(), words, entities, made);
          }};
}

inline CObject<whom_resolver> make_c_large_resolver(const whom_model* model, const whom_threads& threads) {
  return {whom_large_resolver_size(model, 0, 0, threads.count),
          [&](void* buffer, std::size_t size, whom_resolver** made) {
            return whom_large_resolver_init(buffer, size, model, 0, 0, &threads, made);
          }};
}

inline CObject<whom_tracker> make_c_tracker(whom_resolver* resolver, std::size_t names, const whom_aliases* aliases) {
  return {whom_tracker_size(names), [=](void* buffer, std::size_t size, whom_tracker** made) {
            return whom_tracker_init(buffer, size, resolver, names, aliases, made);
          }};
}

inline CObject<whom_aliases> make_c_aliases(std::size_t pairs) {
  return {whom_aliases_size(pairs), [=](void* buffer, std::size_t size, whom_aliases** made) {
            return whom_aliases_init(buffer, size, pairs, made);
          }};
}

inline CObject<const whom_entities> make_c_entities(const std::string& records) {
  return {whom_entities_size(records.data(), records.size()),
          [&](void* buffer, std::size_t size, const whom_entities** made) {
            return whom_entities_init(buffer, size, records.data(), records.size(), made);
          }};
}

inline CObject<whom_offsets> make_c_offsets(int unit, std::size_t max_distance) {
  return {whom_offsets_size(max_distance), [=](void* buffer, std::size_t size, whom_offsets** made) {
            return whom_offsets_init(buffer, size, unit, max_distance, made);
          }};
}

inline CObject<whom_memory> make_c_memory(std::size_t capacity, const whom_memory* source = nullptr) {
  return {whom_memory_size(capacity), [=](void* buffer, std::size_t size, whom_memory** made) {
            return whom_memory_init(buffer, size, source, capacity, made);
          }};
}

inline CObject<whom_vocabulary> make_c_vocabulary(std::size_t words) {
  return {whom_vocabulary_size(words), [=](void* buffer, std::size_t size, whom_vocabulary** made) {
            return whom_vocabulary_init(buffer, size, words, made);
          }};
}

inline CObject<whom_papers> make_c_papers(std::size_t words = 0) {
  return {whom_papers_size(words), [=](void* buffer, std::size_t size, whom_papers** made) {
            return whom_papers_init(buffer, size, words, made);
          }};
}

inline CObject<whom_rewriter> make_c_rewriter(whom_resolver* resolver, float threshold) {
  return {whom_rewriter_size(), [=](void* buffer, std::size_t size, whom_rewriter** made) {
            return whom_rewriter_init(buffer, size, resolver, threshold, made);
          }};
}

inline CObject<whom_tree> make_c_tree(whom::cobweb::Schema schema, std::size_t capacity) {
  return {whom_tree_size(schema.data(), schema.size(), capacity),
          [=](void* buffer, std::size_t size, whom_tree** made) {
            return whom_tree_init(buffer, size, schema.data(), schema.size(), capacity, made);
          }};
}

template <class Object, class Save>
std::vector<unsigned char> save_c_object(const Object& object, Save save) {
  std::size_t size = 0;
  require(save(object, nullptr, 0, &size) == WHOM_SHORT_BUFFER, "a size of 0 asks for the size");
  std::vector<unsigned char> bytes(size);
  require(save(object, bytes.data(), size, &size) == WHOM_OK && size == bytes.size(), "the saved size is enough");
  return bytes;
}

/// A whom_sink whose context is a std::string.
inline void append_to_string(void* text, const char* chunk, std::size_t size) {
  static_cast<std::string*>(text)->append(chunk, size);
}

inline Span to_span(const whom_span& span) {
  return {span.start, span.end, span.head_start, span.head_end, span.traits};
}

inline Answer to_answer(const whom_link& link) {
  Answer answer{to_span(link.pronoun),
                {},
                link.confidence,
                static_cast<whom::Form>(link.form),
                static_cast<whom::Source>(link.method),
                link.possessive != 0,
                link.truncated != 0};
  for (std::size_t index = 0; index < link.count; ++index)
    answer.antecedents.push_back(to_span(link.antecedents[index]));
  return answer;
}

inline void drain_links(whom_resolver* resolver, Answers& answers) {
  const whom_link* link = nullptr;
  while (whom_next(resolver, &link) == WHOM_OK && link != nullptr) answers.push_back(to_answer(*link));
}

}  // namespace fuzz
