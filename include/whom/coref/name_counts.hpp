// Counts how often an entity goes by each of its names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/heap_sort.hpp"
#include "whom/core/status.hpp"
#include "whom/coref/summary.hpp"

WHOM_BEGIN_NAMESPACE

/// One name, by the span of its first use.
struct NameCount {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint64_t count = 0;
};

namespace detail::coref {

/// Empty if `document` does not contain the name.
template <class Item>
constexpr std::string_view get_name_text(const Item& name, std::string_view document) {
  return Extent{name.start, static_cast<std::uint16_t>(name.end - name.start)}.text(document);
}

/// White space does not count, since a name may wrap.
constexpr bool have_same_words(std::string_view one, std::string_view other) {
  if (one == other) return true;
  while (!one.empty() || !other.empty()) {
    if (text::consume_word(one) != text::consume_word(other)) return false;
  }
  return true;
}

}  // namespace detail::coref

/// Fills the first `name_count` of `names` with the entity's distinct names, most used first. `text` is the whole
/// document. `names` needs an item for each mention. `Item` is `NameCount`, or a struct with the same members.
template <class Item>
Status count_names(const Entity& entity, std::string_view text, Slice<Item> names, std::size_t& name_count) {
  if (names.size() < entity.mentions.size()) return Status::short_buffer;
  using detail::coref::get_name_text;
  name_count = 0;
  for (const Mention& mention : entity.mentions) {
    if (mention.kind != MentionKind::name) continue;
    const Extent name = detail::text::get_name_extent(mention.attributes.phrases.first);
    std::size_t index = 0;
    while (index < name_count && !detail::coref::have_same_words(get_name_text(names[index], text), name.text(text)))
      ++index;
    if (index == name_count) names[name_count++] = {name.start, name.end(), 0};
    ++names[index].count;
  }
  detail::heap_sort(Slice<Item>(names.data(), name_count), [](const Item& one, const Item& other) {
    return one.count != other.count ? one.count > other.count : one.start < other.start;
  });
  return Status::ok;
}

/// Calls `sink(std::string_view)` with each part of the name, on one line.
template <class Sink>
void write_name(const NameCount& name, std::string_view text, Sink&& sink) {
  detail::coref::write_on_one_line(detail::coref::get_name_text(name, text), sink);
}

WHOM_END_NAMESPACE
