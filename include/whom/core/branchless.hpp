// Branchless conditions. A test that depends on the text is often mispredicted, which costs about ninety instructions,
// so hot paths evaluate both sides. Every argument must be safe to evaluate.
#pragma once

#include <cstddef>

#include "whom/core/config.hpp"

// Builds for size and for other processors get the plain forms.
#if defined(__has_builtin) && defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#if __has_builtin(__builtin_is_constant_evaluated) && defined(__x86_64__)
#define WHOM_BRANCHLESS
#endif
#endif

WHOM_BEGIN_NAMESPACE
namespace detail {

#ifdef WHOM_BRANCHLESS
// Inline assembly, since GCC compiles much of the equivalent C++ to branches.
template <class Value>
WHOM_ALWAYS_INLINE void hide_from_optimiser(Value& value) {
  __asm__("" : "+r"(value));
}
template <class Value>
WHOM_ALWAYS_INLINE void move_if(bool condition, Value from, Value& to) {
  __asm__("test %1, %1\n\tcmovne {%2, %0|%0, %2}" : "+r"(to) : "q"(condition), "r"(from) : "cc");
}
template <class Number, class Value>
WHOM_ALWAYS_INLINE void move_unless_below(Number number, Number limit, Value from, Value& to) {
  __asm__("cmp {%2, %1|%1, %2}\n\tcmovae {%3, %0|%0, %3}" : "+r"(to) : "r"(number), "re"(limit), "r"(from) : "cc");
}
#endif

/// Returns `value` through an optimisation barrier, so that the compiler cannot branch on how it was computed.
template <class Value>
WHOM_ALWAYS_INLINE constexpr Value make_opaque(Value value) {
#ifdef WHOM_BRANCHLESS
  if (!__builtin_is_constant_evaluated()) hide_from_optimiser(value);
#endif
  return value;
}

/// `&&` and `||` without short-circuit evaluation.
template <class... Conditions>
WHOM_ALWAYS_INLINE constexpr bool all_of(Conditions... conditions) {
#ifdef WHOM_BRANCHLESS
  return make_opaque<bool>((static_cast<unsigned>(conditions) & ...) != 0);
#else
  return (conditions && ...);
#endif
}
template <class... Conditions>
WHOM_ALWAYS_INLINE constexpr bool any_of(Conditions... conditions) {
#ifdef WHOM_BRANCHLESS
  return make_opaque<bool>((static_cast<unsigned>(conditions) | ...) != 0);
#else
  return (conditions || ...);
#endif
}

/// `?:` for a number, an enumerator or a pointer.
template <class Value>
WHOM_ALWAYS_INLINE constexpr Value select_value(bool condition, Value if_true, Value if_false) {
#ifdef WHOM_BRANCHLESS
  if constexpr (sizeof(Value) < sizeof(unsigned)) {
    return static_cast<Value>(select_value(condition, static_cast<unsigned>(if_true), static_cast<unsigned>(if_false)));
  } else if (!__builtin_is_constant_evaluated() && !__builtin_constant_p(condition)) {
    move_if(condition, if_true, if_false);
    return if_false;
  }
#endif
  return condition ? if_true : if_false;
}

/// `number < limit ? value : otherwise`, for unsigned numbers.
template <class Number, class Value>
WHOM_ALWAYS_INLINE constexpr Value select_if_below(Number number, Number limit, Value value, Value fallback) {
#ifdef WHOM_BRANCHLESS
  static_assert(sizeof(Number) >= sizeof(unsigned) && sizeof(Value) >= sizeof(unsigned));
  if (!__builtin_is_constant_evaluated() && !__builtin_constant_p(number < limit)) {
    move_unless_below(number, limit, fallback, value);
    return value;
  }
#endif
  return number < limit ? value : fallback;
}

/// For an enumerator below 64.
template <class Enum, class... Members>
WHOM_ALWAYS_INLINE constexpr bool is_one_of(Enum value, Members... members) {
#ifdef WHOM_BRANCHLESS
  if constexpr (sizeof...(Members) > 1)
    return (((1ULL << static_cast<unsigned>(members)) | ...) >> static_cast<unsigned>(value) & 1U) != 0;
#endif
  return ((value == members) || ...);
}

/// The items that satisfy a predicate. `add_if` may be called at most `Capacity` times.
template <class Item, std::size_t Capacity>
class FilteredList {
 public:
  WHOM_ALWAYS_INLINE void add_if(bool passes, Item item) {
    items_[size_] = item;
    size_ += make_opaque(std::size_t{passes});
  }
  const Item* begin() const { return items_; }
  const Item* end() const { return items_ + size_; }

 private:
  Item items_[Capacity];
  std::size_t size_ = 0;
};

template <auto Function, class Key, std::size_t Count>
struct LookupTable {
  constexpr LookupTable() {
    for (std::size_t key = 0; key < Count; ++key) values[key] = Function(static_cast<Key>(key));
  }
  decltype(Function(Key{})) values[Count] = {};
};
template <auto Function, class Key, std::size_t Count>
inline constexpr LookupTable<Function, Key, Count> lookup_table;

/// `Function(key)` from a table that the compiler fills. The key is below `Count`.
template <auto Function, std::size_t Count, class Key>
WHOM_ALWAYS_INLINE constexpr auto look_up_tabulated(Key key) {
#ifdef WHOM_BRANCHLESS
  return lookup_table<Function, Key, Count>.values[static_cast<std::size_t>(key)];
#else
  return Function(key);
#endif
}

}  // namespace detail
WHOM_END_NAMESPACE
