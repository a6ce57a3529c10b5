// The version, and the namespace that lets one program link two versions.
#pragma once

#define WHOM_VERSION_MAJOR 0
#define WHOM_VERSION_MINOR 3
#define WHOM_VERSION_PATCH 0
#define WHOM_VERSION_STRING "0.3.0"

// WHOM_INTERNAL_LINKAGE keeps every name private to the file that includes the library, as the C shim needs.
#ifdef WHOM_INTERNAL_LINKAGE
#define WHOM_BEGIN_NAMESPACE \
  namespace whom {           \
  inline namespace {
#else
#define WHOM_BEGIN_NAMESPACE \
  namespace whom {           \
  inline namespace v0_3 {
#endif
#define WHOM_END_NAMESPACE \
  }                        \
  }

// For the few calls per token whose overhead shows in a profile. In builds for size, the compiler decides.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define WHOM_HOT_INLINE [[gnu::always_inline]] inline
#else
#define WHOM_HOT_INLINE inline
#endif

// Inlines every call in a function. In builds for size, the compiler decides.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define WHOM_FLATTEN [[gnu::flatten]]
#else
#define WHOM_FLATTEN
#endif

// Clang warns about loops that it cannot unroll.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(__clang__)
#define WHOM_UNROLL _Pragma("GCC unroll 24")
#define WHOM_UNROLL_BY_FOUR _Pragma("GCC unroll 4")
#else
#define WHOM_UNROLL
#define WHOM_UNROLL_BY_FOUR
#endif

// For operations that are smaller than a call to them.
#if defined(__GNUC__) || defined(__clang__)
#define WHOM_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define WHOM_ALWAYS_INLINE inline
#endif

// For functions that have many callers or run rarely. Inlining them costs compile time and gains little speed.
#if defined(__GNUC__)
#define WHOM_OUT_OF_LINE [[gnu::noinline]]
#define WHOM_RARE [[gnu::noinline, gnu::cold]]
#else
#define WHOM_OUT_OF_LINE
#define WHOM_RARE
#endif
