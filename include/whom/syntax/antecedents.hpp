// The phrases that one pronoun refers to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "whom/text/extent.hpp"

WHOM_BEGIN_NAMESPACE

/// A link keeps the first so many conjuncts of a longer coordination.
inline constexpr std::size_t max_conjuncts = 32;

/// One phrase for each conjunct, in the order of the text. Empty means that no noun phrase is the antecedent.
class Antecedents {
 public:
  const Extent* begin() const { return phrases_; }
  const Extent* end() const { return phrases_ + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const Extent& operator[](std::size_t index) const { return phrases_[index]; }
  /// Whether the list had more than `max_conjuncts`, of which these are the first.
  bool truncated() const { return truncated_; }

  void clear() {
    size_ = 0;
    truncated_ = false;
  }
  void add(const Extent& phrase) {
    if (size_ < max_conjuncts) {
      phrases_[size_++] = phrase;
    } else {
      truncate();
    }
  }
  /// Copies only the phrases in use.
  void assign(const Antecedents& other) {
    size_ = other.size_;
    // A loop would become memmove, which a small image has no other use for.
    if (this != &other) std::memcpy(phrases_, other.phrases_, size_ * sizeof(Extent));
    truncated_ = other.truncated_;
  }
  void truncate() { truncated_ = true; }

 private:
  Extent phrases_[max_conjuncts];
  std::uint8_t size_ = 0;
  bool truncated_ = false;
};

WHOM_END_NAMESPACE
