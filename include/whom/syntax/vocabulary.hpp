// A user's own words, which override the model's lexicon.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/slice.hpp"
#include "whom/core/status.hpp"
#include "whom/syntax/lexeme.hpp"
#include "whom/text/token_normaliser.hpp"

WHOM_BEGIN_NAMESPACE

/// A table over the caller's entries. Once filled, it may be shared between threads.
class Vocabulary {
 public:
  /// Storage, which the caller allocates but does not read.
  struct Entry {
    std::uint32_t hash = 0;
    Meaning meaning;
    bool used = false;
  };

  /// The number of entries that holds this many words.
  static constexpr std::size_t entries_for(std::size_t words) { return 2 * words + 1; }

  /// The entries must be empty.
  constexpr explicit Vocabulary(Slice<Entry> entries) : entries_(entries) {}
  Vocabulary(const Vocabulary&) = delete;
  Vocabulary& operator=(const Vocabulary&) = delete;

  /// One noun or one word of a name, in any case. A plural is a word of its own, and a later entry replaces an
  /// earlier one. Several words, a pronoun, a number or punctuation is an invalid argument.
  Status add(std::string_view word, Meaning meaning) {
    const detail::text::Token token = detail::text::make_token(word);
    const bool wordlike = token.shape != detail::text::Shape::punctuation && token.shape != detail::text::Shape::number;
    if (!wordlike || !meaning.valid() || is_pronoun(detail::syntax::find_form(token.hash)))
      return Status::invalid_argument;
    for (const char byte : word) {
      if (byte == ' ' || byte == '\t' || byte == '-') return Status::invalid_argument;
    }
    if (entries_.empty()) return Status::full;
    Entry& entry = entries_[find_slot(token.hash)];
    if (!entry.used && entries_for(size_ + 1) > entries_.size()) return Status::full;
    size_ += entry.used ? 0 : 1;
    entry = {token.hash, meaning, true};
    return Status::ok;
  }

  std::size_t size() const { return size_; }

  const Meaning* find(std::uint32_t hash) const {
    if (size_ == 0) return nullptr;
    const Entry& entry = entries_[find_slot(hash)];
    return entry.used ? &entry.meaning : nullptr;
  }

 private:
  std::size_t find_slot(std::uint32_t hash) const {
    auto slot = static_cast<std::size_t>(std::uint64_t{hash} * entries_.size() >> 32U);
    while (entries_[slot].used && entries_[slot].hash != hash) slot = slot + 1 == entries_.size() ? 0 : slot + 1;
    return slot;
  }

  Slice<Entry> entries_;
  std::size_t size_ = 0;
};

namespace detail {
template <std::size_t Words>
struct VocabularyStorage {
  Vocabulary::Entry entries[Vocabulary::entries_for(Words)];
};
}  // namespace detail

/// A vocabulary with capacity for `Words` words inside it.
template <std::size_t Words>
class SizedVocabulary : private detail::VocabularyStorage<Words>, public Vocabulary {
 public:
  SizedVocabulary() : Vocabulary(this->entries) {}
};

WHOM_END_NAMESPACE
