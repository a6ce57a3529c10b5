// Sorts in place, in O(n log n) time, without recursion.
#pragma once

#include <cstddef>

#include "whom/core/slice.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail {

template <class Item>
void swap_items(Item& one, Item& other) {
  const Item temporary = one;
  one = other;
  other = temporary;
}

/// `precedes(one, other)` must be a strict weak order. The sort is not stable.
template <class Item, class Precedes>
void heap_sort(Slice<Item> items, Precedes precedes) {
  const auto sift_down = [&](std::size_t parent, std::size_t end) {
    for (std::size_t child = 2 * parent + 1; child < end; parent = child, child = 2 * child + 1) {
      if (child + 1 < end && precedes(items[child], items[child + 1])) ++child;
      if (!precedes(items[parent], items[child])) return;
      swap_items(items[parent], items[child]);
    }
  };
  for (std::size_t parent = items.size() / 2; parent-- > 0;) sift_down(parent, items.size());
  for (std::size_t end = items.size(); end > 1; sift_down(0, end)) swap_items(items[0], items[--end]);
}

}  // namespace detail
WHOM_END_NAMESPACE
