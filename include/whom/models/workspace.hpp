// The arrays that an engine works in.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/slice.hpp"
#include "whom/models/feature/entity_table.hpp"
#include "whom/syntax/sentence_buffer.hpp"

WHOM_BEGIN_NAMESPACE

/// The memory that an engine works in. It needs no initial contents.
struct Workspace {
  /// Storage only: the contents are private to the engine.
  using Word = detail::syntax::Word;
  using Phrase = detail::syntax::Phrase;
  using Entity = detail::feature::EntitySlot;

  /// The minimum, default and maximum sizes of `words`, and then of `entities`.
  static constexpr std::size_t min_words = detail::syntax::SentenceBuffer::min_words;
  static constexpr std::size_t default_words = 160;
  static constexpr std::size_t max_words = detail::syntax::max_sentence_words;
  static constexpr std::size_t min_entities = detail::feature::EntityTable::min_entities;
  static constexpr std::size_t default_entities = 48;
  static constexpr std::size_t max_entities = detail::feature::EntityTable::max_entities;
  /// With these capacities, a resolver takes at most 20 KiB on a 32-bit processor.
  static constexpr std::size_t compact_words = 56;
  static constexpr std::size_t compact_entities = 20;

  Slice<Word> words;          ///< A longer sentence is read in parts.
  Phrase* phrases = nullptr;  ///< As many as words.
  Slice<Entity> entities;
};

namespace detail {

template <std::size_t Words>
struct SentenceStorage {
  static_assert(Words >= Workspace::min_words && Words <= Workspace::max_words);
  Workspace::Word words[Words];
  Workspace::Phrase phrases[Words];
};

template <std::size_t Words, std::size_t Entities>
struct ResolverStorage : SentenceStorage<Words> {
  static_assert(Entities >= Workspace::min_entities && Entities <= Workspace::max_entities);
  Workspace::Entity entities[Entities];
};

}  // namespace detail
WHOM_END_NAMESPACE
