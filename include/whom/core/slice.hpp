// A pointer and a count, as C++17 has no std::span.
#pragma once

#include <cstddef>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE

template <class Item>
class Slice {
 public:
  constexpr Slice() = default;
  constexpr Slice(Item* data, std::size_t size) : data_(data), size_(size) {}
  template <std::size_t Size>
  constexpr Slice(Item (&items)[Size]) : data_(items), size_(Size) {}
  constexpr operator Slice<const Item>() const { return {data_, size_}; }

  constexpr Item* data() const { return data_; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr Item* begin() const { return data_; }
  constexpr Item* end() const { return data_ + size_; }
  constexpr Item& operator[](std::size_t index) const { return data_[index]; }
  constexpr Item& back() const { return data_[size_ - 1]; }

 private:
  Item* data_ = nullptr;
  std::size_t size_ = 0;
};

WHOM_END_NAMESPACE
